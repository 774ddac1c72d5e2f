"""A fight in a paragraph: who struck first, what became of each, and how the hero came out."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from attrs import Factory, define

from rules.fight import HERO
from rules.fight_events import Beat, Course, Out, Party
from rules.fight_terms import FightEnd
from rules.names import capitalised, does, listed, sentence
from solo.script.numerals import in_words
from solo.script.plurals import company, many_of, without_article

LONG_FIGHT = 5  # rounds
BADLY = 50  # percent hurt
MOST_COLOUR = 3  # blows that are told only for the sake of the writer's lines

_FIRST = ("land the first blow", "score the first hit", "draw first blood")
_ANSWER = ("hit back", "answer in kind", "strike back")
_AGAIN = ("get through to {}", "catch {}", "land a blow on {}")
_FELLS = {
    1: ("fell {} with a single blow", "knock {} down at once"),
    2: ("put {} down with a second blow", "bring {} down"),
    3: ("wear {} down, blow by blow", "finish {} at last", "bring {} down in the end"),
}
_BESTS = ("get the better of {}", "prove too much for {}", "keep after {}")
_CAUSES = ("have had enough, and", "have no stomach for more, and", "have no fight left, and")
_GIVES_UP = {Out.YIELDED: "give in", Out.FLED: "run"}
_WINS = (  # unhurt, hurt, and badly hurt
    ("You come through it without a scratch.", "You win without being touched."),
    ("The fight is yours, though it has left its mark.", "You have won, but not unhurt."),
    ("You have won, but it was a near thing.", "The fight is yours, and you can barely stand."),
)
_ESCAPES = ("You get clear, unhurt.", "You get away, hurt.", "You barely get away.")


def opening(course: Course, verb: str) -> str:
    foes = company(each.name for each in course.parties if not each.friendly)
    allies = company(each.name for each in course.parties if each.friendly and each.id != HERO)
    return f"You {verb} {foes}" + (f", with {allies} beside you." if allies else ".")


def paragraph(course: Course, end: FightEnd, rounds: int, said: Mapping[int, list[str]]) -> str:
    """`said` is whatever else was told, by how many beats came before it."""
    beats, told, done = _in_order(course.beats), list[str](), 0
    teller = _Teller({each.id: each for each in course.parties}, len(beats) + rounds)
    teller.hurt[HERO] = course.hurt
    last_leaving = max((n for n, beat in enumerate(beats) if beat.out), default=-1)

    def manner(number: int) -> object:
        return teller.manner(beats[number]), sum(at <= number for at in said)

    for _, numbers in groupby(range(len(beats)), manner):
        run = [beats[number] for number in numbers]
        told += said.get(done, ())
        done += len(run)
        if run[0].out is None:
            after = beats[done : done + 1]
            is_felling = any((each.to, each.out) == (run[-1].to, Out.DOWN) for each in after)
            told += teller.blows(run, is_felling=is_felling)
            continue
        if done > last_leaving and rounds >= LONG_FIGHT:
            told.append(teller.one_of(("The fight drags on.", "It goes on for a long time.")))
        told += teller.leaving(run)
    told += [line for at, lines in said.items() if at >= done for line in lines]
    theirs = {line for lines in (*said.values(), *(b.lines for b in beats)) for line in lines}
    groups = {f"the {many_of(each.name)} " for each in course.parties}
    told = [*_with_they(_run_together(told, teller.strikers, theirs), groups)]
    harm = teller.hurt[HERO]
    state = 0 if harm <= course.hurt else 1 + (harm >= BADLY)
    if end is FightEnd.VICTORY:
        told.append(teller.one_of(_WINS[state]))
    elif end is FightEnd.FLED:
        told.append(_ESCAPES[state])
    elif HERO not in teller.out:
        told.append("You are beaten.")
    return " ".join(told)


def _run_together(
    told: Sequence[str], subjects: Collection[str], theirs: Collection[str]
) -> list[str]:
    """Two sentences of ours that begin alike make one, if the first is short."""
    joined: list[str] = []
    for last, line in pairwise(["", *told]):
        same = [name for name in subjects if last.startswith(name) and line.startswith(name)]
        if same and not (last in theirs or line in theirs or re.search(", (?!on )", joined[-1])):
            you = "you " * (same[0] == "You ")  # so that the verb can be told of "she"
            joined[-1] = f"{last[:-1]}, then {you}{line.removeprefix(same[0])}"
        else:
            joined.append(line)
    return joined


def _with_they(told: Sequence[str], groups: Collection[str]) -> Iterator[str]:
    """A group that the last sentence was about need not be named again."""
    for last, line in pairwise(["", *told]):
        same = (
            name for name in groups if last.startswith(capitalised(name)) or f"but {name}" in last
        )
        name = capitalised(next(same, "they "))
        yield f"They {line.removeprefix(name)}" if line.startswith(name) else line


def _in_order(beats: Sequence[Beat]) -> list[Beat]:
    """A fall is recorded before the blow that caused it."""
    ordered: list[Beat] = []
    for beat in beats:
        is_cause = any((last.to, last.out) == (beat.to, Out.DOWN) for last in ordered[-1:])
        ordered.insert(len(ordered) - is_cause, beat)
    return ordered


@define(eq=False)
class _Teller:
    parties: Mapping[str, Party]
    turn: int  # among the ways to say a thing
    hurt: Counter[str] = Factory(Counter)
    taken: Counter[str] = Factory(Counter)  # blows
    last_by: dict[str, str] = Factory(dict)
    sides: set[bool] = Factory(set)  # that have landed a blow
    out: set[str] = Factory(set)
    strikers: set[str] = Factory(set)  # as they begin a sentence
    colour: int = 0
    fell: str = ""  # the last to be felled by a blow

    def one_of(self, ways: Sequence[str]) -> str:
        self.turn += 1
        return ways[self.turn % len(ways)]

    def manner(self, beat: Beat) -> object:
        """Beats that are alike in this are told together."""
        is_alone = beat.out is Out.DOWN or beat.lines or beat.to == HERO
        return beat.out and (beat if is_alone else (beat.out, self.parties[beat.to].friendly))

    def blows(self, run: Sequence[Beat], *, is_felling: bool) -> list[str]:
        """Two that follow each other make one sentence."""
        told: list[str] = []
        open_to: Party | None = None  # who struck in a sentence that can go on
        for number, beat in enumerate(run, 1):
            before, self.hurt[beat.to] = self.hurt[beat.to], beat.hurt
            self.taken[beat.to] += 1
            self.last_by[beat.to] = beat.by
            if not beat.by or (beat.hurt <= before and not beat.lines):
                continue
            by = self.parties[beat.by]
            deed = "" if is_felling and number == len(run) else self._deed(beat, before)
            self.sides.add(by.friendly)
            if not deed:
                continue
            if open_to and open_to.name != by.name:
                joint = "and" if open_to.friendly is by.friendly else "but"
                told[-1] = f"{told[-1][:-1]}, {joint} {self._strikes(beat.by, deed)}."
            else:
                told.append(sentence(self._strikes(beat.by, deed)))
            told += beat.lines
            open_to = None if open_to or beat.lines else by
        self.fell = run[-1].to if is_felling else ""
        return told

    def leaving(self, run: Sequence[Beat]) -> Iterator[str]:
        who, how, lines = run[0].to, run[0].out, run[0].lines
        by = self.last_by.get(who)
        if lines:
            if by and self.fell == who:
                yield sentence(
                    self._strikes(by, self.one_of(_AGAIN).format(self._name(who) or "you"))
                )
            yield from lines
        elif how is Out.DOWN and by:
            deed = self.one_of(_FELLS[min(self.taken[who], len(_FELLS))])
            yield sentence(self._strikes(by, deed.format(self._name(who) or "you")))
        elif how is Out.DOWN or how is None:
            yield sentence(
                does(self._name(who), self.one_of(("go down", "fall", "are brought down")))
            )
        elif who == HERO and how is Out.YIELDED:
            yield f"{'Badly hurt' if self.hurt[HERO] >= BADLY else 'In the end'}, you surrender."
        elif who != HERO:
            yield self._giving_up([beat.to for beat in run], _GIVES_UP[how])
        self.out.update(beat.to for beat in run)

    def _deed(self, beat: Beat, before: int) -> str:
        """Only a blow that changes the story is told."""
        side = self.parties[beat.by].friendly
        is_plain = len({each.name for each in self.parties.values() if each.friendly != side}) == 1
        if not self.sides:
            is_plain |= beat.to == HERO
            deed = self.one_of(_FIRST) if is_plain else "land the first blow, on {}"
        elif beat.to == HERO and before < BADLY <= beat.hurt:
            deed = "hurt {} badly"
        elif side not in self.sides:
            deed = self.one_of(_ANSWER) if is_plain else "hit back at {}"
        elif beat.lines and self.colour < MOST_COLOUR:
            self.colour += 1
            deed = self.one_of(_AGAIN)
        else:
            return ""
        return deed.format(self._name(beat.to) or "you")

    def _strikes(self, who: str, deed: str) -> str:
        """Those who are alike strike as one, for it does not matter which it was."""
        is_group = len(set(self._alike(who)) - self.out) > 1
        name = f"the {many_of(self.parties[who].name)}" if is_group else self._name(who)
        self.strikers.add(f"{capitalised(name or 'you')} ")
        return f"{name} {deed}" if is_group else does(name, deed)

    def _giving_up(self, ids: Sequence[str], deed: str) -> str:
        if not ids[1:]:
            name, blows = self._name(ids[0]), self.taken[ids[0]]
            if blows > 1 and (by := self.last_by[ids[0]]) and by not in self.out:
                bested = self._strikes(by, self.one_of(_BESTS).format(name))
                return sentence(f"{bested}, {does('who', deed)}")
            cause = self.one_of(_CAUSES) if blows else "lose heart and"
            return sentence(does(name, f"{cause} {does('it', deed)[3:]}"))
        kinds: dict[str, list[str]] = {}
        for each in ids:
            kinds.setdefault(self.parties[each].name, []).append(each)
        names = listed([self._several(kind, own) for kind, own in kinds.items()])
        ways = (f"That is enough for {names}, who {deed}", f"{names} lose heart and {deed}")
        return sentence(self.one_of(ways))

    def _alike(self, who: str) -> list[str]:
        return [each.id for each in self.parties.values() if each.name == self.parties[who].name]

    def _several(self, kind: str, ids: Sequence[str]) -> str:
        alike = self._alike(ids[0])
        if not ids[1:]:
            return self._name(ids[0])
        if len(ids) == len(alike):
            return f"{'both' if len(ids) == 2 else f'all {in_words(len(ids))}'} {many_of(kind)}"
        is_the_rest = self.out.union(ids).issuperset(alike)
        return f"{'the other' if is_the_rest else f'{in_words(len(ids))} of the'} {many_of(kind)}"

    def _name(self, who: str) -> str:
        """Empty for the hero. The opening has given each name in full."""
        kind, alike = self.parties[who].name, self._alike(who)
        if not alike[1:]:
            return self._short(kind)
        if self.out.union([who]).issuperset(alike):
            return f"the {'last' if alike[2:] else 'other'} {without_article(kind)}"
        is_first = self.out.isdisjoint(alike)
        return f"one of the {many_of(kind)}" if is_first else f"another {without_article(kind)}"

    def _short(self, name: str) -> str:
        *rest, last = name.split() or [""]
        is_proper = all(word[0].isupper() for word in name.split()) and rest[:1] != ["The"]
        is_shared = sum(each.name.endswith(last) for each in self.parties.values()) > 1
        return last if is_proper and not is_shared and "'s " not in name else name
