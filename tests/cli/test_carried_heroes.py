from random import Random

import attrs
import pytest

from rules.dice import Dice
from rules.inventory import give
from solo.adventure.model import Extras, Source
from solo.loading.load import load_adventure, load_ruleset
from solo.loading.sources import bundled
from solo.play.hero_file import carried, hero_toml
from solo.story.state import new_state
from solo.story.story import Story
from tests.kit import Player, play, rule, run, write


def arrival(ruleset, text, house_rules=None):
    """The hero of this file, at the start of an adventure that defines nothing."""
    adventure = load_ruleset(ruleset, Extras(house_rules, Source("hero.toml", text)))
    return Story(new_state(adventure, Dice(0)), adventure.brought_hero).state


def carried_from(ruleset, body):
    play(f'rules = "{ruleset}"\n{body}\n[scene.start]\nending = "win"')
    return arrival(ruleset, run("hero", ruleset, "--from", "test", "-o", "-").stdout)


@rule("B8")
@pytest.mark.parametrize("name", bundled())
def test_any_hero_of_a_bundled_adventure_loads_again_with_anything_found_there(name):
    adventure = load_adventure(bundled()[name])
    heroes = [*adventure.heroes, *["random"] * adventure.header.custom_heroes]
    for seed, hero in enumerate(heroes * 2):
        rng, story = Random(seed), Story(new_state(adventure, Dice(seed)), hero)
        state = story.state
        while not state.ending:
            ids = [option.id for option in story.prompt.options if not option.locked]
            story.answer(rng.choice(ids or ["I did"]))
        for item in adventure.rulebook.items:
            give(state, item)
        now = arrival(adventure.header.rules, hero_toml(*carried(state)))
        assert now.hero.items == state.hero.items
        for item in now.hero.items:
            assert attrs.asdict(now.rulebook.items[item]) == attrs.asdict(
                state.rulebook.items[item]
            )


def test_a_carried_hero_keeps_the_people_past_gifts_and_gear_that_the_writer_made():
    state = carried_from(
        "kaernest",
        """
        [species."Sea Folk"]
        [background.diver]
        favours = "vigor"
        [gift.gills]
        species = "Sea Folk"
        burn = 1
        attack = {}
        [item.sword]
        criticals = []
        uses = "neither"
        was = "blade"
        [hero.bo]
        species = "Sea Folk"
        background = "diver"
        gifts = "gills"
        items = "sword"
        """,
    )
    sword = state.rulebook.items["sword"]
    assert (sword.criticals, sword.uses, sword.was) == ((), "neither", ())
    assert (state.hero.species, "diver" in state.rulebook.backgrounds) == ("sea_folk", True)
    assert state.rulebook.gifts["gills"].attack


def test_a_carried_hero_keeps_a_move_that_names_somebody_elses_specialization():
    state = carried_from(
        "d6",
        """
        [move.feint]
        helps = "fencing"
        [foe.master]
        specializations.fencing = 2
        [hero.bo]
        moves.feint = 2
        """,
    )
    assert (state.hero.moves, state.hero.specializations) == ({"feint": 2}, {"fencing": 0})


@pytest.mark.parametrize("ruleset", ["kaernest", "d6"])
def test_a_hero_is_carried_from_the_table(ruleset):
    player = Player(f"table:{ruleset}", seed=1).types("random", "do hero.xp += 9")
    text = run("hero", ruleset, "--from", f"table-{ruleset}", "-o", "-").stdout
    hero = arrival(ruleset, text).hero
    assert (hero.name, hero.xp) == (player.hero["name"], 9)


@pytest.mark.parametrize(
    ("ruleset", "change"),
    [
        ("kaernest", "creation.skill_points = 1"),
        ("kaernest", "creation.skill_cap = 1"),
        ("kaernest", "creation = { attribute_cap = 20, attribute_points = 120 }"),
        ("kaernest", "drives = []"),
        ("d6", "drives = []\ncreation.foundations = []\nideas.names = []"),
    ],
)
def test_a_hero_built_under_house_rules_loads_under_them(ruleset, change):
    house = write(f"[house_rules]\n{change}", header="", name="house.toml")
    text = run("hero", ruleset, "--random", "--seed", 1, "-o", "-", "--house-rules", house).stdout
    assert arrival(ruleset, text, Source("house.toml", house.read_text("utf-8"))).hero.name in text
