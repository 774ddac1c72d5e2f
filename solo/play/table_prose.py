"""A campaign in prose: each line that was played, told in the person in which the player writes."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import Factory, define

from rules.events import Voice, Words
from rules.names import capitalised, listed, sentence
from rules.rolls import PASSES, Result
from saves.store import Json, Store
from solo.play.saving.checkpoint import ENTRIES
from solo.play.saving.turns import Ledger, Turn
from solo.story.notebook import FOE, PERSON, SETTING, Entry
from solo.table.attempts import ENDS, Attempted
from solo.table.deeds import Noted
from solo.table.grammar import YOU, as_you, retold
from solo.table.oracle import Consulted
from solo.table.verbs import TITLE

# Ways to tell a check that was "to" do something. Each result takes them in turn.
_WAYS = {
    Result.CRITICAL_SUCCESS: (
        "you try to {}, and it could not go better",
        "you {}, and it looks easy",
        "you {}, better than anyone could have hoped",
    ),
    Result.SUCCESS: (
        "you try to {}, and succeed",
        "you manage to {}",
        "you {}",
        "you set out to {}, and it works",
    ),
    Result.PARTIAL: ("you try to {}, and partly succeed", "you {}, after a fashion"),
    Result.FAILURE: (
        "you try to {}, and fail",
        "you cannot {}",
        "you try to {}, but it is no good",
    ),
    Result.CRITICAL_FAILURE: (
        "you try to {}, and it goes badly wrong",
        "your attempt to {} is a disaster",
    ),
}
_AIM = re.compile(r"(.*?)you try to (.*)")
_CLAUSE = re.compile(
    r"^(?:I|(?i:you|he|she|it|we|they|there|nobody|everyone))\b|^[A-Z]\S+ \w+(?:s|ed) "
    r"|\b(?:is|are|was|were|has|have|had|knows?|owes?|likes|trusts?|can|cannot|will)\b"
)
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

    def ours(self, words: Words) -> Words:
        return Words(words.voice, retold(words.text, self.person))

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
                asked = Consulted(record["question"], record["chance"], record["face"])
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
        ends = ((result, f", {end}.") for result, end in ENDS.items())
        result, end = next(each for each in ends if record["prose"].endswith(each[1]))
        told = as_you(record["prose"].removesuffix(end))
        told = told[0].lower() + told[1:]
        if aim := _AIM.fullmatch(told):
            ways = ("you manage to {}",) if is_bought else _WAYS[result]
            deed = (
                aim[2] if "helps" in record else re.sub(r"^(?=\w+ you\b)", "get them to ", aim[2])
            )
            told = aim[1] + ways[self.checks[result] % len(ways)].format(deed)
            self.checks[result] += 1
        else:
            told += end.removesuffix(".")
        told = retold(told, self.person)
        helps, hinders = record.get("helps", []), record.get("hinders", [])
        causes, others = (helps, hinders) if result in PASSES else (hinders, helps)
        if others:
            told = f"{_because(others, 'although', 'despite')}, {told}"
        if causes:
            of_noun = "thanks to" if result in PASSES else "hampered by"
            told += f", {_because(causes, 'because', of_noun)}"
        if is_bought:
            prices = (retold(sentence(cost.text), self.person) for cost in costs)
            return " ".join([sentence(f"{told}, but at a price"), *prices])
        return sentence(told)


def _because(reasons: Sequence[str], of_clause: str, of_noun: str) -> str:
    """A reason may be a thing, as `fog` is, or a statement, as `he is drunk` is."""
    reasons = [reason.rstrip(".") for reason in reasons]
    clauses = [reason for reason in reasons if _CLAUSE.search(reason)]
    nouns = [reason for reason in reasons if reason not in clauses]
    parts = ((of_noun, nouns), (of_clause, clauses))
    return " and ".join(f"{word} {listed(own)}" for word, own in parts if own)
