"""A playthrough in prose: the story without the arithmetic, and each fight in a paragraph.

It goes by voices and by the records of events, so it tells any game, and any version's save.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.events import Voice, Words
from rules.fight_events import Fought, Out
from rules.fight_terms import FightEnd
from rules.names import listed, sentence
from rules.prompts import CHOICE
from rules.rolls import PASSES
from saves.store import Json, Store
from solo.play.journal import NOTE
from solo.play.saving.setup import SETUP
from solo.play.saving.turns import Turn, lineage
from solo.script.numerals import in_words
from solo.table.attempts import Attempted, Engaged
from solo.table.oracle import Consulted

_STORY = (Voice.HEADING, Voice.PROSE, Voice.FIXED, Voice.PICTURE)
SHORT_FIGHT, LONG_FIGHT = 2, 6  # rounds
ONE_SIDED = 2 / 3  # of the hero's rolls
ENOUGH_ROLLS = 3  # to judge by

_OUT = {
    Out.DOWN: ("is down", "are down"),
    Out.YIELDED: ("has given in", "have given in"),
    Out.FLED: ("has run", "have run"),
}
_ENDS = {
    FightEnd.VICTORY: "The fight is yours.",
    FightEnd.DEFEAT: "You are beaten.",
    FightEnd.FLED: "You break off, and get clear.",
}


def story_in_prose(store: Store, turn_id: int) -> list[Words]:
    notes, turns = store.notes(), list(lineage(store, turn_id))[::-1]
    at_table = bool((turns[0][1].checkpoint or {}).get(SETUP, {}).get("table"))
    story: list[Words] = []
    step: list[Turn] = []  # from one choice to the next
    noted: list[str] = []
    asked = ""
    for found, turn in turns:
        if asked == CHOICE and not at_table:
            story += [words for words in turn.words if words.voice is Voice.ANSWER]
        # The table opens by making a hero, and that is no part of the story.
        step += [turn] if not at_table or step or asked == CHOICE else []
        noted += notes.get(found, ())
        asked = turn.prompt
        if turn.checkpoint or found == turn_id:
            story += [*_told(step), *(Words(Voice.DETAIL, NOTE + text) for text in noted)]
            step, noted = [], []
    return story


def _told(step: Sequence[Turn]) -> Iterator[Words]:
    """A fight runs from the last turn that began a scene or ended a check, or else the first."""
    waiting: list[Words] = []
    since: list[Turn] = []
    is_engaged = bool(step and _records(step[-1], Engaged.kind))  # then it is all one fight
    for turn in step:
        fought = _records(turn, Fought.kind)
        if not fought and (_records(turn, "entered") or _records(turn, "tried")):
            yield from waiting
            waiting, since = [], []
        before, after = _parted(turn, fought[-1]) if fought else (turn.words, [])
        kept = [Words(Voice.PROSE, each["prose"]) for each in _records(turn, Attempted.kind)]
        kept += _kept(turn, before)
        if not since:  # the last thing said before the blows is who the hero faces
            opens = len(kept) if is_engaged else bool(kept) and kept[-1].voice is Voice.PROSE
            yield from kept[: len(kept) - opens]
            kept = kept[len(kept) - opens :]
        waiting += kept
        since.append(turn)
        if fought:
            yield from (words for words in waiting if words.voice is not Voice.PROSE)
            lines = [words.text for words in waiting if words.voice is Voice.PROSE]
            for record in _records(turn, Engaged.kind):
                lines[:1] = [record["opening"]]
            yield Words(Voice.PROSE, " ".join([*dict.fromkeys(lines), *_fight(since, fought[-1])]))
            waiting, since = _kept(turn, after, has_costs=False), []
        waiting += _asides(turn)
    yield from waiting


def _kept(turn: Turn, said: Sequence[Words], *, has_costs: bool = True) -> list[Words]:
    """The story's voices, and a sentence for each cost that was paid."""
    kept, costs = [], len(_records(turn, "paid")) * has_costs
    voices = (*_STORY, Voice.NOTICE) if _records(turn, "time_shifted") else _STORY
    for words in said:
        if words.voice in voices:
            kept.append(words)
        elif words.voice is Voice.LOSS and costs and not any(map(str.isdigit, words.text)):
            kept.append(Words(Voice.PROSE, sentence(words.text)))
            costs -= 1
    for record in _records(turn, Consulted.kind):  # its question is given with its answer
        kept = [words for words in kept if words.text != sentence(record["question"])]
    return kept


def _asides(turn: Turn) -> Iterator[Words]:
    for record in turn.events:
        if record["event"] == Consulted.kind and record["question"]:
            asked = Consulted(record["question"], record["chance"], record["face"])
            yield Words(Voice.PROSE, asked.prose)
        elif record.get("aside"):
            yield Words(Voice.NOTICE, record["aside"])


def _parted(turn: Turn, fought: Json) -> tuple[Sequence[Words], Sequence[Words]]:
    """What was said until the fight ended, and after. Reworded, it ends at its last roll."""
    ending = list(Fought(FightEnd(fought["end"]), fought["rounds"], fought["scene"]).words())
    ends = [n for n, words in enumerate(turn.words) if words in ending]
    ends = ends or [n for n, words in enumerate(turn.words) if words.voice is Voice.ROLL] or [0]
    return turn.words[: ends[-1]], turn.words[ends[-1] :]


def _fight(turns: Sequence[Turn], fought: Json) -> Iterator[str]:
    passed = [roll.result in PASSES for turn in turns for roll in turn.rolls if not roll.who]
    rounds, course = fought["rounds"], ""
    length = "It is soon over" if rounds <= SHORT_FIGHT else "It is not quick"
    length = "It goes on and on" if rounds >= LONG_FIGHT else length
    if len(passed) >= ENOUGH_ROLLS:
        share, course = sum(passed) / len(passed), ", and your luck comes and goes"
        if share >= ONE_SIDED:
            course = ", and most of what you try comes off"
        elif 1 - share >= ONE_SIDED:
            course = ", and little that you try comes off"
    yield f"{length}{course}."
    left = [record for turn in turns for record in _records(turn, "left")]
    fates = Counter(Out(record["how"]) for record in left if record["fighter"] != "hero")
    if fates:
        told = [f"{in_words(count)} {_OUT[how][count > 1]}" for how, count in fates.items()]
        yield f"By the end, {listed(told)}."
    yield "You are struck down." if fought.get("felled") else _ENDS[FightEnd(fought["end"])]


def _records(turn: Turn, kind: str) -> list[Json]:
    return [record for record in turn.events if record["event"] == kind]
