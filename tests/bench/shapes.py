"""Adventures of many shapes, each of any size, and how the tools' costs grow with that size."""

import random

from tests.bench.timing import SOLO, cost

HEADER = '[adventure]\nid = "shape"\ntitle = "Shape"\nstart = "s0"\n'
END = '[scene.end]\nending = "win"\n'
QUIT = 'choice.quit = { text = "Quit", goto = "end" }\n'
CHECK = 'check = { skill = "lore", difficulty = 14 }'
COMMANDS = {
    "check": ["check"],
    "map": ["map", "-o", "-"],
    "map --dot": ["map", "--dot"],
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


def errors(size):
    return scenes(size, lambda n: choice("on", f'goto = "scene{n}"'))


SHAPES = {
    shape.__name__: shape
    for shape in (
        *(storylets, deck, shared_menu, include_chain, hub, clocks, shared_cost, shop),
        *(endless_calls, chain, tangle, unreachable, belongings, stuck, errors),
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
        cells = []
        for command, *options in COMMANDS.values():
            (cpu, memory), (more_cpu, more_memory) = (
                cost(SOLO, command, file, *options) for file in files
            )
            cells.append(f"{more_cpu:.1f} ×{more_cpu / cpu:.1f} ×{more_memory / memory:.1f}")
        yield name.replace("_", " "), *cells
