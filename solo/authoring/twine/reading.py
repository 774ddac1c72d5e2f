"""From a file to the stories in it, or to why it holds none that can be imported."""

import re
from pathlib import Path

from attrs import evolve

from solo.adventure.problems import FileProblem
from solo.authoring.twine.page import read_page
from solo.authoring.twine.story import TwineStory
from solo.authoring.twine.twee import HEADER, read_twee
from solo.loading.files import explained

LARGEST_FILE = 50_000_000  # bytes: room for a long story with its pictures inside it
HARLOWE, SUGARCUBE = "Harlowe", "SugarCube"

_FORMATS = {"harlowe": HARLOWE, "sugarcube": SUGARCUBE, "sugarcane": SUGARCUBE}
# How to tell the format of a story that does not name it. The first wins a tie.
_SIGNS = {
    SUGARCUBE: re.compile(r"<<[a-z=]"),
    HARLOWE: re.compile(r"\([a-z-]+:"),
    "Snowman": re.compile(r"<%[=\s]"),
    "Chapbook": re.compile(
        r"^\[(?:if |else\]|continue\])|\{(?:embed passage|link to):", re.MULTILINE
    ),
}
_WHAT_IS_READ = (
    "Solo imports Twee, in which each passage starts with a line like `:: Start`, "
    "and the page or archive that Twine 2 makes with Publish to File or Archive."
)


def read_stories(path: Path) -> list[TwineStory]:
    """Each has a title and a format. Raises FileProblem."""
    text = _text_of(path)
    is_twee = text.lstrip().startswith("::")
    stories = read_page(text) if not is_twee and "<tw-storydata" in text else []
    if not stories and not is_twee and re.search(r"""id=["']?store-?[aA]rea""", text):
        raise FileProblem(f"{path} was made by Twine 1. Export it from there as Twee source code.")
    if not stories and not text.lstrip().lower().startswith(("<!doctype", "<html")):
        stories = [read_twee(text)] if HEADER.search(text) else []
    if not stories:
        raise FileProblem(f"{path} is not a Twine story. {_WHAT_IS_READ}")
    return [
        evolve(story, title=story.title.strip() or path.stem, format=_format_of(story))
        for story in stories
    ]


def _text_of(path: Path) -> str:
    with explained("read", path), path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise FileProblem(f"{path} is over {LARGEST_FILE // 10**6} MB, the most that Solo imports.")
    if not data.strip():
        raise FileProblem(f"{path} is empty.")
    if data.startswith(b"PK\x03\x04"):
        raise FileProblem(f"{path} is a zip file. Unpack it, and import the story's page.")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        if b"::" not in data and b"<tw-storydata" not in data:
            return ""
        line = data.count(b"\n", 0, error.start) + 1
        raise FileProblem(f"{path}:{line}: This is not UTF-8. Save the file as UTF-8.") from None
    return re.sub(r"\r\n?", "\n", text)


def _format_of(story: TwineStory) -> str:
    if named := story.format.strip():
        return next((own for key, own in _FORMATS.items() if key in named.lower()), named)
    text = "\n".join(passage.text for passage in story.passages)
    return max(_SIGNS, key=lambda name: len(_SIGNS[name].findall(text)))
