"""The hero's turn in a fight: the actions on offer, with their odds and the sensible answer."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from rules.d6 import movement, techniques, vitals
from rules.d6.blows import Blow, best_of, blows, strike
from rules.d6.check import PUSH
from rules.d6.display import condition_of
from rules.d6.pool import forecast
from rules.d6.reactions import choose_guard
from rules.d6.skirmish import Combatant, Skirmish
from rules.fight_turn import END, SURRENDER, Act, Action, Offer, aim, attack_note
from rules.prompts import Option, Preview, Procedure

_GUARD = Option("guard", "Change guard", note="free", brief=True)


def offer(skirmish: Skirmish) -> Offer[Action] | None:
    """A move and then an attack, which ends the turn."""
    field, hero = skirmish.field, skirmish.field.hero
    if hero.acted:
        return None
    attacks = _attacks(skirmish)
    listed = [*(_attack(name, aimed) for name, aimed in attacks.items()), *_other_deeds(skirmish)]
    if hero.moved and not listed and not field.stepwise:
        return None
    listed += [] if hero.moved else _moves(skirmish, far_off=not attacks)
    listed.append(Action(_GUARD, partial(choose_guard, skirmish), once_a_turn=True))
    offered = {action.option.id: action for action in listed}
    return Offer(offered, partial(_survey, skirmish), partial(_routine, skirmish, offered, attacks))


def _routine(
    skirmish: Skirmish, offered: dict[str, Action], attacks: dict[str, list[Blow]]
) -> tuple[str, str]:
    """What Enter does, which spends nothing, and what `auto` does."""
    plain = {aimed[0]: name for name, aimed in attacks.items() if name.startswith("attack")}
    onward = next((name for name in ("dash", "advance") if name in offered), END.id)
    default = plain[blow] if (blow := best_of([*plain])) else onward
    return default, _advice(skirmish, offered, attacks) or default


def _attacks(skirmish: Skirmish) -> dict[str, list[Blow]]:
    """By option, at one foe of each kind. An attack may close one band on its way."""
    field, hero = skirmish.field, skirmish.field.hero
    foes, steps = field.opponents(hero), int(not hero.moved and not field.stepwise)
    every = [blow for foe in field.targets(foes) for blow in blows(skirmish, hero, foe, steps)]
    plain = [blow for blow in every if not blow.known]
    found = {f"attack:{blow.target.id}" if foes[1:] else "attack": [blow] for blow in plain}
    if pushed := [evolve(b, pushed=True) for b in plain if skirmish.can_push(b.weapon.attribute)]:
        found[PUSH] = pushed
    for blow in every:
        if blow.known:
            found.setdefault(blow.known.id, []).append(blow)
    return found


def _attack(name: str, aimed: list[Blow]) -> Action:
    first, game = aimed[0], aimed[0].skirmish.game
    if first.known:
        option = first.known.option(game)
    elif first.pushed:
        option = Option(name, "Push, and attack", note=_price_of_pushing(first.skirmish))
    else:
        option = Option(name, f"Attack {first.skirmish.field.name_of(first.target)}")
    by_target = {blow.target: blow for blow in aimed}
    return Action(option, partial(aim, by_target, _preview, strike), partial(_preview, first))


def _preview(blow: Blow) -> Preview:
    found, weapons = blow.outlook(), blow.skirmish.weapons(blow.attacker)
    plan = ["close in" if blow.steps else "", blow.weapon.name if weapons[2:] else ""]
    note = attack_note(plan, f"{found.spread.likely} damage", found.fells)
    return evolve(forecast(blow.expected()), note=note)


def _other_deeds(skirmish: Skirmish) -> Iterator[Action]:
    """Healing and the writer's actions, which take the place of the attack."""
    game, hero = skirmish.game, skirmish.field.hero

    def instead(deed: Act) -> Procedure[None] | None:
        hero.acted = True
        return deed()

    for remedy in techniques.remedies(game):
        mend = partial(techniques.mend, game, remedy)
        yield Action(remedy.option(game, remedy.rule.text), partial(instead, mend))
    for action in skirmish.field.stakes.actions():
        option = Option(action.id, action.text, action.locked, "" if action.actions else "free")
        take = partial(instead, action.take) if action.actions else action.take
        yield Action(option, take, action.preview, once_a_turn=True)


def _moves(skirmish: Skirmish, *, far_off: bool) -> Iterator[Action]:
    field, hero = skirmish.field, skirmish.field.hero
    foes = field.opponents(hero)
    if apart := next((foe for foe in foes if hero.distance(foe)), None):
        option = Option("advance", f"Advance on {apart.kind}", brief=not far_off)
        yield _step(skirmish, option, apart, 1)
        needed = skirmish.steps_to(hero, apart)
        bands = needed if needed > 1 else hero.distance(apart)
        for pushed in _paces(skirmish, bands) if bands > 1 else ():
            option = Option("dash", f"Dash to {apart.kind}", brief=not far_off)
            dash = partial(movement.dash, skirmish, hero, apart, bands, pushed=pushed)
            note = f"to {field.bands[hero.distance(apart) - bands]}"
            yield _run(skirmish, option, dash, bands, pushed, note)
    if field.can_withdraw(hero, foes[0]):
        yield _step(skirmish, Option("withdraw", "Withdraw", brief=True), foes[0], -1)
    bands = movement.bands_to_flee(skirmish)
    for pushed in _paces(skirmish, bands) if field.stakes.can_flee else ():
        flee = partial(movement.flee, skirmish, pushed=pushed)
        yield _run(skirmish, Option("flee", "Flee", brief=True), flee, bands, pushed)


def _step(skirmish: Skirmish, option: Option, other: Combatant, bands: int) -> Action:
    field = skirmish.field
    preview = partial(Preview, f"to {field.bands[field.hero.distance(other) - bands]}")
    return Action(option, partial(movement.step, skirmish, field.hero, other, bands), preview)


def _paces(skirmish: Skirmish, bands: int) -> tuple[bool, ...]:
    """Without Pushing and, if there is a roll and the hero can, with."""
    rules = skirmish.game.rulebook.fight
    can_push = bands > 1 and rules.distances and skirmish.can_push(rules.movement.attribute)
    return (False, True) if can_push else (False,)


def _run(
    skirmish: Skirmish, option: Option, deed: Act, bands: int, pushed: bool, note: str = ""
) -> Action:
    def preview() -> Preview:
        test = movement.movement_test(skirmish, skirmish.field.hero, bands, pushed=pushed)
        return evolve(forecast(test), note="" if pushed else note) if test else Preview("no roll")

    if pushed:
        price = _price_of_pushing(skirmish)
        option = Option(f"{PUSH}:{option.id}", f"Push, and {option.id}", note=price, brief=True)
    return Action(option, deed, preview)


def _price_of_pushing(skirmish: Skirmish) -> str:
    return vitals.price_of(skirmish.game.hero, skirmish.game.rulebook.stamina.push_price)


def _advice(
    skirmish: Skirmish, offered: dict[str, Action], attacks: dict[str, list[Blow]]
) -> str | None:
    """At 0 Health, heal or get out. Else the attack that does most, short of Exhaustion."""
    game = skirmish.game
    if not game.hero.health:
        way_out = "flee" if "flee" in offered else SURRENDER.id
        return next((remedy.id for remedy in techniques.remedies(game)), way_out)
    sensible = {
        aimed[0]: name
        for name, aimed in attacks.items()
        if name != PUSH and not (aimed[0].known and aimed[0].known.exhausts(game.hero))
    }
    best = best_of([*sensible]) if any(blow.known for blow in sensible) else None
    return sensible[best] if best else None


def _survey(skirmish: Skirmish) -> str:
    hero = skirmish.field.hero

    def facts(other: Combatant) -> list[str]:
        return [*condition_of(skirmish.game, other.sheet, ["health"]), *sorted(other.footing)]

    heading = "You can attack." if hero.moved else "You can move, then attack."
    own = f" You are {' and '.join(sorted(hero.footing))}." if hero.footing else ""
    return skirmish.field.survey(heading + own, facts)
