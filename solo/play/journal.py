"""A playthrough as a story, in Markdown or HTML. It needs only the save."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from rules.events import Voice, Words
from rules.prompts import CHOICE, HERO
from saves.store import Store
from solo.play.turns import lineage
from solo.script import prose

NOTE = "Note: "

_MARKDOWN = {prose.SOFT: "*", prose.END_SOFT: "*", prose.STRONG: "**", prose.END_STRONG: "**"}
_SHAPES = {
    Voice.HEADING: "## {}",
    Voice.ANSWER: "**→ {}**",
    Voice.NOTICE: "*{}*",
    Voice.PROSE: "{}",
}
_HTML = {
    prose.SOFT: "<em>",
    prose.END_SOFT: "</em>",
    prose.STRONG: "<strong>",
    prose.END_STRONG: "</strong>",
}
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[ \t]*[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


def story_so_far(store: Store, turn_id: int) -> list[Words]:
    """Of the answers, only a scene's choices are kept: the rest show in what came of them."""
    notes, words, asked = store.notes(), [], CHOICE
    for found, turn in reversed(list(lineage(store, turn_id))):
        words += [w for w in turn.words if w.voice is not Voice.ANSWER or asked in (CHOICE, HERO)]
        words += [Words(Voice.DETAIL, NOTE + text) for text in notes.get(found, ())]
        asked = turn.prompt
    return words


def as_markdown(title: str, hero: str, story: list[Words]) -> str:
    blocks = [f"# {_markdown(title)}", f"*As played by {_markdown(hero)}*"]
    for voice, run in _runs(story):
        texts = [_markdown(words.text) for words in run]
        if voice is Voice.ROLL:
            blocks.append("\n".join(f"- {text}" for text in texts))
        else:
            shaped = map(_SHAPES.get(voice, "> {}").format, texts)
            blocks += [re.sub(r"(?<!\n)\n(?!\n)", "  \n", block) for block in shaped]
    return "\n\n".join(blocks) + "\n"


def as_html(title: str, hero: str, story: list[Words]) -> str:
    from jinja2 import Environment
    from markupsafe import Markup, escape

    def paragraphs(words: Words) -> list[Markup]:
        return [
            Markup(prose.with_marks(str(escape(part)), _HTML)) for part in words.text.split("\n\n")
        ]

    template = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    page = Environment(autoescape=True, trim_blocks=True).from_string(template)
    return page.render(
        title=prose.harmless(title),
        hero=prose.harmless(hero),
        runs=_runs(story),
        paragraphs=paragraphs,
    )


def _runs(story: list[Words]) -> Iterator[tuple[Voice, list[Words]]]:
    """Rolls, gains and losses that come together are one block."""
    for voice, run in groupby(story, lambda words: words.voice.block):
        yield voice, list(run)


def _markdown(text: str) -> str:
    escaped = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    return prose.with_marks(escaped, _MARKDOWN)
