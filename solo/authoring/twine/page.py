"""Reading HTML: the stories in a Twine 2 page or archive, and a tag in a passage."""

from contextlib import suppress
from html.parser import HTMLParser

from solo.authoring.twine.story import Passage, TwineStory

Attributes = list[tuple[str, str | None]]

_CODE = {"script": "Story JavaScript", "style": "Story Stylesheet"}


def read_page(text: str) -> list[TwineStory]:
    """An archive holds several."""
    reader = _Stories()
    with suppress(AssertionError):  # which is how the parser refuses a broken <![ section
        reader.feed(text)
    reader.handle_endtag("tw-storydata")  # in case the file was cut short
    return reader.stories


def attributes_of(tag: str) -> dict[str, str]:
    reader = _Tag()
    reader.feed(tag)
    return reader.attributes


def _as_dict(attributes: Attributes) -> dict[str, str]:
    return {name: value or "" for name, value in attributes}


class _Tag(HTMLParser):
    attributes: dict[str, str] = {}

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self.attributes = _as_dict(attrs)


class _Stories(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.stories: list[TwineStory] = []
        self._story: dict[str, str] | None = None
        self._parts: list[tuple[dict[str, str], list[str]]] = []
        self._inside = ""  # the element whose text is being gathered

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        if tag == "tw-storydata":
            self.handle_endtag(tag)
            self._story = _as_dict(attrs)
        elif self._story is None:
            return
        elif tag == "tw-passagedata":
            self._begin(tag, _as_dict(attrs))
        elif self._inside:
            self.handle_data(self.get_starttag_text() or "")
        elif tag in _CODE:
            self._begin(tag, {"name": _CODE[tag], "tags": tag.replace("style", "stylesheet")})

    def handle_data(self, data: str) -> None:
        if self._inside:
            self._parts[-1][1].append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag == "tw-storydata":
            self._finish()
        elif tag == self._inside:
            self._inside = ""
        else:
            self.handle_data(f"</{tag}>")

    def _begin(self, tag: str, attributes: dict[str, str]) -> None:
        self._inside = tag
        self._parts.append((attributes, []))

    def _finish(self) -> None:
        if (story := self._story) is not None:
            passages = tuple(
                Passage(own.get("name", "").strip(), "".join(text), (*own.get("tags", "").split(),))
                for own, text in self._parts
            )
            names = {own.get("pid"): own.get("name", "").strip() for own, _ in self._parts}
            start = names.get(story.get("startnode", ""), "")
            title, story_format = story.get("name", ""), story.get("format", "")
            self.stories.append(TwineStory(title, passages, start, story_format))
        self._story, self._parts, self._inside = None, [], ""
