"""Pyodide, which runs Python in a browser: pinned, fetched once, and checked at every use."""

import io
import os
import shutil
import ssl
import subprocess
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from gzip import GzipFile
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TypeAlias
from urllib.request import Request, urlopen
from zipfile import ZipFile, ZipInfo

import truststore
from platformdirs import user_cache_path

from solo.adventure.problems import FileProblem
from solo.loading.files import explained

VERSION = "314.0.8"
DOWNLOADS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
STANDARD_LIBRARY = "python_stdlib.zip"
LIBRARY = "/lib/python3.14/"  # the standard library's folder, in Pyodide's file system
SITE = "site-packages/"  # within that
# The index of the packages that Pyodide could load, of which a page has none.
LOCK = {"info": {"abi_version": "2026_0"}, "packages": {}}
PINNED = {  # each file's size and SHA-256
    "pyodide.mjs": (17_758, "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"),
    "pyodide.asm.mjs": (
        1_250_259,
        "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    ),
    "pyodide.asm.wasm": (
        9_597_892,
        "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    ),
    STANDARD_LIBRARY: (
        2_545_550,
        "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    ),
}
PATIENCE = 30  # seconds of silence from a server
NPM_PATIENCE = 600  # seconds for the whole package

_OR_ELSE = f"or give --runtime a folder that holds Pyodide {VERSION}."

Files: TypeAlias = dict[str, bytes]
# Is given the bytes to come, and gives what to tell as each lot arrives.
Progress: TypeAlias = Callable[[int], AbstractContextManager[Callable[[int], None]]]


def cache_folder() -> Path:
    own = os.environ.get("SOLO_CACHE")
    return Path(own).expanduser() if own else user_cache_path("solo", appauthor=False)


def from_folder(folder: Path) -> Files:
    """Raises FileProblem unless it holds the very files that are pinned."""
    files = {}
    for name in PINNED:
        if not (folder / name).is_file():
            raise FileProblem(f"{folder} has no {name}. It should hold Pyodide {VERSION}.")
        with explained("read"), (folder / name).open("rb") as file:
            files[name] = _read(name, file, lambda _: None)
        if not _is_pinned(name, files[name]):
            raise FileProblem(
                f"{folder / name} is altered, or is not from Pyodide {VERSION}: "
                "its checksum is wrong. Copy that version there again."
            )
    return files


def cached(progress: Progress, downloads: str = DOWNLOADS) -> Files:
    """From the cache, which is filled first if need be: by npm if there is one."""
    folder = cache_folder() / f"pyodide-{VERSION}"
    with suppress(FileProblem):
        return from_folder(folder)
    files, npm = {}, shutil.which("npm")
    with progress(sum(size for size, _ in PINNED.values())) as arrived:
        for name, data in _from_npm(npm, arrived) if npm else _downloaded(downloads, arrived):
            if not _is_pinned(name, data):
                raise FileProblem(
                    f"The {name} that was fetched is cut short or altered: its checksum is wrong. "
                    f"It was not used. Try again, perhaps on another network, {_OR_ELSE}"
                )
            files[name] = data
    for name, data in files.items():
        keep(folder / name, data)
    return files


def keep(path: Path, data: bytes) -> None:
    """In the cache, whole or not at all. A cache that cannot be written only costs time."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as scratch:
            (fresh := Path(scratch, path.name)).write_bytes(data)
            fresh.replace(path)


def zipped(files: Files) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content)
    return data.getvalue()


def unzipped(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _downloaded(downloads: str, arrived: Callable[[int], None]) -> Iterator[tuple[str, bytes]]:
    # Python from python.org trusts no certificate on a Mac until a script is run. The system does.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for name in PINNED:
        request = Request(downloads + name, headers={"Accept-Encoding": "gzip"})  # half the size
        try:
            with urlopen(request, timeout=PATIENCE, context=context) as response:
                is_packed = response.headers["Content-Encoding"] == "gzip"
                file = GzipFile(fileobj=response) if is_packed else response
                yield name, _read(name, file, arrived)
        except (OSError, EOFError, HTTPException, zlib.error) as error:
            cause = getattr(error, "reason", error)
            raise FileProblem(
                f"{downloads}{name} could not be downloaded: {cause}. "
                f"Check the network and try again, {_OR_ELSE}"
            ) from None


def _from_npm(npm: str, arrived: Callable[[int], None]) -> Iterator[tuple[str, bytes]]:
    with TemporaryDirectory() as scratch:
        command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"]
        try:
            subprocess.run(
                command, cwd=scratch, capture_output=True, check=True, timeout=NPM_PATIENCE
            )
            with tarfile.open(Path(scratch, f"pyodide-{VERSION}.tgz")) as package:
                for name in PINNED:
                    file = package.extractfile(f"package/{name}")
                    yield name, _read(name, file, arrived) if file else b""
        except (OSError, EOFError, KeyError, subprocess.SubprocessError, tarfile.TarError) as error:
            said = (getattr(error, "stderr", None) or b"").decode(errors="replace").splitlines()
            raise FileProblem(
                f"npm could not fetch Pyodide {VERSION}: {' '.join(said[:2]) or error}\n"
                f"Check the network and try again, {_OR_ELSE}"
            ) from None


def _read(name: str, file: IO[bytes] | GzipFile, arrived: Callable[[int], None]) -> bytes:
    """Little more than the file should hold, however much is sent."""
    data = bytearray()
    while len(data) <= PINNED[name][0] and (lot := file.read(1 << 16)):
        data += lot
        arrived(len(lot))
    return bytes(data)


def _is_pinned(name: str, data: bytes) -> bool:
    return sha256(data).hexdigest() == PINNED[name][1]
