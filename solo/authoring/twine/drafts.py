"""A scene while it is being made, before its texts and conditions are spelled out."""

from attrs import Factory, define, frozen

from solo.authoring.twine.effects import Effects
from solo.authoring.twine.formulas import Formula
from solo.authoring.twine.nodes import Lost, Words
from solo.authoring.twine.prose import Piece


@define(eq=False)
class Jump:
    test: Formula
    scene: str
    do: list[str] = Factory(list)


@define(eq=False)
class Outcome:
    """What entering a scene, or taking a choice, does."""

    effects: Effects
    pieces: list[Piece] = Factory(list)
    jumps: list[Jump] = Factory(list)
    notes: list[Lost] = Factory(list)
    leaves: bool = False  # whatever the conditions


@define(eq=False)
class Offer:
    """A choice."""

    label: list[Piece]
    test: Formula
    outcome: Outcome
    ask: str = ""
    is_once: bool = False  # in each visit
    flag: str = ""  # a variable that is true from when it is taken until the scene is entered anew

    @property
    def words(self) -> str:
        return "".join(piece.text for piece in self.label if isinstance(piece, Words))


@frozen
class Image:
    file: str
    alt: str


@define(eq=False)
class Draft:
    id: str
    passage: str  # its name, if the scene was one
    outcome: Outcome
    heading: str = ""  # a comment
    offers: list[Offer] = Factory(list)
    image: Image | None = None
    may_run_out: bool = False  # of choices, which ends the story

    @property
    def outcomes(self) -> list[Outcome]:
        return [self.outcome, *(offer.outcome for offer in self.offers)]

    @property
    def is_ending(self) -> bool:
        return not self.offers and not self.outcome.jumps
