"""Dice notation, as books and dice rollers write it: `2d6+1`, `4d6kh3`, `d66`, `(2d6+6)×5`."""

import re
from typing import NoReturn

from attrs import field, frozen

from rules.dice import Marks
from rules.schema import Code, Flaw
from rules.spelling import plain
from solo.script.limits import LARGEST_NUMBER, LONGEST_EXPRESSION, MOST_DICE, MOST_SIDES
from solo.script.scope import Flaws

MOST_EXPLOSIONS = 20  # of one die; even a d2 is stopped by this only once in two million rolls

_DIGIT_DICE = {"66": 2, "666": 3}  # how many six-sided dice each is
_SIGNS = re.compile(r"([+-]+)")
_BRACKETED = re.compile(r"(?:(?P<before>\d+)x)?\((?P<sum>[^()]*)\)(?:x(?P<after>\d+))?", re.ASCII)
_TERM = re.compile(
    r"""(?:(?P<before>\d+)x)?
    (?P<count>\d*) d (?P<sides>\d+|%|f) (?P<explodes>!{0,2})
    (?:(?P<choice>k[hl]?|d[hl]|d(?=\d)) (?P<chosen>\d*))?
    (?:x(?P<after>\d+))?""",
    re.ASCII | re.VERBOSE,
)


@frozen
class Term:
    """Like dice, of which the `keep` highest (or lowest) are summed and multiplied by `times`."""

    count: int
    sides: int
    marks: Marks = Marks.NUMBERS
    digits: int = 1  # the six-sided dice that make up one: 2 for a d66
    explodes: bool = False  # a top face is thrown again and added, before any die is dropped
    keep: int = field()
    keeps_lowest: bool = False
    times: int = 1  # negative for dice that are subtracted

    @keep.default
    def _all(self) -> int:
        return self.count

    @property
    def reach(self) -> int:
        """No die of these is worth more."""
        return int(str(self.sides) * self.digits) * (1 + MOST_EXPLOSIONS * self.explodes)

    def __str__(self) -> str:
        """Without its sign."""
        text = f"{self.count}d{self.marks.name_of(self.sides, self.digits)}{'!' * self.explodes}"
        if self.keep < self.count:
            text += f"k{'l' if self.keeps_lowest else 'h'}{self.keep}"
        return text if abs(self.times) == 1 else f"{text}×{abs(self.times)}"


@frozen
class DiceSpec:
    """The sum of the terms and the bonus, multiplied by `times`."""

    terms: tuple[Term, ...]
    bonus: int = 0
    times: int = 1

    @staticmethod
    def read(text: str) -> "DiceSpec":
        """Raises Flaws."""
        spec = _read(text)
        dice = sum(term.count * term.digits for term in spec.terms)
        if dice > MOST_DICE or any(term.sides > MOST_SIDES for term in spec.terms):
            _too_large(f"A roll takes at most {MOST_DICE} dice of {MOST_SIDES:,} sides.")
        reach = sum(term.keep * term.reach * abs(term.times) for term in spec.terms)
        if (reach + abs(spec.bonus)) * spec.times > LARGEST_NUMBER:
            _too_large("A roll can come to at most 10^15.")
        return spec

    @property
    def simple(self) -> Term | None:
        """The only term, if these are just like dice and a bonus."""
        first = self.terms[0]
        return first if self == DiceSpec((Term(first.count, first.sides),), self.bonus) else None

    def __str__(self) -> str:
        text = "".join(f"{'-' if term.times < 0 else '+'}{term}" for term in self.terms)
        text = text.removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")
        return text if self.times == 1 else f"({text})×{self.times}"


def _read(text: str) -> DiceSpec:
    spaced = plain(text).lower().replace("*", "x")
    rest, times = spaced.replace(" ", ""), 1
    if len(rest) > LONGEST_EXPRESSION:
        _too_large(f"Dice are written in at most {LONGEST_EXPRESSION:,} characters.")
    if bracketed := _BRACKETED.fullmatch(rest):
        rest, times = bracketed["sum"], _multiplier(bracketed)
    pieces = _SIGNS.split(rest if rest.startswith(("+", "-")) else f"+{rest}")
    terms, bonus = [], 0
    for signs, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        sign = -1 if signs.count("-") % 2 else 1
        if match := _TERM.fullmatch(piece):
            terms.append(_term(text, match, sign))
        elif piece.isascii() and piece.isdecimal():
            bonus += sign * int(piece)
        else:
            _not_dice(text)
    if not terms or not times:
        _not_dice(text)
    spec = DiceSpec(tuple(terms), bonus, times)
    if not spec.simple and re.search(r"\d \d", spaced):  # or `4d6 1d2` would be d61s, less two
        _not_dice(text, "Put + or - between its parts.")
    return spec


def _term(text: str, match: re.Match[str], sign: int) -> Term:
    count, written, explodes = int(match["count"] or 1), match["sides"], bool(match["explodes"])
    if written == "f":
        sides, marks = 3, Marks.FATE
    elif written in _DIGIT_DICE:
        sides, marks = 6, Marks.DIGITS
    else:
        sides, marks = 100 if written == "%" else int(written), Marks.NUMBERS
    if not (count and sides and _multiplier(match)):
        _not_dice(text)
    if explodes and (marks is not Marks.NUMBERS or sides == 1):
        _not_dice(text, f"A d{written.upper()} cannot explode.")

    choice, chosen = match["choice"] or "", int(match["chosen"] or 1)
    keep = count if not choice else chosen if choice.startswith("k") else count - chosen
    if not 0 < keep <= count:
        _not_dice(text, f"It would keep {max(keep, 0)} of {count}. Write it like 4d6kh3 or 4d6dl1.")
    lowest = keep < count and choice in ("kl", "dh")
    digits, times = _DIGIT_DICE.get(written, 1), sign * _multiplier(match)
    return Term(count, sides, marks, digits, explodes, keep, lowest, times)


def _multiplier(match: re.Match[str]) -> int:
    return int(match["before"] or 1) * int(match["after"] or 1)


def _not_dice(text: str, advice: str = "") -> NoReturn:
    advice = advice or "Write them like 2d6+1, 1d8+1d4, 4d6kh3, 3d6*10, 1d6!, d%, d66 or 4dF."
    raise Flaws(Flaw(Code.SYNTAX, f'"{text}" is not dice. {advice}'))


def _too_large(message: str) -> NoReturn:
    raise Flaws(Flaw(Code.TOO_LARGE, message))
