"""Scripts, lines and options of a given size. Each gives a command, and the lines to type."""

from tests.kit import TOLL_BRIDGE, write

WON = '[scene.won]\nending = "win"\n'


def playing(body, *lines):
    return ["play", write(body), "--json", "--new", "--seed", 1], lines


def choosing(keys, more=""):
    body = f'[vars]\nn = 0\ns = ""\n[scene.start.choice.go]\ntext = "Go"\n{keys}\n{WON}{more}'
    return playing(body, "go")


def doing(effect):
    return choosing(f'do = "{effect}"')


def expression(length):
    return choosing(f"if = \"s != '{'x' * (length - 7)}'\"")


def brackets(depth):
    return doing(f"n = {'(' * depth}1{')' * depth}")


def conditional_text(depth):
    return choosing(f'say = "{"{if true}" * depth}deep{"{end}" * depth}"')


def outcomes(depth):
    return choosing(f'then = {"[{ then = " * (depth - 1)}["won"]{" }]" * (depth - 1)}')


def text(length):
    choice = '[scene.start.choice.go]\ntext = "Go"\ndo = "s += \'x\'"'
    return playing(f'[vars]\ns = "{"x" * (length - 1)}"\n{choice}', "go")


def steps(count):
    """Taking the choice leads to one step for each scene entered."""
    loop = f'[scene.loop]\nenter = "n += 1"\nthen = [{{ if = "n < {count - 1}", goto = "loop" }}, "won"]'
    return choosing('goto = "loop"', loop)


def calls(count):
    deeper = f'[scene.deeper]\nenter = "n += 1"\nthen = [{{ if = "n < {count}", call = "deeper" }}, "won"]'
    return choosing('call = "deeper"', deeper)


def fighting(foes, allies):
    sides = f"foes = {['bandit'] * foes}, allies = {['bandit'] * allies}"
    body = f'[scene.start]\nfight = {{ {sides} }}\nvictory = "won"\ndefeat = "won"\n{WON}'
    return playing(body, "auto")


def typing(line):
    return playing('[scene.start.choice.go]\ntext = "Go"', line)


def snippets(depth):
    texts = "".join(f't{n} = "{{t{n + 1}}}"\n' for n in range(1, depth))
    return choosing('say = "{t1}"', f'[text]\n{texts}t{depth} = "deep"')


def snippets_in_all(count):
    """In hundreds, since one text could not name them all."""
    hundreds, ones = divmod(count - 1, 100)
    texts = f'a = "."\nb = "{"{a}" * 99}"\nc = "{"{b}" * hundreds}{"{a}" * ones}"'
    return choosing('say = "{c}"', f"[text]\n{texts}")


def table_rolls(count):
    row = "{table('drop')}" * (count - 1)
    return choosing("do = \"table('rain')\"", f'[table]\nrain.rows = "{row}"\ndrop.rows = "."')


def folders(depth):
    write(WON, "", f"story/{'d/' * depth}won.toml")
    folder = write('[scene.start]\ngoto = "won"', name="story/start.toml").parent
    return ["check", folder], ()


def naming_a_hero(length):
    return ["table", "d6", "--json", "--new", "--hero", "custom"], ["é" * length]


def at_the_table(line):
    return ["table", "kaernest", "--json", "--new", "--seed", 1, "--hero", "random"], [line]


def odds_of(*words):
    return ["odds", *words, "--json"], ()


def sweeping(count):
    sweep = f"difficulties.moderate=1..{count}"
    return ["playtest", TOLL_BRIDGE, "--runs", 1, "--jobs", 1, "--sweep", sweep], ()
