"""Every way that one move can go, from a choice to the next: each answer, roll and draw."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement, pairwise, product
from math import comb
from random import Random
from typing import NamedTuple, TypeAlias

from attrs import Factory, define, frozen

from rules.dice import Dice, Faces, Marks
from rules.prompts import CHOICE, ENDED, HERO, Procedure, Prompt
from rules.spelling import comparable
from solo.adventure.functions import HERO_NAME
from solo.authoring.deep.facts import VISITS, Fact, Kind
from solo.authoring.deep.outline import Outline
from solo.authoring.deep.relevance import Relevance, Scale
from solo.story.errors import StoryError
from solo.story.heroes import CUSTOM_HERO
from solo.story.menu import choice_of
from solo.story.state import State, new_state
from solo.story.story import Story

MOST_FALLS = 20_000  # of one throw of dice; a larger one is sampled
MOST_WAYS = 40_000  # of one move; at that, it counts as sampled
MOST_FORKS = 60  # in one way, since dice that explode have no end
MOST_ANSWERS = 5000  # in one way; no fight is so long
SAMPLES = 100  # of whatever is sampled
MOST_SAMPLED = 2000  # ways of a move that cannot be tried in full

FIGHTS, DICE, TEXT, HEROES = "fights", "large rolls", "typed answers", "heroes made in play"

Share: TypeAlias = tuple[range, int]  # of a draw: the numbers that would do, and out of how many


class Trace(NamedTuple):
    """All that decided one way."""

    answers: tuple[str, ...]
    rolls: tuple[int, ...]
    draws: tuple[Share, ...]


@frozen(eq=False)
class Way:
    trace: Trace
    state: State
    error: StoryError | None


class Mover:
    """Makes a search's moves, and holds what they share. With a `seed`, draws are left to it."""

    def __init__(self, outline: Outline, relevance: Relevance, seed: int | None) -> None:
        self.adventure, self.relevance, self.seed = outline.adventure, relevance, seed
        self.chance = Random(0)
        self.text_matters = VISITS in relevance.scales
        marks = {number for scale in relevance.scales.values() for number in scale.numbers}
        self.marks = sorted(marks)
        parts = [part for node in outline.nodes.values() for part in node.all()]
        self.odds_may_fail = any(part.risks and part.trial and part.trial.rolls for part in parts)

    def moves(self, state: State | None) -> list["Move"]:
        """From a state at a choice, or from the start."""
        adventure = self.adventure
        if state is None:
            answers = [*adventure.heroes, *[CUSTOM_HERO.id] * adventure.header.custom_heroes]
            answers = [adventure.brought_hero] if adventure.brought_hero else answers
        else:
            options = Story(state.fork(state.dice)).prompt.options
            answers = [option.id for option in options if not option.locked]
            if self.relevance.ahead(state).sheet:  # which is all that a command can change
                commands = adventure.ruleset.commands.items()
                answers += [f"/{name}" for name, each in commands if not each.refusal(state)]
        return [Move(self, state, answer) for answer in answers]

    def is_drawn(self, throw: str) -> bool:
        """Whether a pick can change what happens, and not only what is said or suggested."""
        return throw.startswith("draw ") or (self.text_matters and throw.startswith("text:"))


def show_odds(story: Story) -> None:
    """As every face does at a prompt. It is a fault if they cannot be worked out."""
    prompt = story.prompt
    with story.faults():
        for option in prompt.options:
            if prompt.preview and not option.locked:
                prompt.preview(option.id)


@define(eq=False)
class _Fork:
    """A point at which a move can go several ways."""

    size: int = 0
    done: set[int] = Factory(set)
    onward: dict[int, "_Fork"] = Factory(dict)
    samples: int = 0


@define(eq=False)
class Move:
    """One answer to one state. Its ways come in a random order, and each only once."""

    mover: Mover
    state: State | None
    answer: str
    finished: bool = False
    sampled: str = ""  # what kept it from being tried in full
    tried: int = 0
    _first: _Fork = Factory(_Fork)

    def next_way(self) -> Way | None:
        """None for one that only comes back to where it has been."""
        run = _Run(self.mover, self._first)
        way = run.play(self.state, self.answer)
        self.tried += 1
        self.sampled = self.sampled or run.sampled
        self.finished = run.close()
        if not self.finished and self.tried >= (MOST_SAMPLED if self.sampled else MOST_WAYS):
            self.finished, self.sampled = True, self.sampled or DICE
        return way


class _Run(Dice):
    """Dice, and a player, who go a way that has not been tried."""

    def __init__(self, mover: Mover, first: _Fork) -> None:
        super().__init__(mover.seed or 0)
        self.sampled = ""
        self._mover, self._chance, self._fork = mover, mover.chance, first
        self._path: list[tuple[_Fork, int]] = []
        self._answers: list[str] = []
        self._rolls: list[int] = []
        self._draws: dict[str, Share] = {}
        self._luck: dict[str, float] = {}
        self._pointed = self._chance.random() < 0.3  # whether to try the telling faces first

    def play(self, start: State | None, answer: str) -> Way | None:
        adventure = self._mover.adventure
        state = self._state = start.fork(self) if start else new_state(adventure, self)
        error = None
        try:
            story = Story(state, adventure.brought_hero)
            if start or story.prompt.kind == HERO:
                self._answer(story, answer)
            if start and answer[0] != "/" and (asked := choice_of(start, answer).ask):
                self._answer(story, self._typed(asked.var))
            if not self._go_on(story):
                return None
        except StoryError as fault:
            error = fault
        trace = Trace(tuple(self._answers), tuple(self._rolls), tuple(self._draws.values()))
        return Way(trace, state, error)

    def close(self) -> bool:
        """Cross this way off, and say whether it was the last."""
        self._fork.samples += 1
        if self.sampled and self._fork.samples < SAMPLES and len(self._path) < MOST_FORKS:
            return False
        for fork, taken in reversed(self._path):
            fork.done.add(taken)
            del fork.onward[taken]
            if len(fork.done) < fork.size:
                return False
        return True

    def roll(
        self,
        throw: str,
        count: int,
        sides: int,
        purpose: str,
        first: int = 0,
        marks: Marks = Marks.NUMBERS,
    ) -> Procedure[Faces]:
        yield from ()
        falls = _falls(count, sides, marks is Marks.DIGITS)
        if self._state.field or not falls:
            self._sample(FIGHTS if self._state.field else DICE)
        if self.sampled:
            faces = self._any_faces(count, sides, purpose)
        elif self._pointed:
            likely = self._telling_face(sides) - 1 if count == 1 else self._chance.choice((0, -1))
            faces = falls[self._choose(len(falls), likely)]
        else:
            faces = falls[self._choose(len(falls))]
        self._rolls += faces
        return faces

    def pick(self, throw: str, count: int, shares: Sequence[int] = ()) -> int:
        if not self._mover.is_drawn(throw):
            return 0 if self._state.begun else self._chance.randrange(count)
        if self._mover.seed is not None:
            number = super().pick(throw, count)
            self._draws[throw] = range(number, number + 1), count
        elif throw not in self._draws:
            runs = list(pairwise([0, *accumulate(filter(None, shares or [1] * count))]))
            self._draws[throw] = range(*runs[self._choose(len(runs))]), count
        return self._draws[throw][0].start

    def _answer(self, story: Story, answer: str) -> None:
        self._answers.append(answer)
        story.answer(answer)
        if self._mover.odds_may_fail:
            show_odds(story)

    def _go_on(self, story: Story) -> bool:
        """Answer until the next choice or the ending."""
        state, met = story.state, set[Hashable]()
        while (prompt := story.prompt).kind not in (CHOICE, ENDED):
            if state.field or not state.begun:
                self._sample(FIGHTS if state.begun else HEROES)
            options = tuple([option.id for option in prompt.options if not option.locked])
            # As when an offer is withdrawn: the same question, and nothing has happened since.
            here = prompt.kind, options, len(state.events), len(self._rolls)
            if (here in met and not self.sampled) or len(self._answers) > MOST_ANSWERS:
                return False
            met.add(here)
            self._answer(story, self._reply(prompt, options))
        return True

    def _reply(self, prompt: Prompt, options: Sequence[str]) -> str:
        advice = prompt.advised
        if not options:  # the rules keep a player's own words, and never read them
            return advice or "something"
        if not self._state.begun:
            return advice or options[0]
        if prompt.unlisted and self.sampled and self._chance.random() < 0.6:
            return prompt.unlisted
        return options[self._choose(len(options))]

    def _typed(self, variable: str) -> str:
        """Each text that the variable is compared with, and one that is none of them."""
        scales = self._mover.relevance.scales
        scale = scales.get(Fact(Kind.VARIABLE, variable), Scale())
        texts = list(scale.texts.values())
        conditions = self._mover.adventure.manuscript.conditions if variable == HERO_NAME else ()
        if scale.exact or any(HERO_NAME in source.lower() for source, *_ in conditions):
            self._sample(TEXT)
            texts = [text for each in scales.values() for text in each.texts.values()]
            texts += [value for value in self._state.vars.values() if isinstance(value, str)]
        other = "something"
        while other in map(comparable, texts):
            other += " else"
        texts = [other, *(text.strip() for text in texts if text.strip()[:1] not in ("", "/"))]
        return texts[self._choose(len(texts))]

    def _choose(self, size: int, likely: int | None = None) -> int:
        if size == 1:
            return 0
        if len(self._path) == MOST_FORKS:
            self._sample(DICE)
        taken = int(self._chance.random() * size) if likely is None else likely % size
        if self.sampled:
            return taken
        fork = self._fork
        fork.size = size
        while taken in fork.done:
            taken = (taken + 1) % size
        self._path.append((fork, taken))
        self._fork = fork.onward.get(taken) or fork.onward.setdefault(taken, _Fork())
        return taken

    def _sample(self, what: str) -> None:
        self.sampled = self.sampled or what

    def _any_faces(self, count: int, sides: int, purpose: str) -> Faces:
        """Some rollers have a run of luck, good or bad, so that even a hopeless fight is won."""
        chance = self._chance.random
        luck = self._luck.setdefault(purpose, chance())
        if count == 1 and sides > MOST_FALLS and luck < 0.8:
            return (self._telling_face(sides),)
        if luck < 0.4 and chance() < 0.7:
            return (1 if luck < 0.2 else max(1, sides - (chance() < 0.5)),) * count
        return tuple([int(chance() * sides) + 1 for _ in range(count)])

    def _telling_face(self, sides: int) -> int:
        """One at an end of the die, or beside a number that a condition names."""
        face = self._chance.choice([1, sides, *self._mover.marks])
        return min(sides, max(1, face + self._chance.choice((-1, 0, 0, 0, 0, 1))))


@lru_cache(maxsize=64)
def _falls(count: int, sides: int, ordered: bool) -> Sequence[Faces]:
    """Each way that the dice can fall, or none if there are too many."""
    if (sides**count if ordered else comb(sides + count - 1, count)) > MOST_FALLS:
        return ()
    faces = range(1, sides + 1)
    falls: Iterator[Faces] = combinations_with_replacement(faces, count)
    return tuple(product(faces, repeat=count) if ordered else falls)
