"""Finding an adventure's files and reading them as text."""

import os
from pathlib import Path

import adventures
from rules.schema import Code
from rules.spelling import called
from solo.adventure.model import Source
from solo.adventure.problems import FileProblem, Problem, Unplayable
from solo.loading.files import explained, toml_files
from solo.loading.toml.documents import parse
from solo.script.scope import suggestion

TABLE = "table:"  # before a ruleset's name, it stands where an adventure's path would
MOST_BYTES = 100_000_000
MOST_BYTES_BESIDE = 1_000_000  # a save holds many copies of such a file, and Markdown is slow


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


def read_sources(path: Path, most_bytes: int = MOST_BYTES) -> list[Source]:
    """The text of each file of an adventure. Raises Unplayable or FileProblem."""
    sources, problems, size = [], [], 0
    with explained("read"):
        files = files_of(path)
        for file in files:
            size += file.stat().st_size
            if size > most_bytes:
                what = "This brings the TOML to" if files[1:] else "This file is"
                message = f"{what} over {most_bytes // 10**6} MB, which is the limit."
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
    if problems:  # such a file may define anything, so the others are checked only for syntax
        raise Unplayable(problems + [each for own in sources for each in parse(own).problems])
    return sources


def folder_of(adventure: Path) -> Path:
    """Where its walkthroughs and other files are kept."""
    return adventure if adventure.is_dir() else adventure.parent


def read_source(path: Path, most_bytes: int = MOST_BYTES_BESIDE) -> Source:
    """One file that is given beside an adventure, such as house rules."""
    if path.is_dir():
        raise FileProblem(f"{path} is a folder. Give one .toml file.")
    return read_sources(path, most_bytes)[0]


def location_of(path: Path) -> str:
    real = os.path.realpath(path)
    return next((name for name, own in bundled().items() if os.path.realpath(own) == real), real)


def can_be_found(location: str) -> bool:
    return location in bundled() or location.startswith(TABLE) or os.path.lexists(location)
