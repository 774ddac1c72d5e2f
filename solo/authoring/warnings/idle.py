"""Warnings of choices, and of actions in a fight, that do nothing."""

from collections.abc import Iterator

from rules.schema import Code, Flaw
from solo.adventure.choices import Action, Choice, Outcome
from solo.adventure.model import Adventure
from solo.adventure.scenes import shared_menus
from solo.graph.edges import trials


def idle_choices(adventure: Adventure) -> Iterator[Flaw]:
    menus = shared_menus(adventure.scenes)
    led_on = menus if any(each.next and each.include for each in adventure.scenes.values()) else ()
    for name, scene in adventure.scenes.items():
        for choice in filter(does_nothing, () if scene.next else scene.choice.values()):
            counted = ("choice", choice.name) in adventure.named
            makes_way = (choice.once or choice.rolls) and (scene.else_ or name in menus)
            if not (counted or makes_way or _switched_off(adventure, choice) or name in led_on):
                message = (
                    f'The choice "{name}.{choice.id}" leads nowhere, says nothing and changes '
                    'nothing. Add goto = "some_scene", or say = "…" to stay here.'
                )
                yield Flaw(Code.IDLE_CHOICE, message, choice.origin)


def idle_actions(adventure: Adventure) -> Iterator[Flaw]:
    """A fight's own actions that do nothing, or that put out someone who is not in it."""
    for trial in trials(adventure):
        if not trial.fight:
            continue
        present = {each.who for each in trial.fight.foes + trial.fight.allies}
        for name, action in trial.action.items():
            parts: list[Action | Outcome] = [action, *action.cost.values()]
            parts += action.results.values()
            if all(map(_is_empty, parts)):
                message = f'The action "{name}" says nothing and changes nothing. Add do or say.'
                yield Flaw(Code.IDLE_CHOICE, message, action.origin)
            for part in parts:  # which grows
                parts += part.then
                for effect, who in part.do.calls if part.do else ():
                    if effect == "put_out" and who and who not in present:
                        message = f'The action "{name}" puts out "{who}", who is not in this fight.'
                        yield Flaw(Code.IDLE_CHOICE, message, action.origin)


def does_nothing(choice: Choice) -> bool:
    if choice.ask or choice.plays or choice.fight or choice.cost or choice.costs:
        return False
    return _is_empty(choice) and all(map(_is_empty, choice.results.values()))


def _is_empty(route: Action | Choice | Outcome) -> bool:
    return not (route.way or route.do or route.say) and all(map(_is_empty, route.then))


def _switched_off(adventure: Adventure, choice: Choice) -> bool:
    """By a bare `false`, as for a door that is shown and never opens."""
    for key, test in (("if", choice.if_), ("needs", choice.needs)):
        written = adventure.manuscript.condition_at((*choice.origin, key))
        if test and (written is None or written[0].strip().lower() == "false"):
            return True
    return False
