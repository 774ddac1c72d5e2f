"""`roll("2d6+1")`: rolling the dice that a writer asks for, and showing the sum."""

from collections.abc import Iterable

from attrs import define, field, frozen

from rules.dice import FATE_FACES, Faces, Marks
from rules.events import Event, Voice, Words
from rules.names import fold, listed
from rules.prompts import Procedure
from rules.world import AnyWorld
from solo.script.notation import MOST_EXPLOSIONS, DiceSpec, Term


@frozen(eq=False)
class Fallen:
    """How the dice of one term fell. A die has several faces if it is a d66, or has exploded."""

    term: Term
    dice: tuple[Faces, ...]

    def worth(self, die: Faces) -> int:
        if self.term.marks is Marks.DIGITS:
            return int("".join(map(str, die)))
        return die[0] - 2 if self.term.marks is Marks.FATE else sum(die)

    def sorted_out(self) -> tuple[list[Faces], list[Faces]]:
        """The dice that are kept, in the order that they fell, and those that are dropped."""
        kept = list(self.dice)
        worst_first = sorted(kept, key=self.worth, reverse=self.term.keeps_lowest)
        dropped = worst_first[: self.term.count - self.term.keep]
        for die in dropped:
            kept.remove(die)
        return kept, dropped

    def total(self) -> int:
        return self.term.times * sum(map(self.worth, self.sorted_out()[0]))

    def shown(self, die: Faces) -> str:
        if self.term.marks is Marks.FATE:
            return f"[{FATE_FACES[die[0] - 1]}]"
        if self.term.marks is Marks.DIGITS:
            return str(self.worth(die))
        return "! + ".join(map(str, die))

    def arithmetic(self, *, alone: bool) -> str:
        """With its sign. Unless it is `alone`, brackets show which dice are this term's."""
        times, between = self.term.times, " " if self.term.marks is Marks.FATE else " + "
        text = between.join(map(self.shown, self.sorted_out()[0]))
        if " " in text and (times != 1 or not alone):
            text = f"({text})"
        return f"{'-' if times < 0 else '+'} {text}{f' × {abs(times)}' * (abs(times) != 1)}"


@define(eq=False)
class DiceRolled(Event):
    kind = "dice_rolled"
    dice: DiceSpec
    fallen: tuple[Fallen, ...]
    table: str = field(eq=False)
    shown: bool = field(default=True, eq=False)

    def in_story(self) -> bool:
        return self.shown

    def total(self) -> int:
        return (sum(each.total() for each in self.fallen) + self.dice.bonus) * self.dice.times

    def words(self) -> Iterable[Words]:
        text = f"Roll {self.dice}{self.table and ' for ' + self.table}: {self._arithmetic()}"
        dropped = [each.shown(die) for each in self.fallen for die in each.sorted_out()[1]]
        yield Words(Voice.ROLL, f"{text}, dropping {listed(dropped)}" if dropped else text)

    def why(self) -> list[Words]:
        reason = f"The story called for {self.dice}. It is not a check, so no other rule applies."
        reasons = dict.fromkeys([reason, *(r for term in self.dice.terms for r in _reading(term))])
        return [Words(Voice.DETAIL, " ".join(reasons)), *self.words()]

    def record(self) -> dict[str, object]:
        """A stopped game is replayed against this, so the form for simple dice cannot change."""
        dice: object = str(self.dice)
        if term := self.dice.simple:
            dice = {"count": term.count, "sides": term.sides, "bonus": self.dice.bonus}
        faces = [face for each in self.fallen for die in each.dice for face in die]
        return {"event": self.kind, "dice": dice, "faces": faces}

    def _arithmetic(self) -> str:
        bonus, times, total = self.dice.bonus, self.dice.times, str(self.total())
        parts = [each.arithmetic(alone=len(self.fallen) == 1) for each in self.fallen]
        parts += [f"{'-' if bonus < 0 else '+'} {abs(bonus)}"] if bonus else []
        text = " ".join(parts).removeprefix("+ ")
        text = f"-{text[2:]}" if text.startswith("- ") else text
        if times != 1:
            text = f"({text}) × {times}"
        return text if text == total else f"{text} = {total}"


def roll(
    world: AnyWorld, dice: DiceSpec, table: str = "", name: str = "", *, shown: bool = True
) -> Procedure[int]:
    fallen = []
    for term in dice.terms:
        throw = world.throw(f"{term.count * term.digits}d{term.sides}{table and ' ' + fold(table)}")
        fallen.append((yield from _throw(world, term, throw, f"for {name or 'the story'}")))
    world.events.append(rolled := DiceRolled(dice, tuple(fallen), name, shown))
    return rolled.total()


def _throw(world: AnyWorld, term: Term, throw: str, purpose: str) -> Procedure[Fallen]:
    sides, count = term.sides, term.count * term.digits
    faces = yield from world.dice.roll(throw, count, sides, purpose, marks=term.marks)
    dice = [faces[first : first + term.digits] for first in range(0, count, term.digits)]
    for again in range(MOST_EXPLOSIONS * term.explodes):
        if not (tops := [number for number, die in enumerate(dice) if die[-1] == sides]):
            break
        faces = yield from world.dice.roll(f"{throw}!{again}", len(tops), sides, f"more {purpose}")
        for number, face in zip(tops, faces, strict=True):
            dice[number] += (face,)
    return Fallen(term, tuple(dice))


def _reading(term: Term) -> Iterable[str]:
    if term.marks is Marks.DIGITS:
        yield "Each digit is a six-sided die."
    if term.marks is Marks.FATE:
        yield "A Fate die adds 1, takes away 1, or is blank."
    if term.explodes:
        yield "A die that shows its top face is rolled again and added."
    if term.keep < term.count:
        end = "lowest" if term.keeps_lowest else "highest"
        yield f"Of {term.count} dice, it keeps the {end} {term.keep}."
