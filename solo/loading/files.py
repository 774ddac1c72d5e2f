"""The guard on files. An adventure may come from a stranger, whose folder may hold any link."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules.names import fold, nearest
from solo.adventure.problems import FileProblem

WALKTHROUGHS = "walkthroughs"
LONGEST_STEM = 200  # bytes; file systems allow 255 in a name
DEEPEST_FOLDER = 50

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # Windows, in any folder
_PRECIOUS = (".toml", ".db")  # a page that Solo made can be made again; these cannot


def toml_files(root: Path, within: str = "") -> list[Path]:
    """The TOML at any depth of a folder that the user named, or of one folder `within` it."""
    with explained("read"):
        start = _kept_inside(root, root / within)
        return sorted(_toml_files(root, start, 0)) if start.is_dir() else []


def file_inside(folder: Path, name: str, *, guess: bool = True) -> Path:
    """A file that an adventure names. Raises FileProblem, with a `guess` at what was meant."""
    with explained("read"):
        path = _kept_inside(folder, folder / name)
        if path.is_file():
            return path
        beside = path.parent.iterdir() if guess and path.parent.is_dir() else ()
        near = nearest(path.name, [each.name for each in beside])
    hint = f'Did you mean "{near}"?' if near else "Put it there, or mend the name."
    raise FileProblem(f'There is no file "{name}" in the adventure\'s folder. {hint}')


def file_name(text: str) -> str:
    """Text from an adventure or a player, as a stem that every system takes for a plain file."""
    stem = re.sub(r"[^\w -]+", "-", text).encode()[:LONGEST_STEM].decode(errors="ignore")
    stem = stem.strip("- ") or "adventure"
    return f"{stem}_" if _DEVICES.fullmatch(stem) else stem


def write_named(path: Path, text: str, *, replace: bool = False) -> None:
    """To a path that the user gave, which may therefore be a link, a pipe or a device."""
    with explained("written", path):
        if path.exists() and not path.is_file():
            path.write_bytes(text.encode())
            return
        target = Path(os.path.realpath(path))
        if replace and target.suffix.lower() in _PRECIOUS and target.exists():
            raise FileProblem(f"{path} was not written over: it may be an adventure or a save.")
        _write(target, text, replace=replace)


def write_in(folder: Path, name: str, text: str, *, replace: bool = False) -> Path:
    """To a name that Solo chose, below a folder that the user did. No link is followed."""
    path = folder / name
    with explained("written", path):
        for part in (folder / each for each in (Path(name), *Path(name).parents[:-1])):
            if part.is_symlink() or not _is_inside(folder, part):  # as a junction may not be
                raise FileProblem(f"{part} is a link, so nothing was written. Remove it.")
        path.parent.mkdir(parents=True, exist_ok=True)
        _write(path, text, replace=replace)
    return path


def refuse_if_taken(folder: Path, advice: str) -> None:
    with explained("written", folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise FileProblem(f"{folder} exists already. {advice}")


@contextmanager
def all_or_none(folder: Path, names: Iterable[str]) -> Iterator[None]:
    """If writing these files fails, they are removed, so the folder is free for another try."""
    try:
        yield
    except BaseException:
        for path in (folder / name for name in names):
            with suppress(OSError):
                path.unlink(missing_ok=True)
                if path.parent != folder:
                    path.parent.rmdir()
        raise


@contextmanager
def explained(verb: str, path: Path | None = None) -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        message = f"{error.filename} exists already. Delete it first, or choose another name."
        raise FileProblem(message) from None
    except OSError as error:
        raise FileProblem(f"{path or error.filename} was not {verb}: {error.strerror}.") from None


def _write(path: Path, text: str, *, replace: bool) -> None:
    """Whole or not at all: half a file would pass for a whole one, and keep the name taken."""
    replace = replace and path.exists()
    fresh = path.with_name(f".solo-{os.getpid()}.tmp") if replace else path
    file = fresh.open("xb")
    try:
        with file:
            file.write(text.encode())
        if replace:
            shutil.copymode(path, fresh)
            fresh.replace(path)
    except BaseException:
        with suppress(OSError):
            fresh.unlink()
        raise


def _toml_files(root: Path, folder: Path, depth: int) -> Iterator[Path]:
    if depth > DEEPEST_FOLDER:
        raise FileProblem(f"{root} has folders more than {DEEPEST_FOLDER} deep.")
    for path in folder.iterdir():
        is_folder = path.is_dir()
        if path.name.startswith((".", "_")) or (is_folder and fold(path.name) == WALKTHROUGHS):
            continue
        if is_folder and not _kept_inside(root, path).is_symlink():  # it is read where it really is
            yield from _toml_files(root, path, depth + 1)
        elif not is_folder and path.suffix.lower() == ".toml":
            yield _kept_inside(root, path)


def _kept_inside(root: Path, path: Path) -> Path:
    if not _is_inside(root, path):
        raise FileProblem(f"{path} is a link that leads out of the adventure's folder.")
    return path


def _is_inside(root: Path, path: Path) -> bool:
    """`Path.resolve` would raise on a link that loops."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root))
