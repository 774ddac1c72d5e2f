"""Flaw an adventure's files and reading them as text."""

import os
from pathlib import Path

from attrs import frozen

import adventures
from rules.schema import Code
from rules.spelling import called
from solo.adventure.problems import FileProblem, Problem, Unplayable
from solo.loading.files import explained, toml_files
from solo.script.scope import suggestion

MOST_BYTES = 100_000_000


@frozen
class Source:
    name: str
    text: str


class SavedSource(Source):
    """A player's file as a save holds it. Nobody can mend it there, so edits must not break it."""


def bundled() -> dict[str, Path]:
    """Each bundled adventure's id and folder."""
    files = sorted(Path(adventures.__file__).parent.glob("*/adventure.toml"))
    return {file.parent.name: file.parent for file in files}


def find_adventure(name: str) -> Path:
    """A path wins over a bundled adventure of the same name."""
    if name and os.path.lexists(name):
        return Path(name)
    known = bundled()
    if found := called(name, dict.fromkeys(known, "")):
        return known[found]
    nearby = [str(path) for path in Path(name).parent.glob("*.toml")]
    advice = f"Give a .toml file, a folder, or a bundled adventure: {', '.join(known)}."
    hint = suggestion(name, [*known, *nearby], advice)
    raise FileProblem(f'There is no adventure called "{name}". {hint}')


def files_of(path: Path) -> list[Path]:
    return toml_files(path) if path.is_dir() else [path]


def read_sources(path: Path) -> tuple[list[Source], list[Problem]]:
    """The text of each file of an adventure, and a problem for each that is not text."""
    sources, problems, size = [], [], 0
    with explained("read"):
        files = files_of(path)
        for file in files:
            size += file.stat().st_size
            if size > MOST_BYTES:
                limit = f"{MOST_BYTES // 10**6} MB"
                message = f"This brings the TOML to over {limit}, which is the limit."
                raise Unplayable([Problem(str(file), 1, Code.TOO_LARGE, message)])
        for file in files:
            if not file.is_file():
                raise FileProblem(f"{file} is not an ordinary file.")
            try:
                sources.append(Source(str(file), file.read_text(encoding="utf-8-sig")))
            except UnicodeDecodeError as error:
                line = error.object.count(b"\n", 0, error.start) + 1
                message = "This file is not UTF-8. Save it again, choosing the encoding UTF-8."
                problems.append(Problem(str(file), line, Code.SYNTAX, message))
    if not files:
        raise FileProblem(f"The folder {path} has no .toml files in it.")
    return sources, problems


def folder_of(adventure: Path) -> Path:
    """Where its walkthroughs and other files are kept."""
    return adventure if adventure.is_dir() else adventure.parent


def read_source(path: Path) -> Source:
    """One file that is given beside an adventure, such as house rules."""
    if path.is_dir():
        raise FileProblem(f"{path} is a folder. Give one .toml file.")
    sources, problems = read_sources(path)
    if problems:
        raise Unplayable(problems)
    return sources[0]
