"""The explorer, which looks for what no game has reached."""

from collections import defaultdict

from rules.prompts import CHOICE, Option, Prompt
from solo.adventure.model import Adventure
from solo.adventure.reach import distances, graph_of, reversed_graph
from solo.adventure.rounds import choices_in
from solo.adventure.scenes import shared_menus
from solo.graph.edges import Junction, Kind, edges_of, is_scene, successors
from solo.playtest.bots.simple import Chance, on_advice, random_bot, to_weigh
from solo.story.menu import choice_of
from solo.story.state import State


class Chart:
    """What the explorer knows of an adventure before it plays."""

    def __init__(self, adventure: Adventure) -> None:
        menus = shared_menus(adventure.scenes)
        self.places: dict[str, set[str]] = defaultdict(set)  # by node
        for name, scene in adventure.scenes.items():
            self.places[name].add(scene.place)
            menu = Junction.MENU + name if name in menus else name
            self.places[menu].update(choice.place for choice in choices_in(scene))
        edges = [edge for edge in edges_of(adventure) if edge.kind is not Kind.STAKE]
        self.back = reversed_graph(successors(edges))
        self.targets = graph_of(
            (choice.place, edge.target)
            for edge in edges
            for choice in filter(None, [edge.choice, *edge.within])
        )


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

        return min(to_weigh(prompt, chance), key=staleness).id
