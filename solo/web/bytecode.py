"""Compiling a page's Python beforehand, which is most of what a browser would wait for.

Only Pyodide's own Python can make its bytecode, and only Node can run that here. A page that is
published without Node carries the same code as source.
"""

import io
import json
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile, ZipInfo

from solo.web.runtime import LOCK, STANDARD_LIBRARY, VERSION, Files, cache_folder, keep

PATIENCE = 300  # seconds
_SCRIPTS = [Path(__file__).with_name(name) for name in ("compile.mjs", "compile_in_pyodide.py")]


def compiled(runtime: Files, engine: Files) -> tuple[Files, Files]:
    """The runtime and the engine, with bytecode for the modules that starting a game imports."""
    bytecode = _bytecode(runtime, engine)
    with ZipFile(io.BytesIO(runtime[STANDARD_LIBRARY])) as source:
        library = {name: source.read(name) for name in source.namelist()}
    engine = dict(engine)
    for path, code in bytecode.items():
        home, _, name = path.partition("/")
        files = engine if home == "engine" else library
        files[name] = code
        files.pop(name.removesuffix("c"), None)
    return runtime | {STANDARD_LIBRARY: _stored(library)}, engine


def _bytecode(runtime: Files, engine: Files) -> Files:
    archive = _stored(engine)
    key = sha256(b"".join([archive, *map(Path.read_bytes, _SCRIPTS)])).hexdigest()[:20]
    cache = cache_folder() / f"bytecode-{VERSION}-{key}.zip"
    if files := _unzipped(cache):
        return files
    if (node := shutil.which("node")) is None:
        return {}
    with TemporaryDirectory() as scratch:
        lock = json.dumps(LOCK).encode()
        for name, data in (runtime | {"engine.zip": archive, "pyodide-lock.json": lock}).items():
            Path(scratch, name).write_bytes(data)
        try:
            command = [node, str(_SCRIPTS[0]), scratch]
            subprocess.run(command, capture_output=True, check=True, timeout=PATIENCE)
        except (OSError, subprocess.SubprocessError):
            return {}  # as with a Node that is too old for Pyodide
        keep(cache, (made := Path(scratch, "bytecode.zip")).read_bytes())
        return _unzipped(made)


def _unzipped(path: Path) -> Files:
    try:
        with ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except (OSError, BadZipFile):
        return {}


def _stored(files: Files) -> bytes:
    """With no dates, so that the same files give the same bytes. The page compresses them."""
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content)
    return data.getvalue()
