"""Reading every passage of a story, and telling the special ones from the rest."""

from attrs import Factory, define

from solo.authoring.twine.harlowe import Harlowe
from solo.authoring.twine.markup import Markup, Parts
from solo.authoring.twine.nodes import Lost, Nodes, Unsupported, every_node, words_of
from solo.authoring.twine.reading import HARLOWE
from solo.authoring.twine.statements import SCRIPT, SOUND, STYLING
from solo.authoring.twine.story import Passage, TwineStory
from solo.authoring.twine.sugarcube import SugarCube, silent
from solo.script.prose import harmless

_SIDEBAR = "Solo has no sidebar. The status of an adventure, or a command, can take its place"
_ASIDE_BY_NAME = {
    **dict.fromkeys(("StoryMenu", "StoryBanner", "StoryShare"), _SIDEBAR),
    **dict.fromkeys(("StoryInterface", "StoryDisplayTitle"), STYLING),
    **dict.fromkeys(("StorySettings", "StoryIncludes"), "it is for Twine's own tools"),
    "StoryData": "it is not valid JSON",
}
_ASIDE_BY_TAG = {
    "script": SCRIPT,
    "stylesheet": STYLING,
    **dict.fromkeys(("annotation", "Twine.private"), "it is no part of the story"),
    **dict.fromkeys(("debug-header", "debug-footer", "debug-startup"), "it is for Twine's tests"),
    **dict.fromkeys(("Twine.audio", "Twine.video", "Twine.vtt"), SOUND),
}
_HARLOWE_ROLES = {"startup": "startup", "header": "header", "footer": "footer"}
_SUGARCUBE_ROLES = {
    "StoryInit": "startup",
    **dict.fromkeys(("PassageReady", "PassageHeader"), "header"),
    **dict.fromkeys(("PassageFooter", "PassageDone"), "footer"),
    "StoryCaption": "sidebar",
    "StoryAuthor": "author",
    "StorySubtitle": "blurb",
}
_UNSEEN = ("StoryInit", "PassageReady", "PassageDone")


@define(eq=False)
class Passages:
    reader: type[Markup]
    parts: Parts = Factory(dict)
    ordinary: dict[str, Passage] = Factory(dict)
    roles: dict[str, list[str]] = Factory(dict)  # the names of the headers, and so on
    images: dict[str, str] = Factory(dict)  # the address that each picture's passage holds
    aside: list[tuple[str, Lost]] = Factory(list)

    @classmethod
    def of(cls, story: TwineStory) -> "Passages":
        passages = cls(Harlowe if story.format == HARLOWE else SugarCube)
        widgets = [passage for passage in story.passages if "widget" in passage.tags]
        for passage in widgets:  # so that one may use another that is defined after it
            passages._read(passage)
        for passage in (*widgets, *(each for each in story.passages if "widget" not in each.tags)):
            passages._add(passage)
        return passages

    def words(self, role: str) -> str:
        return " ".join(words_of(self.parts[name]) for name in self.roles.get(role, ()))

    def _add(self, passage: Passage) -> None:
        name, tags = passage.name, passage.tags
        reasons = [_ASIDE_BY_NAME.get(name), *map(_ASIDE_BY_TAG.get, tags)]
        reasons.append("an earlier passage has this name" if name in self.parts else None)
        if why := next(filter(None, reasons), None):
            self.aside += [(name, Lost(passage.text, why))] * bool(passage.text.strip())
        elif "Twine.image" in tags:
            self.images[name] = passage.text.strip()
        elif "widget" in tags and self.reader is SugarCube:
            nodes = every_node(silent(self._read(passage)))
            self.aside += [(name, node) for node in nodes if isinstance(node, Lost)]
        else:
            nodes_read, role = self._read(passage), self._role(passage)
            is_unseen = self.reader is SugarCube and (name in _UNSEEN or role == "startup")
            self.parts[name] = silent(nodes_read) if is_unseen else nodes_read
            if role:
                self.roles.setdefault(role, []).append(name)
            else:
                self.ordinary[name] = passage

    def _role(self, passage: Passage) -> str | None:
        if self.reader is Harlowe and passage.name != "StoryAuthor":
            return next(filter(None, map(_HARLOWE_ROLES.get, passage.tags)), None)
        return "startup" if "init" in passage.tags else _SUGARCUBE_ROLES.get(passage.name)

    def _read(self, passage: Passage) -> Nodes:
        reader = self.reader(passage.name, harmless(passage.text), self.parts)
        reader.collapsed = "nobr" in passage.tags
        try:
            return reader.read()
        except Unsupported as error:
            return (Lost(passage.text, str(error)),)
