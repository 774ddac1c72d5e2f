"""The Python that a page carries: Solo's play path, the libraries on it, and their notices."""

import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

import solo
from solo.web.runtime import VERSION, Files

ROOT = Path(solo.__file__).parent.parent
NOTICES = Path(__file__).with_name("notices")  # of all that the pinned Pyodide is built from
OUR_FOLDERS = (
    *("rules", "saves", "solo/adventure", "solo/loading", "solo/play"),
    *("solo/script", "solo/story", "solo/table"),
)
OUR_FILES = (
    *("adventures/__init__.py", "solo/__init__.py"),
    *("solo/web/__init__.py", "solo/web/deleting.py", "solo/web/face.py"),
)
LIBRARIES = (
    *("anyascii", "attrs", "markdown-it-py", "mdurl", "rapidfuzz", "tomli", "tomli-w"),
    *("sqlite-utils", "click", "pluggy", "python-dateutil", "sqlite-fts4"),
    "six",  # which only older releases of dateutil bring
)
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def engine_files() -> Files:
    """By their paths in site-packages. A library with a native form has a pure one too."""
    ours = [ROOT / name for name in OUR_FILES]
    ours += [
        path
        for folder in OUR_FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".toml")
    ]
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in ours}
    for library in _libraries():
        for file in library.files or ():
            is_needed = file.suffix == ".py" or file.parent.name == "_data"
            if is_needed and file.parts[0] != "..":
                files[file.as_posix()] = file.read_binary()
    return dict(sorted(files.items()))


def notices() -> Iterator[tuple[str, str]]:
    """The name and the licence of each thing in a page that others wrote."""
    for file in NOTICES.glob("*.txt"):
        name = f"Pyodide {VERSION}" if file.stem == "Pyodide" else file.stem
        yield name, file.read_text(encoding="utf-8")
    for library in _libraries():
        texts = [
            file.read_text(encoding="utf-8")
            for file in library.files or ()
            if file.parts[0].endswith(".dist-info") and _NOTICE.match(file.name)
        ]
        named = library.metadata.get_all("License-Expression") or library.metadata.get_all(
            "License"
        )
        yield f"{library.name} {library.version}", "\n\n".join(texts or named or ())


def _libraries() -> Iterator[Distribution]:
    for name in LIBRARIES:
        with suppress(PackageNotFoundError):
            yield distribution(name)
