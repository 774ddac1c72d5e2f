"""The benchmark story, a road of scenes that all lead onward, written for Solo, ink and Bardic.

A scene has about 80 words, one shown variable, one conditional sentence and three choices: a
plain one, a gated one, and a check of 2d12 + 6 against 18.
"""

import random
from dataclasses import dataclass

VARIABLES = [f"v{number}" for number in range(20)]
LAST_WORDS = "The road ends here."
WORDS = """
    amber ash bell bridge candle cellar cloak copper crow dusk ember fern gate harbour hollow iron
    lantern marsh mist moss north oak path quiet rain river rope salt shadow silver smoke stair
    stone thorn tide tower wall well wind wolf
""".split()  # noqa: SIM905


@dataclass
class Scene:
    name: str
    text: str  # {variable} is written the same way in all three
    aside: str
    aside_if: str
    walk_adds: str
    walk_to: str
    door_if: str
    door_to: str
    climb_adds: str
    won: str
    won_to: str
    lost: str
    lost_to: str


def road(size, seed=1):
    rng = random.Random(seed)
    reach = max(2, size // 50)

    def say(count):
        return " ".join(rng.choices(WORDS, k=count)).capitalize() + "."

    def variable():
        return rng.choice(VARIABLES)

    for number in range(size):
        ahead = [*rng.sample(range(1, reach + 1), 2), 1, rng.randint(1, reach)]
        won, lost, walk, door = (f"s{number + n}" if number + n < size else "ending" for n in ahead)
        yield Scene(
            name=f"s{number}",
            text=f"{say(17)} {say(17)} You count {{{variable()}}} marks. {say(16)} {say(16)}",
            aside=say(10),
            aside_if=f"{variable()} > 2",
            walk_adds=variable(),
            walk_to=walk,
            door_if=f"{variable()} >= 1",
            door_to=door,
            climb_adds=variable(),
            won=f"You succeed. {say(6)}",
            won_to=won,
            lost=f"You fail. {say(6)}",
            lost_to=lost,
        )


def as_toml(scenes):
    head = """[adventure]
id = "benchmark"
title = "Benchmark"
start = "s0"

[hero.walker]
effort = 0
attributes = { vigor = 2 }
skills = { athletics = 4 }

[vars]
"""
    body = (
        f'''
[scene.{s.name}]
text = """
{s.text}
{{if {s.aside_if}}}{s.aside}{{end}}
"""
[scene.{s.name}.choice.walk]
text = "Walk on from {s.name}"
do = "{s.walk_adds} += 1"
goto = "{s.walk_to}"
[scene.{s.name}.choice.door]
text = "Take the side door"
if = "{s.door_if}"
goto = "{s.door_to}"
[scene.{s.name}.choice.climb]
text = "Try the climb"
check = {{ skill = "athletics", difficulty = 18 }}
success = {{ say = "{s.won}", do = "{s.climb_adds} += 1", goto = "{s.won_to}" }}
failure = {{ say = "{s.lost}", goto = "{s.lost_to}" }}
'''
        for s in scenes
    )
    ending = f'\n[scene.ending]\ntext = "{LAST_WORDS}"\nending = "win"\n'
    return "".join([head, *(f"{name} = 0\n" for name in VARIABLES), *body, ending])


def as_ink(scenes):
    body = (
        f"""
=== {s.name} ===
{s.text}
{{{s.aside_if}: {s.aside}}}
+ [Walk on from {s.name}]
    ~ {s.walk_adds} += 1
    -> {s.walk_to}
+ {{{s.door_if}}} [Take the side door] -> {s.door_to}
+ [Try the climb]
    {{ RANDOM(1, 12) + RANDOM(1, 12) + 6 >= 18:
        {s.won}
        ~ {s.climb_adds} += 1
        -> {s.won_to}
    - else:
        {s.lost}
        -> {s.lost_to}
    }}
"""
        for s in scenes
    )
    ending = f"\n=== ending ===\n{LAST_WORDS}\n-> END\n"
    return "".join([*(f"VAR {name} = 0\n" for name in VARIABLES), "-> s0\n", *body, ending])


def as_bardic(scenes):
    head = "from bardic.stdlib.dice import roll\n\n:: Start\n"
    body = (
        f"""
:: {s.name}
{s.text}
@if {s.aside_if}:
    {s.aside}
@endif
+ [Walk on from {s.name}] -> {s.name}_a
+ {{{s.door_if}}} [Take the side door] -> {s.door_to}
+ [Try the climb] -> {s.name}_c

:: {s.name}_a
~ {s.walk_adds} += 1
-> {s.walk_to}

:: {s.name}_c
@if roll("2d12+6") >= 18:
    {s.won}
    ~ {s.climb_adds} += 1
    -> {s.won_to}
@else:
    {s.lost}
    -> {s.lost_to}
@endif
"""
        for s in scenes
    )
    ending = f"\n:: ending\n{LAST_WORDS}\n"
    return "".join([head, *(f"~ {name} = 0\n" for name in VARIABLES), "-> s0\n", *body, ending])
