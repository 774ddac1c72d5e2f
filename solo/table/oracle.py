"""The oracle: yes or no, at the odds that the player thinks fair, and now and then a twist."""

import re
from collections.abc import Iterable
from functools import partial

from attrs import define

from rules.events import Event, Ruled, Voice, Words
from rules.names import nearest, sentence
from rules.prompts import Procedure, Refused
from rules.spelling import comparable, plain
from solo.script.notation import DiceSpec
from solo.script.roll import roll
from solo.story.events import Said
from solo.story.state import State
from solo.table import ideas, referee
from solo.table.deeds import Deed, advise
from solo.table.finding import bring_up

EVEN = 50
_RUNGS = {
    95: "certain, sure thing, a sure thing, has to be",
    90: "very likely, highly likely, almost certain, nearly certain, near sure thing",
    75: "likely, probable, probably, quite likely, pretty likely",
    65: "somewhat likely, fairly likely, slightly likely",
    EVEN: "even, evens, even odds, 50/50, 50-50, fifty-fifty, fifty fifty, unsure, maybe",
    35: "somewhat unlikely, fairly unlikely, slightly unlikely",
    25: "unlikely, not likely, improbable, probably not, doubtful, quite unlikely, pretty unlikely",
    10: "very unlikely, highly unlikely, small chance, nearly impossible, almost impossible",
    5: "impossible, no way",
}
LIKELIHOODS = {name: chance for chance, names in _RUNGS.items() for name in names.split(", ")}
_ODDS = "|".join([r"\d{1,2} ?%", *sorted(LIKELIHOODS, key=len, reverse=True)]).replace(" ", r"\s+")
_ODDS = _ODDS.replace(r"\s+?", r"\s?")
_GAP = r"\s:,;.()\[\]\uff1a\uff0c\u2013\u2014-"
_ODDS_FIRST = re.compile(rf"[(\[]?({_ODDS})(?![\w'’]|-\w)[{_GAP}]*(.*)", re.IGNORECASE)
_ODDS_LAST = re.compile(
    rf"(.*?\?|.+?(?=[,;:(\[]| [-–—] | \d+ ?%$| 50/50$))[{_GAP}]*({_ODDS})[{_GAP}]*", re.I
)
_ASKS = "is|are|was|were|am|do|does|did|has|have|had|can|could|will|would|should"
_OPENS_A_SENTENCE = re.compile(
    rf"(?:Certain|Impossible|Maybe|Probabl.|No way|Has to be|Even) (?!odds|not|(?:{_ASKS})\b)[a-z]"
)
_STRAY_ODDS = re.compile(
    rf"^((?:[a-z0-9/%-]+,? ){{1,3}})(?:{_ASKS.title()})\b|\?[{_GAP}]*((?:[\w/%-]+ ?){{1,3}})\)?$"
    rf"|^((?:\w+ ){{1,2}}(?:un)?likely),? (?:{_ASKS})\b|\s((?:un)?likely|\d+%)$"
)
_OPEN = re.compile(rf"(what|why|how|which|whose|who|where|when)\b(?!.*, ({_ASKS}) )")
_EITHER = re.compile(rf"\sor ({_ASKS}) ")
_OF_A_THING = re.compile(
    r"what('s| is| was| lies) (in|inside|under)\b"
    r"|what .*\b(find|(hold|carry|steal)(ing)?)\b(?! out)"
)
_IDEA_FOR = {"who": "person", "whose": "person", "where": "place"}
EMPHATIC = 5  # the outer fifth of either answer is "and", and the inner fifth is "but"
TWIST_DIE = 12
TWIST_EVERY = 11  # doubles on percentile dice


@define(eq=False)
class Consulted(Event):
    kind = "consulted"
    question: str
    chance: int
    face: int
    is_either: bool = False  # then a yes stands for the first of the two

    @property
    def answer(self) -> str:
        yes = self.face <= self.chance
        if self.is_either:
            return "The first." if yes else "The second."
        depth, span = (self.face, self.chance) if yes else (101 - self.face, 100 - self.chance)
        word = "Yes" if yes else "No"
        if depth * EMPHATIC <= span:
            return "Yes, and more so." if yes else "No, and far from it."
        if depth * EMPHATIC > span * (EMPHATIC - 1):
            return "Yes, but with a catch." if yes else "No, but not all is lost."
        return f"{word}."

    @property
    def prose(self) -> str:
        return f"{_as_question(self.question)} {self.answer}" if self.question else ""

    def words(self) -> Iterable[Words]:
        if self.question:
            yield Words(Voice.PROSE, _as_question(self.question))
        low = "the first" if self.is_either else "a yes"
        yield Words(Voice.ROLL, f"Roll 1d100: {self.face}, for {low} on {self.chance} or less")
        yield Words(Voice.REFEREE, self.answer)

    def why(self) -> list[Words]:
        rule = (
            "The outer fifth of a yes or a no makes it stronger, and the inner fifth weaker. "
            "Doubles bring a twist."
        )
        return [*self.words(), Words(Voice.DETAIL, rule)]


def ask(state: State, line: str) -> Deed:
    question, chance = _with_odds(line)
    if chance is None and (found := _OPEN.match(comparable(question))):
        table = "object" if _OF_A_THING.match(comparable(question)) else _IDEA_FOR.get(found[1])
        return partial(_suggest, state, question, table or "action")
    return partial(_consult, state, question, chance or EVEN)


def _with_odds(line: str) -> tuple[str, int | None]:
    """The odds may come first or last. Whatever looks like odds, and is not, is refused."""
    question, odds = line, list[str]()
    if (first := _ODDS_FIRST.fullmatch(question)) and not _OPENS_A_SENTENCE.match(question):
        question, odds = first[2], [first[1]]
    if last := _ODDS_LAST.fullmatch(question):
        question, odds = last[1].rstrip(), [*odds, last[2]]
    chances = {LIKELIHOODS.get(comparable(each)) or int(each.rstrip("% ")) for each in odds}
    if len(chances) > 1 or 0 in chances:
        raise Refused("Give the odds once, and from 1% to 99%.")
    if not odds and (stray := _stray_odds(plain(line))):
        raise Refused(
            f'If "{stray}" is the odds, begin with likely, unlikely, very likely, very unlikely, '
            "even or a chance such as 60%. If not, ask with a capital first and a ? last."
        )
    return question, min(chances, default=None)


def _stray_odds(line: str) -> str:
    if found := _STRAY_ODDS.search(line):
        return found[found.lastindex or 0].strip(" ,")
    word = line.partition(" ")[0]
    return word if word.islower() and nearest(word, ("likely", "unlikely"), 82) else ""


def _as_question(text: str) -> str:
    asked = sentence(text)
    return f"{asked[:-1]}?" if asked.endswith(".") and not text.endswith(".") else asked


def _suggest(state: State, question: str, table: str) -> Procedure[None]:
    state.events.append(Said(_as_question(question)))
    bring_up(state, question)
    yield from ideas.show(state, [ideas.table_called(state, table) or table])
    advise(state, f"Yes or no would not answer that, so this is idea {table}: read it as you will.")


def _consult(state: State, question: str, chance: int) -> Procedure[None]:
    [face] = yield from state.dice.roll(state.throw("oracle"), 1, 100, "for the oracle")
    state.events.append(Consulted(question, chance, face, bool(_EITHER.search(question))))
    bring_up(state, question)
    if face % TWIST_EVERY == 0:
        if ideas.is_own(state, twists := ideas.table_called(state, "twist") or "twist"):
            yield from ideas.show(state, [twists])
        elif not referee.has_material(state):
            yield from _twist(state)
        if referee.has_material(state):
            referee.propose(state, referee.TWIST)


def _twist(state: State) -> Procedure[None]:
    """Each roll is on the next dozen rows, since nobody owns a die with a side for every row."""
    rows, first = state.tables["twist"].rows, TWIST_DIE * state.count("twists")
    face = yield from roll(state, DiceSpec.read(f"1d{TWIST_DIE}"), "twist", "twist")
    state.add_one("twists")
    state.events.append(Ruled(rows[(first + face - 1) % len(rows)].text.source))
