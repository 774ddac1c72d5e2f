"""A game that is edited at any prompt goes on just as its twin that was left alone."""

import re

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.kit import Player, write

# <x> is an id that may be renamed, and <x?> is where its `was` goes.
STORY = """
[adventure]
id = "%(id)s"
title = "Any"
start = "<yard>"
was_vars = { <gold??> }
[vars]
<gold> = 0
%(variable)s
[item.<rope>]
name = "a rope"
weight = 2
<rope?>
[item.<axe>]
name = "an axe"
force = 3
<axe?>
[person.<ada>]
name = "Ada"
relationship = 2
<ada?>
[foe.<rat>]
name = "a rat"
minion = true
items = "<axe>"
<rat?>
[hero.<kit>]
name = "Kit"
attributes = { vigor = 5, agility = 2 }
skills = { lore = 2, melee = 2 }
items = ["<rope>", "<axe>", "club"]
<kit?>
[hero.other]
attributes = { vigor = 5 }
[scene.<yard>]
text = "%(word)s {random a|b|c|d} {visits('<yard>')} {<gold>} {chose('<yard>.<climb>')}"
enter = ["join('<ada>')", "hero.effort += 1", "recover(30, 'tended')"]
include = "<menu>"
<yard?>
%(choice)s
[scene.<yard>.choice.<climb>]
text = "Climb"
do = ["give('<rope>')", "<gold> += roll('1d100')"]
check = { skill = "lore", difficulty = 17, help = "<ada>", minor = "Rain" }
success = "<loft.top>"
failure = { goto = { draw = "lane" } }
cost.drop = { text = "Drop it", do = "take('<rope>')", repeat = true }
prepared.noon = { text = "At noon" }
<climb?>
[scene.<yard>.choice.brawl]
text = "Brawl"
fight = { foes = ["<rat>", "<rat>"], allies = "<ada>", range = "close", loot = true }
victory = "<yard>"
defeat = "<yard>"
[scene.<menu>]
<menu?>
[scene.<menu>.choice.<shop>]
text = "Shop"
call = "<store>"
<shop?>
[scene.<store>]
<store?>
choice.once = { text = "Once", once = true, do = "relate('<ada>', 1)" }
choice.back = { text = "Back", return = true }
[scene."<loft.top>"]
check = { skill = "lore", difficulty = 16 }
success = "<yard>"
failure = "<yard>"
<loft.top?>
[scene.<east>]
tags = "lane"
text = "East"
goto = "<yard>"
<east?>
[scene.west]
tags = "lane"
text = "West"
goto = "<yard>"
"""
IDS = sorted(set(re.findall(r"<([\w.]+)>", STORY)))
OWN_HERO = '[hero.me]\nattributes.vigor = 5\nitems = ["rope", "axe"]'


def story(name, history, changes=()):
    """`history` has each id's spellings so far."""

    def filled(match):
        *olds, now = history[match[1]]
        olds = [old for old in dict.fromkeys(olds) if old.lower() != now.lower()]
        if not match[2]:
            return now
        return f"{now if match[2] == '??' else 'was'} = {olds}" if olds else ""

    parts = {
        "id": name,
        "variable": "added = 1" * ("variable" in changes),
        "word": "Reworded" if "word" in changes else "Worded",
        "choice": 'choice.new = { text = "New", if = "false" }' * ("choice" in changes),
    }
    return write(re.sub(r"<([\w.]+)(\?*)>", filled, STORY % parts), "", f"{name}.toml")


def seen(player):
    options = [(each["text"], each.get("odds"), each.get("locked")) for each in player.options]
    hero = player.hero and {
        key: len(value) if key in ("items", "party") else value
        for key, value in player.hero.items()
    }
    foes = [(foe["name"], foe["out"], foe["wounds"]) for foe in player.foes]
    return player.prompt, options, hero, foes, next(iter(player.vars.values()))


@settings(max_examples=40, phases=[Phase.generate])
@given(seed=st.integers(0, 10**6), brings_hero=st.booleans(), rng=st.randoms(use_true_random=True))
def test_no_edit_that_the_docs_allow_loses_or_rerolls_anything(seed, brings_hero, rng):
    history, changes = {each: [each] for each in IDS}, set()
    start = {
        "new": True,
        "seed": seed,
        "hero": write(OWN_HERO, "", "me.toml") if brings_hero else None,
    }
    alone, edited = (Player(story(name, history), **start) for name in ("alone", "edited"))
    for turn in range(30):
        if rng.random() < 0.25:
            for each in rng.sample(IDS, 3):
                now = history[each][-1]
                history[each].append(rng.choice([f"z{turn}_{each}", now.swapcase()]))
            changes.add(rng.choice(["variable", "word", "choice"]))
            edited = Player(story("edited", history, changes))
            assert not re.search("no longer (has|keeps)|has (been )?changed|back at", edited.text)
        assert seen(edited) == seen(alone)
        numbers = [str(n) for n, each in enumerate(alone.options, 1) if "locked" not in each]
        line = "/undo" if rng.random() < 0.08 else rng.choice(numbers or ["A word"])
        said = [player.tries(line).text.replace("Reworded", "Worded") for player in (alone, edited)]
        assert said[0] == said[1]
    Player.close_all()
