"""A campaign in prose: each line that was played, told in the person in which the player writes."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import Factory, define

from rules.events import Voice, Words
from rules.names import capitalised, sentence
from rules.rolls import Result
from saves.store import Json, Store
from solo.play.saving.checkpoint import ENTRIES
from solo.play.saving.turns import Ledger, Turn
from solo.story.notebook import FOE, PERSON, SETTING, Entry
from solo.table.attempts import Attempted
from solo.table.deeds import Noted
from solo.table.grammar import YOU, retold
from solo.table.oracle import Consulted
from solo.table.verbs import TITLE

_SPEECH = re.compile(r'"[^"]*"|“[^”]*”')


def entries_in(store: Store, turn_id: int) -> dict[str, Entry]:
    saved = Ledger.read(store, turn_id).state.get(ENTRIES, {})
    return {key: Entry(*fields) for key, fields in saved.items()}


def own_title(store: Store, turn_id: int) -> str:
    entry = entries_in(store, turn_id).get(f"{SETTING}:{TITLE}")
    return entry.text if entry else ""


def chronicle_of(
    store: Store, turn_id: int, turns: Sequence[Turn], person: str | None
) -> "Chronicle":
    """Unless told, it says "I" if the player does so more often than "you"."""
    typed = _SPEECH.sub("", "\n".join(turn.answer or "" for turn in turns))
    is_first = len(re.findall(r"\b(?:I|[Mm]y|me)\b", typed)) > len(
        re.findall(r"\b[Yy]our?\b", typed)
    )
    return Chronicle(person or ("I" if is_first else YOU), entries_in(store, turn_id))


@define(eq=False)
class Chronicle:
    person: str
    entries: Mapping[str, Entry]  # as they are at the end
    checks: Counter[Result] = Factory(Counter)
    described: set[str] = Factory(set)
    typed: str = ""  # in the step that is being told, case-folded

    def ours(self, words: Words) -> Words:
        """Retold, unless they are the player's own."""
        is_own = words.text[:-1].casefold() in self.typed
        return words if is_own else Words(words.voice, retold(words.text, self.person))

    def told(self, records: Sequence[Json], said: list[Words], costs: list[Words]) -> list[Words]:
        """One step, from its records and its words in the story's voices."""
        before: list[Words] = []
        after: list[Words] = []
        for record in records:
            kind, aside = record.get("what") or record["event"], record.get("aside", "")
            if kind == Attempted.kind:
                is_bought = any(each["event"] == "paid" for each in records)
                said.append(Words(Voice.PROSE, self._check(record, costs, is_bought=is_bought)))
                costs = []
            elif kind == Consulted.kind and record["question"]:
                asked = Consulted(**{key: record[key] for key in record if key != "event"})
                said[:1] = [Words(Voice.PROSE, asked.prose)]
            elif kind == "earned" and said:
                said = [Words(Voice.PROSE, f"{retold(aside, self.person)}: {said[0].text}")]
            elif kind == "time_shifted" and record["to_past"] and said:
                said[0] = Words(Voice.PROSE, f"Earlier: {sentence(said[0].text)}")
            elif aside and self._is_news(kind, record):
                lead, colon, own = aside.partition(": ")
                words = Words(Voice.NOTICE, retold(lead, self.person) + colon + own)
                (before if kind == "thread_closed" else after).append(words)
        paid = [Words(Voice.PROSE, sentence(cost.text)) for cost in costs]
        return [*before, *said, *map(self.ours, paid), *after]

    def cast(self) -> list[Words]:
        known = [each for each in self.entries.values() if each.kind in (PERSON, FOE)]
        lines = [
            sentence(f"{each.name}{f' ({each.fate})' if each.fate else ''}: {each.text}")
            for each in sorted(known, key=lambda each: (each.kind == FOE, each.name.casefold()))
            if each.text and not each.gone
        ]
        heading = [Words(Voice.HEADING, "The cast")] if lines else []
        return [*heading, *(Words(Voice.ROLL, line) for line in lines)]

    def _is_news(self, kind: str, record: Json) -> bool:
        """Not of someone who was forgotten, nor a description that has been given."""
        if record["event"] != Noted.kind or kind not in (PERSON, FOE, "changed"):
            return True
        name, _, text = record["aside"].partition(": ")
        if not (about := record.get("about")):  # an older save
            keys = (each.id for each in self.entries.values() if capitalised(each.name) == name)
            about = next(keys, "")
        kinds = [self.entries.get(f"{each}:{about}") for each in (PERSON, FOE)]
        is_forgotten = any(kinds) and all(entry.gone for entry in kinds if entry)
        is_told = kind == "changed" and text in self.described and "about" not in record
        self.described.add(text)
        return not (is_forgotten or is_told)

    def _check(self, record: Json, costs: Sequence[Words], *, is_bought: bool) -> str:
        if "prose" in record:  # an older save has only our sentence
            told = retold(record["prose"], self.person)
        else:
            result = Result(record["result"])
            tried = Attempted(
                record["aim"], record["them"], result, record["helps"], record["hinders"]
            )
            told = tried.told(self.person, self.checks[result], is_bought=is_bought)
            self.checks[result] += 1
        prices = (self.ours(Words(cost.voice, sentence(cost.text))).text for cost in costs)
        return " ".join([told, *prices]) if is_bought else told
