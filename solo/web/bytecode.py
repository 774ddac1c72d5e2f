"""Compiling a page's Python beforehand, which is most of what a browser would wait for.

Only Pyodide's own Python can make its bytecode, and only Node can run that here. A page that is
published without Node carries the same code as source.
"""

import json
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from solo.web.runtime import LOCK, VERSION, Files, cache_folder, keep, unzipped, zipped

PATIENCE = 300  # seconds
_SCRIPTS = [Path(__file__).with_name(name) for name in ("compile.mjs", "compile_in_pyodide.py")]


def compiled(library: Files, runtime: Files) -> Files:
    """With bytecode in place of each module that starting a game imports."""
    bytecode = _bytecode(zipped(library), runtime)
    return bytecode | {path: data for path, data in library.items() if f"{path}c" not in bytecode}


def _bytecode(library: bytes, runtime: Files) -> Files:
    key = sha256(b"".join([library, *map(Path.read_bytes, _SCRIPTS)])).hexdigest()[:20]
    cache = cache_folder() / f"bytecode-{VERSION}-{key}.zip"
    if files := _read(cache):
        return files
    if (node := shutil.which("node")) is None:
        return {}
    with TemporaryDirectory() as scratch:
        lock = json.dumps(LOCK).encode()
        for name, data in (runtime | {"library.zip": library, "pyodide-lock.json": lock}).items():
            Path(scratch, name).write_bytes(data)
        try:
            command = [node, str(_SCRIPTS[0]), scratch]
            subprocess.run(command, capture_output=True, check=True, timeout=PATIENCE)
        except (OSError, subprocess.SubprocessError):
            return {}  # as with a Node that is too old for Pyodide
        keep(cache, (made := Path(scratch, "bytecode.zip")).read_bytes())
        return _read(made)


def _read(path: Path) -> Files:
    try:
        return unzipped(path.read_bytes())
    except (OSError, BadZipFile):
        return {}
