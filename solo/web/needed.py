"""Leaving out of a page the parts of the standard library that nothing in it can import."""

import re
from collections.abc import Iterator
from fnmatch import translate

from solo.web.runtime import SITE, Files


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns.split())))


# The search starts from the engine and its libraries, and from what Pyodide or Python imports
# by a computed name or from C.
_ALWAYS = _any_of(
    f"""{SITE}* pyodide/* _pyodide/* _sysconfigdata* _strptime.py _pylong.py encodings/utf_*
    encodings/*escape.py encodings/ascii.py encodings/latin_1.py encodings/cp437.py"""
)
# Self-tests, command lines and debugging aids, which would bring in most of the rest.
_NEVER = _any_of(
    f"""argparse.py doctest.py pdb.py pydoc.py unittest/* _pyrepl/* pyodide/console.py
    multiprocessing/* {SITE}sqlite_utils/cli*"""
)
# Not `ast`, since Pyodide's Python may be newer than this one. Finding too much does no harm.
_IMPORT = re.compile(r"(?:\bfrom +([\w.]+) *|^|[:;])[ \t]*import\b *(\([^)]*|(?:.*\\\n)*.*)", re.M)


def needed(files: Files) -> Files:
    """Follows every import, even one in a function that play never calls."""
    paths = {_module(path): path for path in files if not _NEVER.match(path)}
    waiting = [name for name, path in paths.items() if _ALWAYS.match(path)]
    reached = set()
    while waiting:
        if path := paths.pop(name := waiting.pop(), None):
            reached.add(path)
            waiting += [name.rpartition(".")[0], *_imports(path, files[path])]
    return {path: data for path, data in files.items() if path in reached}


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _imports(path: str, source: bytes) -> Iterator[str]:
    folders = path.split("/")
    for home, names in _IMPORT.findall(re.sub("#.*|\r", "", source.decode(errors="replace"))):
        dots = len(home) - len(home.lstrip("."))
        parts = [*(folders[:-dots] if dots else ()), home[dots:]]
        for name in ("", *re.findall(r"[\w.]+", names)):
            yield ".".join(filter(None, [*parts, name]))
