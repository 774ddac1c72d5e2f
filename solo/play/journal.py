"""A playthrough as a story. It needs only the save."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from unicodedata import category

from rules.bargain import COUNTER, Paid
from rules.events import Voice, Words
from rules.prompts import CHOICE, HERO
from saves.store import Json, Store
from solo.play.saving.setup import SETUP
from solo.play.saving.turns import Turn, lineage
from solo.script import prose
from solo.script.prose import END_SOFT, END_STRONG, SOFT, STRONG
from solo.table.deeds import Erased, Noted

NOTE = "Note: "


def story_so_far(store: Store, turn_id: int) -> list[Words]:
    """Of the answers, only a scene's choices are kept: the rest show in what came of them."""
    notes, turns = store.notes(), list(lineage(store, turn_id))[::-1]
    words: list[Words] = []
    asked, at_table = CHOICE, is_table(turns[0][1])
    for found, turn in turns:
        erase(words, turn)
        if at_table:
            words += _at_table(turn, asked)
        else:
            words += [
                w for w in turn.words if w.voice is not Voice.ANSWER or asked in (CHOICE, HERO)
            ]
        words += [Words(Voice.DETAIL, NOTE + text) for text in notes.get(found, ())]
        asked = turn.prompt
    return words


def is_table(first: Turn) -> bool:
    return bool((first.checkpoint or {}).get(SETUP, {}).get("table"))


def records_of(turn: Turn, kind: str) -> list[Json]:
    return [record for record in turn.events if record["event"] == kind]


def erase(story: list[Words], turn: Turn) -> None:
    """Take out whatever line this turn erased. In prose it may have a lead, or an answer."""
    for line in (record["line"] for record in records_of(turn, Erased.kind)):
        lines = [n for n, words in enumerate(story) if words.voice is Voice.PROSE]
        found = [n for n in lines if line.casefold() in story[n].text.casefold()]
        if found := [n for n in found if story[n].text == line] or found:
            del story[found[-1]]


def _at_table(turn: Turn, asked: str) -> list[Words]:
    """Less the menus and the haggling, and with a label on what is only suggested."""
    said = [
        Words(Voice.ROLL, words.text) if words.voice is Voice.DETAIL else words  # the sheet
        for words in turn.words
        if words.voice is not Voice.ANSWER
    ]
    noted = {record["what"] for record in records_of(turn, Noted.kind)}
    if records_of(turn, Erased.kind) or "titled" in noted:
        return []
    if asked == COUNTER and records_of(turn, Paid.kind):
        first = next((n for n, words in enumerate(said) if words.voice is not Voice.REFEREE), 0)
        return said[first:]
    is_idea = asked == CHOICE and (turn.answer or "").startswith(("idea", "roll"))
    if is_idea and (count := sum(words.voice is Voice.REFEREE for words in said)):
        return [Words(Voice.NOTICE, "Ideas:" if count > 1 else "An idea:"), *said]
    if "accepted" in noted:
        return [Words(Voice.NOTICE, "The referee proposes, and it is so:"), *said]
    return said


_HTML = {SOFT: "<em>", END_SOFT: "</em>", STRONG: "<strong>", END_STRONG: "</strong>"}
_STARS = {SOFT: "*", END_SOFT: "*", STRONG: "**", END_STRONG: "**"}
_MARKS = "".join(_HTML)

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=](?!\d)|^\d+[.)]")
_SPACES_THAT_VANISH = re.compile(r"^\s+|(?<!\s)\s++$| +(?= )")
_INNERMOST = re.compile(
    f"(?<![{_MARKS}])([{SOFT}{STRONG}]+)([^{_MARKS}]+)([{END_SOFT}{END_STRONG}]+)(?![{_MARKS}])"
)


def as_markdown(title: str, hero: str, story: list[Words]) -> str:
    blocks = [_heading("#", prose.harmless(title))]
    blocks += _markdown(f"As played by {prose.harmless(hero)}", SOFT)
    for voice, run in _runs(story):
        passages = [_passage(voice, words.text) for words in run]
        blocks += ["\n".join(passages)] if voice is Voice.ROLL else passages
    return "\n\n".join(filter(None, blocks)) + "\n"


def as_html(title: str, hero: str, story: list[Words]) -> str:
    from jinja2 import Environment
    from markupsafe import Markup, escape

    def paragraphs(words: Words) -> list[Markup]:
        parts = _paragraphs(words.text)
        return [Markup(prose.with_marks(str(escape(part)), _HTML)) for part in parts]

    template = Path(__file__).with_name("journal.html").read_text(encoding="utf-8")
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


def _paragraphs(text: str) -> list[str]:
    """Each has balanced emphasis, which the words in an older save may lack, and no other mark."""
    text = prose.balanced(prose.with_marks(text, {mark: mark for mark in _MARKS}))
    return [part for part in re.split("\n{2,}", text.strip("\n")) if part]


def _passage(voice: Voice, text: str) -> str:
    match voice:
        case Voice.HEADING:
            return _heading("##", text)
        case Voice.PROSE:
            return "\n\n".join(_markdown(text))
        case Voice.FIXED:
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}\n{prose.harmless(text)}\n{fence}"
        case Voice.PICTURE:
            return "\n\n".join(_markdown(f"Picture: {text}", SOFT))
        case Voice.ANSWER:
            return "\n\n".join(_markdown(f"→ {text}", STRONG))
        case Voice.NOTICE:
            return "\n\n".join(_markdown(text, SOFT))
        case Voice.ROLL:
            return "- " + "  \n".join(_markdown(text)).replace("\n", "\n  ")
    return "> " + "\n\n".join(_markdown(text)).replace("\n", "\n> ")


def _heading(level: str, text: str) -> str:
    """A number at the start of a heading cannot be taken for a list."""
    words = "".join(_markdown(prose.one_line(text)))
    return " ".join([level, re.sub(r"^(\d+)\\([.)])", r"\1\2", words)]).rstrip()


def _markdown(text: str, emphasis: str = "") -> list[str]:
    """Its paragraphs. With `emphasis`, that is laid over the whole in place of its own."""
    paragraphs = _paragraphs(emphasis + prose.unmarked(text) if emphasis else text)
    return ["  \n".join(map(_line, paragraph.split("\n"))) for paragraph in paragraphs]


def _line(line: str) -> str:
    line = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", line)
    line = _SPACES_THAT_VANISH.sub(lambda found: "".join(map(_entity, found[0])), line)
    return prose.with_marks(_INNERMOST.sub(_starred, line), _HTML)


def _entity(space: str) -> str:
    return "&nbsp;" if space in " \u00a0" else f"&#{ord(space)};"


def _starred(found: re.Match[str]) -> str:
    """Asterisks, if CommonMark is sure to read them as emphasis. Other marks are left for tags.

    It does not where they stand between a letter outside and punctuation inside.
    """
    opening, words, closing = found.groups()
    before = found.string[found.start() - 1] if found.start() else " "
    after = found.string[found.end() : found.end() + 1] or " "
    edges = ((words[0], before), (words[-1], after))
    fits = all(inner.isalnum() or category(outer).startswith(("P", "Zs")) for inner, outer in edges)
    return prose.with_marks(found[0], _STARS) if fits and len(opening) == len(closing) else found[0]
