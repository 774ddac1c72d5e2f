"""Finding an adventure's files and reading them as text."""

import os
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

import adventures
from rules.names import fold
from rules.schema import Code
from solo.adventure.problems import Problem, Unplayable, Unreadable
from solo.script.scope import suggestion

MOST_BYTES = 100_000_000
WALKTHROUGHS = "walkthroughs"


@frozen
class Source:
    name: str
    text: str


def bundled() -> dict[str, Path]:
    """Each bundled adventure's id and folder."""
    files = sorted(Path(adventures.__file__).parent.glob("*/adventure.toml"))
    return {file.parent.name: file.parent for file in files}


def find_adventure(name: str) -> Path:
    """A path wins over a bundled adventure of the same name."""
    if name and os.path.exists(name):  # noqa: PTH110 - Path.exists raises on an overlong name
        return Path(name)
    known = bundled()
    for adventure_id, folder in known.items():
        if fold(adventure_id) == fold(name):
            return folder
    nearby = [str(path) for path in Path(name).parent.glob("*.toml")]
    advice = f"Give a .toml file, a folder, or a bundled adventure: {', '.join(known)}."
    hint = suggestion(name, [*known, *nearby], advice)
    raise Unreadable(f'There is no adventure called "{name}". {hint}')


def files_of(path: Path) -> list[Path]:
    return sorted(_toml_files(path, path.resolve())) if path.is_dir() else [path]


def read_sources(path: Path) -> tuple[list[Source], list[Problem]]:
    """The text of each file of an adventure, and a problem for each that is not text."""
    sources, problems, size = [], [], 0
    try:
        files = files_of(path)
        for file in files:
            size += file.stat().st_size
            if size > MOST_BYTES:
                limit = f"{MOST_BYTES // 10**6} MB"
                message = f"This brings the TOML to over {limit}, which is the limit."
                raise Unplayable([Problem(str(file), 1, Code.TOO_LARGE, message)])
        for file in files:
            if not file.is_file():
                raise Unreadable(f"{file} is not an ordinary file.")
            try:
                sources.append(Source(str(file), file.read_text(encoding="utf-8-sig")))
            except UnicodeDecodeError as error:
                line = error.object.count(b"\n", 0, error.start) + 1
                message = "This file is not UTF-8. Save it again, choosing the encoding UTF-8."
                problems.append(Problem(str(file), line, Code.SYNTAX, message))
    except OSError as error:
        raise Unreadable(f"{error.filename} cannot be read: {error.strerror}.") from None
    if not files:
        raise Unreadable(f"The folder {path} has no .toml files in it.")
    return sources, problems


def walkthrough_folder(adventure: Path) -> Path:
    return (adventure if adventure.is_dir() else adventure.parent) / WALKTHROUGHS


def read_source(path: Path) -> Source:
    """One file that is given beside an adventure, such as house rules."""
    if path.is_dir():
        raise Unreadable(f"{path} is a folder. Give one .toml file.")
    sources, problems = read_sources(path)
    if problems:
        raise Unplayable(problems)
    return sources[0]


def _toml_files(folder: Path, root: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        is_folder = path.is_dir()
        if path.name.startswith((".", "_")) or (is_folder and fold(path.name) == WALKTHROUGHS):
            continue
        if not is_folder and path.suffix.lower() != ".toml":
            continue
        if path.is_symlink() and not path.resolve().is_relative_to(root):
            raise Unreadable(f"{path} is a link that leads out of the adventure's folder.")
        if not is_folder:
            yield path
        elif not path.is_symlink():  # what it leads to is read where it really is
            yield from _toml_files(path, root)
