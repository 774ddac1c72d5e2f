"""A playthrough in prose: the story without the arithmetic, and each fight in a paragraph.

It goes by voices and by the records of events, so it tells any game, and any version's save.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.events import Told, Voice, Words
from rules.fight import HERO
from rules.fight_events import Beat, Course, Fought, Left, Out, Party
from rules.fight_terms import FightEnd
from rules.fight_turn import ACTION
from rules.names import sentence
from rules.prompts import CHOICE
from rules.rolls import PASSES
from saves.store import Json, Store
from solo.play import fight_prose
from solo.play.journal import erase, is_table, records_of
from solo.play.saving.turns import Turn, lineage
from solo.play.table_prose import Chronicle, chronicle_of
from solo.story.story import ASIDE
from solo.table.fights import Engaged
from solo.table.oracle import Consulted

_STORY = (Voice.HEADING, Voice.PROSE, Voice.FIXED, Voice.PICTURE)
_OLD_OPENING = re.compile(r"You face .*, at \w+ range\.")  # in a save that has no Course
_SUMS = re.compile(r" \([+−-]\d[^()]*\)$")  # at the end of a choice, as in "(+2 Talk)"
_FLEE, _WRITTEN = "flee", "action:"  # an option, and how that of a writer's action begins
_APART = "\n\n"  # around a line that the player wrote in the midst of a fight
_NO_ESCAPE = Words(Voice.PROSE, "You try to break away, and cannot.")


def story_in_prose(store: Store, turn_id: int, person: str | None = None) -> list[Words]:
    """`person` is the pronoun for the hero of a campaign at the table."""
    turns = [turn for _, turn in lineage(store, turn_id)][::-1]
    table = chronicle_of(store, turn_id, turns, person) if is_table(turns[0]) else None
    story: list[Words] = []
    step: list[Turn] = []  # from one choice to the next
    asked = ""
    for turn in turns:
        if asked == CHOICE and not table:
            answers = (words.text for words in turn.words if words.voice is Voice.ANSWER)
            story += [Words(Voice.ANSWER, _SUMS.sub("", text)) for text in answers]
        # The table opens by making a hero, and that is no part of the story.
        step += [turn] if not table or step or asked == CHOICE else []
        asked = turn.prompt
        if turn.checkpoint or turn is turns[-1]:
            erase(story, turn)
            story += _at_table(table, step) if table else _told(step)
            step = []
    return story + (table.cast() if table else [])


def _at_table(table: Chronicle, step: Sequence[Turn]) -> list[Words]:
    records = [record for turn in step for record in turn.events]
    table.typed = " ".join(turn.answer or "" for turn in step).casefold()
    if any(record["event"] == Fought.kind for record in records):
        parts = (
            Words(words.voice, part.strip())
            for words in _told(step, only_fights=True)
            for part in words.text.split(_APART)
        )
        return table.told(records, [table.ours(each) for each in parts if each.text], [])
    words = [each for turn in step for each in turn.words]
    said = [table.ours(w) if w.voice is Voice.PROSE else w for w in words if w.voice in _STORY]
    if table.typed.startswith("ask") and not any(r["event"] == Consulted.kind for r in records):
        ideas = [sentence(each.text) for each in words if each.voice is Voice.REFEREE]
        said[:1] = [Words(Voice.PROSE, " ".join([each.text, *ideas])) for each in said[:1]]
    return table.told(records, said, [cost for turn in step for cost in _costs(turn)])


class _Said(NamedTuple):
    words: Words
    is_story: bool  # in a fight, where the rules narrate too
    blows: int  # how many had landed by then
    leavings: int


def _told(step: Sequence[Turn], *, only_fights: bool = False) -> Iterator[Words]:
    waiting: list[_Said] = []
    since: list[Turn] = []
    counts, is_written = Counter[str](), False
    for number, turn in enumerate(step):
        asked = step[number - 1].prompt if number else ""
        rest, costs, at = turn.words, _costs(turn), (counts["struck"], counts[Left.kind])
        voices = (*_STORY, Voice.NOTICE) if records_of(turn, "time_shifted") else _STORY
        if (turn.answer or "").startswith(ASIDE):
            waiting += [_Said(Words(w.voice, f"{_APART}{w.text}{_APART}"), True, *at) for w in rest]
            continue
        if asked == ACTION and (is_written := (turn.answer or "").startswith(_WRITTEN)):
            has_failed = _fails(step[number:])
            waiting += [_Said(_as_done(w, has_failed=has_failed), True, *at) for w in rest[:1]]
        since.append(turn)
        for fought in [*records_of(turn, Fought.kind), None]:
            said, rest = _parted(rest, fought) if fought else (rest, [])
            for words in said:
                if words in costs:
                    waiting.append(_Said(Words(Voice.PROSE, sentence(words.text)), True, *at))
                elif words.voice in voices:
                    waiting.append(_Said(words, is_written or words.voice != Voice.PROSE, *at))
                elif words.voice is Voice.LOSS and waiting and waiting[-1].is_story:
                    is_written &= waiting[-1].words not in said  # the foes are striking again
            if fought:
                *before, paragraph = _with_fight(waiting, since, fought)
                yield from (w for w in before if not only_fights or w.text.startswith(_APART))
                yield paragraph
                waiting, since, counts, is_written = [], [], Counter(), False
        if turn.answer == _FLEE and since and asked == ACTION and turn.prompt == ACTION:
            waiting.append(_Said(_NO_ESCAPE, True, *at))
        counts.update(record["event"] for record in turn.events if since)
    rest = [each.words for each in waiting if each.words is not _NO_ESCAPE]
    yield from (words for words in rest if not only_fights or words.text.startswith(_APART))


def _fails(turns: Iterable[Turn]) -> bool:
    """Whether the action that the first of these takes has a roll that the hero does not pass."""
    for turn in turns:
        if turn.rolls or turn.prompt == ACTION:
            return any(not roll.who and roll.result not in PASSES for roll in turn.rolls[:1])
    return False


def _as_done(answer: Words, *, has_failed: bool) -> Words:
    """`Throw the stick (1 Stamina)` is told as `You throw the stick.`"""
    text = re.sub(r" \([^()]*\)$", "", answer.text)
    is_order = re.match(r"(?!I\b|You\b|The |An? )[A-Z][a-z]", text)
    you = "You try to" if has_failed else "You"
    return Words(Voice.PROSE, sentence(f"{you} {text[0].lower()}{text[1:]}" if is_order else text))


def _costs(turn: Turn) -> list[Words]:
    """The words for each cost that was paid, but for those that are arithmetic."""
    losses = [words for words in turn.words if words.voice is Voice.LOSS]
    plain = [words for words in losses if not re.search(r"\d", re.sub("“.*”", "", words.text))]
    return plain[: len(records_of(turn, "paid"))]


def _parted(said: list[Words], fought: Json) -> tuple[list[Words], list[Words]]:
    """What was said until the fight ended, and after. Reworded, it ends at its last roll."""
    ending = list(Fought(FightEnd(fought["end"]), fought["rounds"], fought["scene"]).words())
    ends = [n for n, words in enumerate(said) if words in ending][:1]
    ends = ends or [n for n, words in enumerate(said) if words.voice is Voice.ROLL] or [0]
    return said[: ends[-1]], said[ends[-1] + 1 :]


def _with_fight(waiting: Sequence[_Said], turns: Sequence[Turn], fought: Json) -> Iterator[Words]:
    """All that was said up to the end of a fight, with the fight itself as the last paragraph."""
    engaged = [each["opening"] for turn in turns for each in records_of(turn, Engaged.kind)]
    texts = [each.words.text for each in waiting]
    if has_course := bool(fought.get("told")):
        course = _course(fought["told"])
        [first] = Told("", course.opening).words()
        starts = [n for n, text in enumerate(texts) if text == first.text]
        opening = [fight_prose.opening(course, "face")]
    else:
        course = _course_of_old_save(turns, "".join(engaged))
        starts = [n for n, text in enumerate(texts) if _OLD_OPENING.fullmatch(text)]
        opening = [re.sub(r", at \w+ range", "", texts[n]) for n in starts[-1:]]
    start = max(starts, default=len(waiting))
    yield from (each.words for each in waiting[:start])
    said: dict[int, list[str]] = {}
    for words, is_story, blows, leavings in waiting[start + 1 :]:
        if words.voice is not Voice.PROSE:
            yield words
        elif is_story and not any(words.text in lines for lines in said.values()):
            said.setdefault(leavings + blows * has_course, []).append(words.text)
    told = fight_prose.paragraph(course, FightEnd(fought["end"]), fought["rounds"], said)
    yield Words(Voice.PROSE, " ".join([*(engaged or opening), told]))


def _course(record: Json) -> Course:
    beats = [Beat(**beat | {"out": beat["out"] and Out(beat["out"])}) for beat in record["beats"]]
    parties = [Party(**each) for each in record["parties"]]
    return Course(parties, beats, record["hurt"], record["opening"])


def _course_of_old_save(turns: Sequence[Turn], engaged: str) -> Course:
    """It recorded who left the fight, but has their names only among its words."""
    lines = [words.text for turn in turns for words in turn.words if words.voice is Voice.ROLL]
    losses = [words for turn in turns for words in turn.words if words.voice is Voice.LOSS]
    parties, beats = [Party(HERO, "", True)], [Beat(HERO, hurt=1)] if losses else []
    for record in (record for turn in turns for record in records_of(turn, Left.kind)):
        who, how = record["fighter"], Out(record["how"])
        [usual] = Left(who, how, " ").words()
        ending = usual.text[1:]
        if who != HERO:
            if not (line := next((line for line in lines if line.endswith(ending)), "")):
                continue
            lines.remove(line)
            name = re.sub("^The ", "the ", re.sub(r" \(\d+\)$", "", line.removesuffix(ending)))
            parties.append(Party(who, name, name in engaged.partition(", with ")[2]))
        beats.append(Beat(who, out=how))
    return Course(parties, beats)
