"""What a report calls things: the names that a player sees, where JSON has ids."""

from functools import cached_property

from attrs import define

from rules.bargain import REFEREES_OFFER
from rules.names import capitalised, title
from rules.schema import ref
from solo.adventure.choices import Choice, Trial
from solo.adventure.lookup import shown_names
from solo.adventure.model import Adventure
from solo.graph.edges import trials
from solo.script.prose import label, laid_out, unmarked
from solo.script.text import Text
from solo.story.heroes import RANDOM_HERO


@define(eq=False, slots=False)
class Wording:
    adventure: Adventure

    def hero(self, hero: str) -> str:
        profile = self.adventure.heroes.get(hero)
        if profile is None:
            return "A random hero" if hero == RANDOM_HERO.id else hero
        twins = [each for each in self.adventure.heroes.values() if each.name == profile.name]
        return profile.name if len(twins) == 1 else f"{profile.name} ({hero})"

    def scene(self, name: str) -> str:
        scene = self.adventure.scenes.get(name)
        return _plain(scene.title if scene else None) or _spelled(name)

    def place(self, place: str) -> str:
        """A scene, or a choice with its scene. At the table, a check's place ends in its skill."""
        trial = self._trials.get(place)
        if isinstance(trial, Choice):
            text = _plain(trial.text).rstrip(".") or _spelled(trial.id)
            return f"{self.scene(trial.origin[2])}: {text}"
        scene, _, within = (trial.id, "", "") if trial else place.partition(".")
        return self.scene(scene) + (within and f": {_spelled(within)}")

    def option(self, option: str) -> str:
        """A cost is called by the option that pays it."""
        kind, _, name = option.partition(":")
        if not name:
            return _spelled(kind)
        return self._written.get(option) or f"{_spelled(kind)}: {self._things(name)}"

    def _things(self, name: str) -> str:
        return self._named.get(name) or title(name)

    @cached_property
    def _named(self) -> dict[str, str]:
        kinds = ref("item", "foe", "person", "clock", *self.adventure.ruleset.declares.extends)
        return shown_names(self.adventure, kinds)

    @cached_property
    def _trials(self) -> dict[str, Trial]:
        return {trial.place: trial for trial in trials(self.adventure)}

    @cached_property
    def _written(self) -> dict[str, str]:
        texts = {f"cost:{name}": cost.text for name, cost in self.adventure.costs.items()}
        for trial in self._trials.values():
            for kind, own in (("cost", trial.cost), ("prepared", trial.prepared)):
                for name, each in own.items():
                    texts.setdefault(f"{kind}:{name}", each.text)
        found = {option: _plain(text).rstrip(".") for option, text in texts.items()}
        return found | {REFEREES_OFFER: "The referee's own offer"}


def _plain(text: Text | None) -> str:
    """Nothing, for a text that is only known in play."""
    return label(unmarked(laid_out(text.source))) if text and "{" not in text.source else ""


def _spelled(name: str) -> str:
    return capitalised(name.replace("_", " "))
