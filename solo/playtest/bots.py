"""The bots. Each answers a prompt, given a source of chance that belongs to the one game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import floor
from typing import Protocol, TypeAlias

from attrs import Factory, define

from rules.prompts import CHOICE, Option, Prompt
from solo.adventure.model import Adventure
from solo.adventure.reach import distances, graph_of, reversed_graph
from solo.adventure.scenes import shared_menus
from solo.graph.edges import Junction, Kind, edges_of, is_scene, successors
from solo.story.menu import choice_of
from solo.story.state import State

Chance: TypeAlias = Callable[[], float]

SOME_WORDS = "Robin"  # for whatever a bot is asked
MOST_WEIGHED = 40  # options of one prompt, or a long game in a large hub would cost its square


class Bot(Protocol):
    def __call__(self, prompt: Prompt, state: State, chance: Chance, /) -> str: ...


def random_bot(prompt: Prompt, _state: State, chance: Chance) -> str:
    options = prompt.options
    if not options:
        return prompt.default or SOME_WORDS
    while (option := options[floor(chance() * len(options))]).locked:
        pass
    return option.id


def on_advice(prompt: Prompt, state: State, chance: Chance) -> str:
    """What the rules themselves call sensible."""
    return prompt.advice or prompt.default or random_bot(prompt, state, chance)


def _to_weigh(prompt: Prompt, chance: Chance) -> list[Option]:
    """The options that are open or, of very many, some that catch the eye."""
    options = prompt.options
    if len(options) > MOST_WEIGHED:
        options = [options[floor(chance() * len(options))] for _ in range(MOST_WEIGHED)]
    return [o for o in options if not o.locked] or [o for o in prompt.options if not o.locked]


@define(eq=False)
class Lessons:
    """What practice has shown: the total score of the games in which each choice was taken."""

    score: defaultdict[str, float] = Factory(lambda: defaultdict(float))
    games: Counter[str] = Factory(Counter)

    def learn(self, places: Sequence[str], score: float) -> None:
        """Scores are told against the average so far, since play improves as practice goes on."""
        surprise = score - self.score[""] / max(1, self.games[""])
        for place in places:
            self.score[place] += surprise
        self.score[""] += score
        self.games.update([*places, ""])

    def worth(self, place: str) -> float:
        return self.score.get(place, 0) / (self.games[place] + 3)


@define(eq=False)
class Careful:
    """Takes what practice and the odds favour, and spends and bargains as the rules advise."""

    lessons: Lessons
    whim: float = 0.04  # the most that chance adds to a choice's worth

    def __call__(self, prompt: Prompt, state: State, chance: Chance, /) -> str:
        if prompt.kind != CHOICE:
            return on_advice(prompt, state, chance)

        def worth(option: Option) -> float:
            choice = choice_of(state, option.id)
            preview = prompt.preview(option.id) if choice.check and prompt.preview else None
            odds = 0.2 * (preview.odds - 0.6) if preview and preview.odds is not None else 0
            drive = 0.03 * (choice.plays in state.hero.drives)
            boredom = 0.1 * state.count(choice.place)
            return self.lessons.worth(choice.place) + odds + drive - boredom + self.whim * chance()

        return max(_to_weigh(prompt, chance), key=worth).id


class Chart:
    """What the explorer knows of an adventure before it plays."""

    def __init__(self, adventure: Adventure) -> None:
        menus = shared_menus(adventure.scenes)
        self.places: dict[str, set[str]] = defaultdict(set)  # by node
        for name, scene in adventure.scenes.items():
            self.places[name].add(scene.place)
            menu = Junction.MENU + name if name in menus else name
            self.places[menu].update(choice.place for choice in scene.choice.values())
        edges = [edge for edge in edges_of(adventure) if edge.kind is not Kind.STAKE]
        self.back = reversed_graph(successors(edges))
        self.targets = graph_of((edge.choice.place, edge.target) for edge in edges if edge.choice)


class Explorer:
    """Takes a choice that no game has taken, or else heads for a scene with something new."""

    WHIM = 0.3  # how often it tries anything at all, which is how it meets conditions

    def __init__(self, chart: Chart, seen: set[str]) -> None:
        self._places, self._back, self._targets = chart.places, chart.back, chart.targets
        self._seen = set(seen)
        self._far: dict[str, int] = {}

    def before_game(self, chance: Chance) -> None:
        """Aim at a part of what is unseen, so that one hard place does not take up every game."""
        new = [name for name, places in self._places.items() if not self._seen >= places]
        aim = [new[int(chance() * len(new))] for _ in range(1 + len(new) // 4)] if new else []
        aim += [node for name in set(aim) for node in self._back[name] if not is_scene(node)]
        self._far = distances(self._back, aim)

    def after_game(self, state: State) -> None:
        self._seen.update(state.counts)

    def __call__(self, prompt: Prompt, state: State, chance: Chance, /) -> str:
        if chance() < self.WHIM:
            return random_bot(prompt, state, chance)
        if prompt.kind != CHOICE:
            return on_advice(prompt, state, chance)

        def staleness(option: Option) -> tuple[bool, int, bool, float]:
            place = choice_of(state, option.id).place
            leads = any(target in self._far for target in self._targets[place] or [state.scene.id])
            times = state.count(place)
            near = min((self._far.get(target, 0) for target in self._targets[place]), default=0)
            return place in self._seen or times > 0, times, not leads, chance() + (near > 0) / 2

        return min(_to_weigh(prompt, chance), key=staleness).id
