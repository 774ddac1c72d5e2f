"""Adventures of many shapes, each of any size, and how the tools' costs grow with that size."""

import json
import random
from pathlib import Path
from tempfile import mkdtemp

from tests.bench.timing import SOLO, cost

HEADER = '[adventure]\nid = "shape"\ntitle = "Shape"\nstart = "s0"\n'
END = '[scene.end]\nending = "win"\n'
QUIT = 'choice.quit = { text = "Quit", goto = "end" }\n'
CHECK = 'check = { skill = "lore", difficulty = 14 }'
COMMANDS = {
    "check": ["check"],
    "map": ["map", "-o", "-"],
    "map --dot": ["map", "--dot"],
    "script": ["script"],
    "play": ["play", "--json", "--new"],
    "odds": ["odds"],
    **{
        bot: ["playtest", "--bot", bot, "--runs", "40", "--jobs", "1", "--html", "-"]
        for bot in ("random", "careful", "explorer")
    },
}


def scenes(size, body):
    return "".join(f'[scene.s{n}]\ntext = "Scene {n}."\n{body(n)}\n' for n in range(size))


def choice(name, keys):
    return f'choice.{name} = {{ text = "Take {name}", {keys} }}\n'


def after(n, size):
    return f'"s{n + 1}"' if n + 1 < size else '"end"'


def storylets(size):
    return scenes(size, lambda _: 'tags = "t"\n' + choice("on", 'goto = { draw = "t" }') + QUIT)


def deck(size):
    """Storylets that are each played once, until none is left."""
    onward = choice("on", 'goto = { draw = "t", else = "end" }')
    return scenes(size, lambda _: f'tags = "t"\nonce = true\n{onward}')


def shared_menu(size):
    menu = "".join(choice(f"to{n}", f"goto = {after(n, size)}") for n in range(0, size, 10))
    own = lambda n: 'include = "menu"\n' + choice("on", f"goto = {after(n, size)}")  # noqa: E731
    return scenes(size, own) + f"[scene.menu]\n{menu}{QUIT}"


def include_chain(size):
    def body(n):
        more = f'include = "s{n + 1}"\n' if n + 1 < size else ""
        return more + choice(f"c{n}", f"goto = {after(n, size)}")

    return scenes(size, body)


def hub(size):
    rooms = "".join(choice(f"c{n}", f'goto = "s{n}"') for n in range(1, size))
    return scenes(size, lambda n: choice("back", 'goto = "s0"') if n else rooms + QUIT)


def clocks(size):
    def body(n):
        onward = after(n, size)
        return choice("try", f"{CHECK}, success = {onward}, failure = {onward}") + QUIT

    clock = '[clock.c{0}]\nsize = 3\nstake = true\nfull = "s{0}"\n'.format
    return scenes(size, body) + "".join(map(clock, range(0, size, 5)))


def shared_cost(size):
    def body(n):
        keys = f'{CHECK}, costs = "lost", success = {after(n, size)}, failure = "end"'
        return 'tags = "t"\n' + choice("try", keys)

    return scenes(size, body) + '[cost.lost]\ntext = "Get lost"\ngoto = { draw = "t" }\n'


def shop(size):
    def body(n):
        return choice("shop", 'call = "shop"') + choice("on", f"goto = {after(n, size)}") + QUIT

    shelves = "".join(f"[scene.shelf{n}]\nreturn = true\n" for n in range(0, size, 10))
    wares = "".join(choice(f"c{n}", f'goto = "shelf{n}"') for n in range(0, size, 10))
    return scenes(size, body) + f"[scene.shop]\n{wares}{shelves}"


def endless_calls(size):
    def body(n):
        return choice("on", f"call = {after(n, size)}") + choice("back", 'goto = "s0"') + QUIT

    return scenes(size, body)


def chain(size):
    """Each scene gives one variable a value of its own."""

    def body(n):
        keys = f'if = "at == {n}", do = "at = {n + 1}", goto = {after(n, size)}'
        return choice("on", keys)

    return "[vars]\nat = 0\n" + scenes(size, body)


def tangle(size):
    rng = random.Random(1)
    ways = lambda _: "".join(choice(f"c{n}", f'goto = "s{rng.randrange(size)}"') for n in range(6))  # noqa: E731
    return scenes(size, lambda n: ways(n) + QUIT)


def unreachable(size):
    return "".join(f"[scene.s{n}]\n{QUIT}" for n in range(size))


def belongings(size):
    def body(n):
        do = f"""do = ["give('i{n}')", "relate('p{n}', 1)", "v{n} += 1"]"""
        check = f'check = {{ skill = "lore", difficulty = 14, minor = "Reason {n}" }}'
        keys = f'{do}, {check}, success = {after(n, size)}, failure = "end"'
        return choice("on", keys) + choice("use", f'''if = "has('i{n}')", goto = "end"''') + QUIT

    things = "".join(f"[item.i{n}]\n[person.p{n}]\n" for n in range(size))
    return things + "[vars]\n" + "".join(f"v{n} = 0\n" for n in range(size)) + scenes(size, body)


def stuck(size):
    """Every scene but the first is a failure for a playtest to report."""
    rooms = "".join(choice(f"c{n}", f'goto = "s{n}"') for n in range(1, size))
    return scenes(size, lambda n: choice("x", 'once = true, say = "X."') if n else rooms + QUIT)


def weave(size):
    """Choices within choices, each set with a gather. Every tenth scene goes twelve deep."""

    def body(n):
        lines, within = [f"next = {after(n, size)}"], ""
        for depth in range(1 if n % 10 else 12):
            lines.append(f'{within}choice.no = {{ text = "No {n}", if = "mood < {depth + 1}" }}')
            lines += [f'{within}next.say = "So much for {n}.{depth}."'] if depth else []
            within += "choice.yes."
            lines += f'{within}text = "Yes {n}"', f'{within}do = "mood += 1"'
        return "\n".join(lines)

    return "[vars]\nmood = 0\n" + scenes(size, body)


def snippets(size):
    """Each scene has a snippet of its own, which uses two that are shared."""

    def body(n):
        return choice("on", f'say = "{{own{n}}}", goto = {after(n, size)}')

    shared = "".join(f'sky{n} = "{{cycle rain|sun|fog {n}}}"\n' for n in range(size // 10))
    own = "".join(f'own{n} = "{{Sky{n // 10}}}, then {{sky{n // 20}}}."\n' for n in range(size))
    return f"[text]\n{shared}{own}" + scenes(size, body)


def errors(size):
    return scenes(size, lambda n: choice("on", f'goto = "scene{n}"'))


SHAPES = {
    shape.__name__: shape
    for shape in (
        *(storylets, deck, shared_menu, include_chain, hub, clocks, shared_cost, shop),
        *(endless_calls, chain, tangle, unreachable, belongings, stuck, weave, snippets, errors),
    )
}


def as_toml(name, size):
    return HEADER + END + SHAPES[name](size)


def growth(folder, names, size):
    """Each cell is the CPU seconds at ten times `size`, then how the time and the memory grew."""
    yield "Shape", *COMMANDS
    for name in names:
        files = [folder / f"{name}-{each}.toml" for each in (size, 10 * size)]
        for file, each in zip(files, (size, 10 * size), strict=True):
            file.write_text(as_toml(name, each), encoding="utf-8")
        cells = (
            _cell([command, file, *options] for file in files)
            for command, *options in COMMANDS.values()
        )
        yield name.replace("_", " "), *cells


# These write other files than one of TOML, and give each command to time on them.


def pictures(folder, size, ending="png"):
    def body(n):
        image = f'image = {{ file = "art/view{n}.{ending}", alt = "View {n}" }}\n'
        return image + choice("on", f"goto = {after(n, size)}")

    (folder / "art").mkdir()
    for n in range(size):
        (folder / f"art/view{n}.png").touch()
    (folder / "adventure.toml").write_text(HEADER + END + scenes(size, body), encoding="utf-8")
    return [["check", folder], ["play", folder, "--json", "--new"]]


def misnamed_pictures(folder, size):
    return pictures(folder, size, "jpg")


def harlowe(folder, size):
    code = "(set: $v{v} to it + 1)(if: $v{v} > 2)[You know it.](else:)[It is ''new''.]"
    return _twine(folder, size, "Harlowe", code + ' (display: "Status")')


def sugarcube(folder, size):
    code = "<<set $v{v} += 1>><<if $v{v} gt 2>>You know it.<<else>>It is ''new''.<</if>>"
    return _twine(folder, size, "SugarCube", code + ' <<include "Status">>')


def inventory(folder, size):
    """A list of fifty things, which every passage changes."""
    code = '<<run $bag.push("thing {thing}")>><<if $bag.includes("thing 0")>>You have it.<</if>>'
    return _twine(folder, size, "SugarCube", code)


def _twine(folder, size, story_format, code):
    rng = random.Random(1)
    data = json.dumps({"format": story_format, "start": "Room 0"})
    passages = [f":: StoryTitle\nShape\n:: StoryData\n{data}\n:: Status\nYou have $v0 coins."]
    for n in range(size):
        links = f"[[On->Room {n + 1}]]\n[[Away|Room {rng.randrange(size)}]]"
        words = f"This is room {n}, which is much like the last. " * 5
        passages.append(f":: Room {n}\n{words}{code.format(v=n // 10, thing=n % 50)}\n\n{links}")
    story, made = folder / "story.twee", folder / "story"
    story.write_text("\n\n".join([*passages, f":: Room {size}\nThe end."]), encoding="utf-8")
    return [["import", story, "--out", made], ["check", made]]


def markdown_tables(folder, size):
    """`size` rows in all, ten to a table. Each table rolls on another."""

    def table(n):
        rows = "".join(f"| {roll} | Thing {n}.{roll} |\n" for roll in range(1, 10))
        return f"## Table {n}\n\n| d10 | Find |\n|---|---|\n{rows}| 10 | [[Table {n // 2}]] |\n"

    file = folder / "tables.md"
    file.write_text("\n".join(map(table, range(1, size // 10 + 1))), encoding="utf-8")
    return [["table", "kaernest", "--tables", file, "--json", "--new"]]


FILES = (pictures, misnamed_pictures, harlowe, sugarcube, inventory, markdown_tables)


def growth_with_files(folder, size):
    yield "Shape", "Command", "CPU seconds, and growth"
    for shape in FILES:
        small, large = (shape(Path(mkdtemp(dir=folder)), each) for each in (size, 10 * size))
        for commands in zip(small, large, strict=True):
            yield shape.__name__.replace("_", " "), commands[0][0], _cell(commands)


def _cell(commands):
    (cpu, memory), (more_cpu, more_memory) = (cost(SOLO, *command) for command in commands)
    return f"{more_cpu:.1f} ×{more_cpu / cpu:.1f} ×{more_memory / memory:.1f}"
