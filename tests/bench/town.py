"""A second benchmark story, of another shape: hubs whose rooms loop back, with 500 variables.

One room of each hub has a fight. Solo plays it by the full rules; the peers, which have no rules,
settle it with one roll.
"""

import random
from dataclasses import dataclass

from tests.bench.road import LAST_WORDS, WORDS

VARIABLES = [f"v{number}" for number in range(500)]
ROOMS = 9


@dataclass
class Room:
    name: str
    text: str
    open_if: str
    adds: str
    guarded: bool


@dataclass
class Hub:
    name: str
    text: str
    rooms: list[Room]
    onward: list[str]


def town(size, seed=1):
    rng, hubs = random.Random(seed), size // (ROOMS + 1)

    def text():
        words = [" ".join(rng.choices(WORDS, k=n)).capitalize() for n in (25, 25)]
        return f"{words[0]}. You count {{{rng.choice(VARIABLES)}}} marks. {words[1]}."

    for number in range(hubs):
        rooms = [
            Room(f"r{number}_{n}", text(), f"{rng.choice(VARIABLES)} < 2", adds, guarded=not n)
            for n, adds in enumerate(rng.sample(VARIABLES, ROOMS))
        ]
        ahead = number + 1, number + rng.randint(1, max(1, hubs // 5))
        yield Hub(f"s{number}", text(), rooms, [f"s{n}" if n < hubs else "ending" for n in ahead])


def as_toml(hubs):
    lines = [
        '[adventure]\nid = "town"\ntitle = "Town"\nstart = "s0"',
        "[hero.walker]\nattributes = { vigor = 6, agility = 4 }",
        "[vars]",
        *(f"{name} = 0" for name in VARIABLES),
        f'[scene.ending]\ntext = "{LAST_WORDS}"\nending = "win"',
    ]
    for hub in hubs:
        lines.append(f'[scene.{hub.name}]\ntext = "{hub.text}"')
        for room in hub.rooms:
            lines.append(
                f'choice.{room.name} = {{ text = "Enter {room.name}", if = "{room.open_if}", '
                f'goto = "{room.name}" }}'
            )
        for n, onward in enumerate(hub.onward):
            lines.append(f'choice.leave{n} = {{ text = "Take road {n}", goto = "{onward}" }}')
        for room in hub.rooms:
            found = f'do = "{room.adds} += 1", goto = "{hub.name}"'
            if room.guarded:
                found = f'fight.foes = "cutpurse", victory = {{ {found} }}, defeat = "{hub.name}"'
            lines += [
                f'[scene.{room.name}]\ntext = "{room.text}"',
                f'choice.search = {{ text = "Search", {found} }}',
                f'choice.back = {{ text = "Go back", goto = "{hub.name}" }}',
            ]
    return "\n".join([*lines, ""])


def as_ink(hubs):
    lines = [*(f"VAR {name} = 0" for name in VARIABLES), "-> s0"]
    for hub in hubs:
        lines += [f"=== {hub.name} ===", hub.text]
        lines += [f"+ {{{r.open_if}}} [Enter {r.name}] -> {r.name}" for r in hub.rooms]
        lines += [f"+ [Take road {n}] -> {onward}" for n, onward in enumerate(hub.onward)]
        for room in hub.rooms:
            found = f"~ {room.adds} += 1"
            if room.guarded:
                found = f"{{ RANDOM(1, 12) + RANDOM(1, 12) > 6:\n{found}\n}}"
            lines += [f"=== {room.name} ===", room.text, "+ [Search]", found, f"-> {hub.name}"]
            lines.append(f"+ [Go back] -> {hub.name}")
    return "\n".join([*lines, "=== ending ===", LAST_WORDS, "-> END", ""])


def as_bardic(hubs):
    lines = ["from bardic.stdlib.dice import roll", "", ":: Start"]
    lines += [*(f"~ {name} = 0" for name in VARIABLES), "-> s0"]
    for hub in hubs:
        lines += ["", f":: {hub.name}", hub.text]
        lines += [f"+ {{{r.open_if}}} [Enter {r.name}] -> {r.name}" for r in hub.rooms]
        lines += [f"+ [Take road {n}] -> {onward}" for n, onward in enumerate(hub.onward)]
        for room in hub.rooms:
            found = f"~ {room.adds} += 1"
            if room.guarded:
                found = f'@if roll("2d12") > 6:\n    {found}\n@endif'
            lines += ["", f":: {room.name}", room.text, f"+ [Search] -> {room.name}_a"]
            lines += [f"+ [Go back] -> {hub.name}", "", f":: {room.name}_a", found]
            lines.append(f"-> {hub.name}")
    return "\n".join([*lines, "", ":: ending", LAST_WORDS, ""])
