"""A Twine story as it is stored: its passages, with their markup not yet read."""

from attrs import frozen


@frozen
class Passage:
    name: str
    text: str
    tags: tuple[str, ...] = ()


@frozen
class TwineStory:
    title: str
    passages: tuple[Passage, ...]
    start: str = ""
    format: str = ""  # Harlowe, SugarCube or another, if the file says
