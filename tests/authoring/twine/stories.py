"""What the importer's tests share: small stories, and what a player makes of them."""

import json
import random
import tomllib
from html import escape
from itertools import count
from textwrap import dedent

from solo import Session, load
from tests.kit import DATA, home, run

SAMPLES = sorted((DATA / "twine").glob("*.twee"))
HARLOWE, SUGARCUBE = "Harlowe", "SugarCube"

_NUMBERS = count()


def saved(text, name="story.twee"):
    path = home().parent / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def twee(text, story_format):
    """Text before the first header is the passage Start."""
    data = json.dumps({"format": story_format})
    return f":: StoryData\n{data}\n\n:: Start\n{dedent(text).strip()}\n"


def page(title, passages, story_format=HARLOWE, start=1):
    inner = "".join(
        f'<tw-passagedata pid="{pid}" name="{escape(name)}" tags="" position="1,1">{escape(text)}</tw-passagedata>'
        for pid, (name, text) in enumerate(passages.items(), 1)
    )
    return (
        f'<tw-storydata name="{escape(title)}" startnode="{start}" format="{story_format}" hidden>'
        '<style role="stylesheet" type="text/twine-css">p > b { top: 0 }</style>'
        '<script role="script" type="text/twine-javascript">if (a<b) say("</tw-passagedata>")</script>'
        f'<tw-tag name="x" color="red"></tw-tag>{inner}</tw-storydata>'
    )


class Import:
    """A story that has been imported, and loads."""

    def __init__(self, path):
        self.folder = home().parent / f"imported-{next(_NUMBERS)}"
        result = run("import", path, "--out", self.folder)
        assert result.exit_code == 0, result.output
        self.output = result.output
        texts = [each.read_text("utf-8") for each in sorted(self.folder.rglob("*.toml"))]
        for text in texts:
            tomllib.loads(text)  # which reads only TOML 1.0
        self.toml = "\n".join(texts)
        self.adventure = load(self.folder)
        listing = self.folder / "not-imported.txt"
        self.listed = listing.read_text("utf-8") if listing.exists() else ""

    def play(self, *labels, seed=1):
        return Reader(Session(self.adventure, seed=seed)).takes(*labels)

    def wander(self, seed, steps=40):
        """All that a player reads, choosing at random."""
        reader, chance = self.play(seed=seed), random.Random(seed)
        texts = [reader.text]
        while len(texts) < steps and not reader.ended:
            texts += reader.labels
            texts.append(reader.takes(chance.choice(reader.labels or ["Robin"])).text)
        return "\n".join(texts)


class Reader:
    def __init__(self, game):
        self.game = game

    def takes(self, *labels):
        """Each option by its words. With none on offer, the words are typed."""
        for label in labels:
            reply = self.game.send(str(self.labels.index(label) + 1) if self.labels else label)
            assert reply.error is None, reply.error
        return self

    @property
    def line(self):
        return self.game.reply.as_json()

    @property
    def text(self):
        return self.line["text"]

    @property
    def labels(self):
        return [option["text"] for option in self.line["options"]]

    @property
    def ended(self):
        return self.line["ending"] is not None


def harlowe(text):
    return Import(saved(twee(text, HARLOWE)))


def sugarcube(text):
    return Import(saved(twee(text, SUGARCUBE)))
