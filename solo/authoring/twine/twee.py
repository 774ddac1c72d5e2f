"""Reading Twee 3, the plain-text form of a Twine story."""

import json
import re

from solo.authoring.twine.story import Passage, TwineStory

HEADER = re.compile(r"^::(.*)\n?", re.MULTILINE)

_NAME_AND_TAGS = re.compile(r"((?:\\.|[^\[{])*+)(?:\[((?:\\.|[^\]])*+)\])?")
_POSITION = re.compile(r"<[\d.]+, ?[\d.]+>\s*$")  # as Twee2 wrote it
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED_HEADER = re.compile(r"^\\(?=::)", re.MULTILINE)


def read_twee(text: str) -> TwineStory:
    before, *parts = HEADER.split(text)
    passages = list(map(_passage, parts[::2], parts[1::2]))
    if before.strip():
        passages.append(Passage("Before the first passage", before.strip(), ("annotation",)))
    special = {passage.name: passage.text for passage in passages}
    data = _story_data(special.get("StoryData", "{}"))
    read = ("StoryTitle",) if data is None else ("StoryTitle", "StoryData")
    return TwineStory(
        special.get("StoryTitle", ""),
        tuple(passage for passage in passages if passage.name not in read),
        (data or {}).get("start", ""),
        (data or {}).get("format", ""),
    )


def _passage(header: str, text: str) -> Passage:
    parts = _NAME_AND_TAGS.match(_POSITION.sub("", header))
    assert parts
    name, tags = (_ESCAPE.sub(r"\1", part) for part in parts.groups(""))
    return Passage(name.strip(), _ESCAPED_HEADER.sub("", text).rstrip(), tuple(tags.split()))


def _story_data(text: str) -> dict[str, str] | None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(data, dict):
        return None
    return {key: value for key, value in data.items() if isinstance(value, str)}
