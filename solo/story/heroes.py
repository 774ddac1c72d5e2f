"""Choosing the hero of a new game, or making one."""

from rules.builder import Workshop, at_random
from rules.names import fold
from rules.prompts import HERO, Fault, Option, Procedure, Prompt
from rules.sheet import Profile
from rules.spelling import called
from solo.adventure.model import Adventure
from solo.adventure.renames import Renames
from solo.loading.load import read_value
from solo.script.scope import Flaws, unknown_name
from solo.story.errors import WrongOptions
from solo.story.state import State

CUSTOM_HERO = Option("custom", "Make a hero of your own")
RANDOM_HERO = Option("random", "Let the dice make one")


def begin(state: State, hero: str | None) -> Procedure[None]:
    state.hero = state.ruleset.new_sheet(state.rulebook, (yield from _choose_hero(state, hero)))
    state.begun = True
    state.hero.name = state.name_of("hero", state.hero_id or "", state.hero.name)


def _choose_hero(state: State, wanted: str | None) -> Procedure[Profile]:
    adventure = state.adventure
    heroes = adventure.heroes
    options = [Option(name, profile.name, note=profile.text) for name, profile in heroes.items()]
    if adventure.header.custom_heroes:
        options += [option for option in (CUSTOM_HERO, RANDOM_HERO) if option.id not in heroes]
    if wanted not in [option.id for option in options]:
        wanted = options[0].id
        if len(options) > 1:
            wanted = yield Prompt(HERO, options, question="Who will you be?")
    if wanted in heroes:
        state.hero_id = wanted
        return heroes[wanted]
    shop = Workshop(state.rulebook, state.dice, state.drives, state.events)
    building = adventure.ruleset.build_hero(shop)
    table = yield from at_random(building) if wanted == RANDOM_HERO.id else building
    try:
        built: Profile = read_value(adventure, adventure.ruleset.declares.hero, table)
    except Flaws as error:
        raise Fault(f"the house rules made an illegal hero: {error.found[0].message}") from None
    return built


def hero_id(adventure: Adventure, wanted: str | None) -> str | None:
    """The hero that `--hero` means."""
    if wanted is None or adventure.brought_hero:
        return adventure.brought_hero
    known = {name: hero.name for name, hero in adventure.heroes.items()}
    if adventure.header.custom_heroes:
        known = {CUSTOM_HERO.id: "", RANDOM_HERO.id: ""} | known
    if found := hero_now(adventure, wanted) or called(wanted, known):
        return found
    raise WrongOptions(unknown_name("hero", wanted, known).message)


def hero_now(adventure: Adventure, wanted: str | None) -> str | None:
    """The hero who has this id, or had it before a rename."""
    known = {
        fold(name): name
        for name in (CUSTOM_HERO.id, RANDOM_HERO.id)
        if adventure.header.custom_heroes
    }
    known |= {fold(name): name for name in adventure.heroes}
    return wanted and (known.get(fold(wanted)) or known.get(Renames(adventure).now("hero", wanted)))
