import json

import pytest

from tests.kit import DATA, run, write

END = '[scene.end]\nending = "win"\n'
GO = '[scene.start.choice.go]\ntext = "Go"\ngoto = "end"\n'
VARS = '[vars]\nn = 0\nkey = false\nwho = "a"\n'
USE = '[scene.start]\ntext = "{n}{key}{who}"\n'


def found(body):
    path = write(body)
    lines = path.read_text("utf-8").split("\n")
    return [
        (p["code"], lines[p["line"] - 1]) for p in json.loads(run("check", path, "--json").stdout)
    ]


@pytest.mark.parametrize(
    ("body", "code", "line"),
    [
        (GO + END + '[scene.attic]\ngoto = "end"', "unreachable", "[scene.attic]"),
        (
            GO
            + END
            + '[scene.start.choice.in]\ntext = "In"\ngoto = "a"\n[scene.a]\ngoto = "b"\n[scene.b]\ngoto = "a"',
            "trap",
            "[scene.a]",
        ),
        ('[scene.start]\ncall = "start"', "trap", "[scene.start]"),
        (
            GO + END + '[scene.start.choice.back]\ntext = "Back"\nreturn = true',
            "trap",
            "[scene.start.choice.go]",
        ),
        (GO + END + "[item.rope]", "unused", "[item.rope]"),
        ("[vars]\nn = 0\n" + GO + END, "unused", "n = 0"),
        (
            GO + 'check = { skill = "lore", difficulty = 30 }\nsuccess = {}\nfailure = {}\n' + END,
            "impossible-check",
            'check = { skill = "lore", difficulty = 30 }',
        ),
        (
            "[item.bow2]\n" + GO + END + "text = '''\nA\n{if has('bow2')}B{end}'''",
            "never-true",
            "{if has('bow2')}B{end}'''",
        ),
    ],
)
def test_each_warning_has_its_line(body, code, line):
    assert found(body) == [(code, line)]
    assert run("check", write(body)).exit_code == 0


@pytest.mark.parametrize(
    ("effects", "condition", "never"),
    [
        ("", "key", True),
        ("key = true", "key", False),
        ("n += 1", "n < 0", True),
        ("n += 1", "n > 999", False),
        ("n += 1", "n > 5 and n < 3", True),
        ("n += 1", "n > 5 and n < 7", False),
        ("n -= 1", "1 <= n", True),
        ("n = 2", "n == 1 or key", True),
        ("n = 2", "n + 1 == 3", False),
        ("n = roll('1d6')", "n == 77", False),
        ("who = 'b'", "who == 'c'", True),
        ("who += 'b'", "who == 'abb'", False),
        ("", "n > 0 and hero.coin > 0", True),
        ("", "n > 0 or hero.coin > 0", False),
        ("n += 1", "n > hero.coin", False),
        ("give('bow')", "has('bow')", False),
        ("", "false", False),
        ("who = 'King’s  Key'", 'who == \\"king\'s key\\"', False),
        ("", "who != 'A'", True),
        ("", "who > 'B'", True),
        ("", "who < 'B'", False),
        ("", "hero.coin > 5 and hero.coin < 3", True),
        ("", "hero.name == 'Bo' or key", False),
    ],
)
def test_a_condition_is_called_never_true_only_when_that_is_certain(effects, condition, never):
    body = f'{VARS}{USE}{GO}[scene.start.choice.x]\ntext = "X"\nsay = "X"\ndo = "{effects}"\n[scene.start.choice.y]\ntext = "Y"\nsay = "Y"\nif = "{condition}"\n{END}'
    assert [code for code, _ in found(body)] == ["never-true"] * never


def test_what_once_choices_can_add_is_counted():
    body = f'{VARS}{USE}{GO}[scene.start.choice.x]\ntext = "X"\nonce = true\ndo = "n += 2"\nsay = "{{if n >= 2}}a{{elif n > 2}}b{{end}}"\n{END}'
    assert [code for code, _ in found(body)] == ["never-true"]


@pytest.mark.parametrize(
    "body",
    [
        '[scene.start]\ninclude = "hub"\n[scene.hub.choice.go]\ntext = "Go"\ngoto = "end"\n' + END,
        '[scene.start]\ngoto = { draw = "x" }\n[scene.end]\ntags = "x"\nending = "win"',
        '[clock.c]\nsize = 3\nfull = "end"\n[scene.start.choice.wait]\ntext = "Wait"\ndo = "tick(\'c\')"\n'
        + END,
        'taken_out = "end"\n[scene.start.choice.jump]\ntext = "Jump"\ndo = "wound(2)"\n' + END,
        GO
        + '[scene.start.choice.shop]\ntext = "Shop"\ncall = "shop"\n[scene.shop]\nreturn = true\n'
        + END,
        GO + 'check = { skill = "lore", difficulty = 28 }\nsuccess = {}\nfailure = {}\n' + END,
        '[vars]\nwho = ""\n' + GO + 'ask = "who"\nsay = "{if who == \'Bo\'}Hi{end}"\n' + END,
    ],
)
def test_there_are_no_false_alarms(body):
    assert found(body) == []


ROLL = '[scene.start.choice.try]\ntext = "Try"\ncheck = { skill = "lore", difficulty = 9 }\nsuccess = "end"\n'
AWAY = GO + '[scene.start.choice.away]\ntext = "Away"\n'


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (ROLL + 'failure = { say = "You fall." }\n', "retry = true"),
        (ROLL + 'failure = { call = "a" }\n[scene.a]\nreturn = true\n', "used up"),
        (ROLL + "failure = {}\nretry = true\n", "No problems"),
        (ROLL + 'failure = "end"\n', "No problems"),
        ('[scene.start]\nelse = "end"\n' + ROLL + "failure = {}\n", "No problems"),
        (ROLL + 'failure = { call = "a" }\n[scene.a]\nleave = "end"\n', "No problems"),
        (ROLL + 'failure.do = "tick(\'c\')"\n[clock.c]\nsize = 1\nfull = "end"\n', "No problems"),
        (AWAY + 'flashback = "a"\n[scene.a]\ngoto = "end"\n', '"a" reaches no return'),
        (AWAY + 'flashback = "a"\n[scene.a]\nleave = "start"\n', "No problems"),
        (AWAY + 'call = "a"\n[scene.a]\ngoto = "start"\n', 'goes back to "start" by goto'),
        (AWAY + 'call = "a"\n[scene.a]\ngoto = "end"\n', "No problems"),
        (AWAY + 'call = "a"\n[scene.a]\ngoto = "b"\n[scene.b]\nreturn = true\n', "No problems"),
        (AWAY + 'goto = "a"\n[scene.a]\nreturn = true\n', "call in place of goto"),
        (GO + '[scene.strt.choice.x]\ntext = "X"\ngoto = "end"\n', 'Did you mean "start"?'),
    ],
)
def test_a_player_who_could_be_stranded_is_warned_of(body, said):
    assert said in run("check", write(body + END)).stdout


@pytest.mark.parametrize("line", ['do = "key == true"', 'do = "kye = true"', "key = true"])
def test_an_effect_that_was_not_understood_brings_no_warnings(line):
    body = f'{VARS}{USE}{GO}if = "key"\n[scene.start.choice.x]\ntext = "X"\n{line}\n{END}'
    assert [where for _, where in found(body)] == [line]


def test_the_examples_are_clean_and_the_report_ends_with_counts():
    assert run("check", DATA / "scree.toml").stdout.startswith("No problems.")
    assert (
        run("check", DATA / "toll-bridge.toml").stdout
        == "No problems.\n4 scenes, 7 choices, 130 words, 2 endings.\n"
    )


def test_warnings_come_in_the_same_run_as_errors():
    body = f'{VARS}{USE}{GO}if = "key"\n[scene.start.choice.x]\ntext = "X"\ngoto = "atic"\n[scene.attic]\ngoto = "end"\n[scene.shed]\ngoto = "end"\n{END}'
    assert found(body) == [
        ("never-true", 'if = "key"'),
        ("unknown-name", 'goto = "atic"'),
        ("unreachable", "[scene.shed]"),
    ]


def test_a_forgotten_goto_is_named_and_the_scenes_that_it_cuts_off_point_back():
    body = f'{GO}[scene.start.choice.climb]\ntext = "Climb"\n[scene.attic]\ngoto = "roof"\n[scene.roof]\ngoto = "end"\n{END}'
    _, attic, roof = json.loads(run("check", write(body), "--json").stdout)
    assert 'Is a goto missing from the choice "start.climb"?' in attic["message"]
    assert (roof["code"], 'only after "attic"' in roof["message"]) == ("unreachable", True)


def codes(body):
    return [p["code"] for p in json.loads(run("check", write(body), "--json").stdout)]


def with_choice(keys, more=""):
    return f'{GO}[scene.start.choice.x]\ntext = "X"\n{keys}\n{END}{more}'


CHECK = 'check = { skill = "lore", difficulty = 9 }\n'


@pytest.mark.parametrize(
    ("keys", "idle"),
    [
        ("", True),
        ("once = true", True),
        ('needs = "hero.coin > 1"', True),
        (CHECK + "success = {}\nfailure = {}", True),
        ('say = "Nothing."', False),
        ('needs = false\nlocked = "Not today."', False),
        ('if = "false"', False),
        ("""[scene.start]\ntext = "{chose('start.x')}" """, False),
        ('once = true\n[scene.start]\nelse = "end"', False),
    ],
)
def test_a_choice_that_does_nothing_is_warned_of_unless_taking_it_matters(keys, idle):
    assert found(with_choice(keys)) == [("idle-choice", "[scene.start.choice.x]")] * idle


BUY = """do = ["hero.coin -= 50", "give('sword')"]\n"""
SHOP = """[scene.shop]\nenter = ["hero.coin -= 50", "give('sword')"]\ngoto = "end"\n"""
RICH = "[hero.h]\ncoin = 60\n"


@pytest.mark.parametrize(
    ("keys", "more", "free"),
    [
        (BUY, "", True),
        (BUY, RICH, True),
        (BUY + "once = true", RICH, False),
        (BUY + "once = true", '[scene.start]\nenter = "hero.coin += 50"', False),
        (BUY + 'needs = "hero.coin >= 50"', "", False),
        (BUY + 'if = "hero.coin > 49"', "", False),
        (BUY + 'needs = "50 <= hero.coin"', "", False),
        (BUY + 'needs = "hero.coin >= 5"', "", True),
        (BUY + """if = "not has('sword')" """, "", True),
        ('do = "hero.coin = hero.coin - 5"\ngoto = "end"', "", True),
        ('do = "hero.xp -= 5"', "", True),
        ('do = "hero.coin -= min(5, hero.coin)"', "", False),
        (CHECK + 'success = "end"\nfailure.do = "hero.coin -= 5"', "", False),
        (CHECK + f'failure = "end"\nsuccess.{BUY}', "", True),
        (f'[[scene.start.choice.x.then]]\nif = "hero.coin >= 50"\n{BUY}', "", False),
        ('goto = "shop"', SHOP, True),
        ('goto = "shop"\nneeds = "hero.coin >= 50"', SHOP, False),
        ("""do = ["take('dagger')", "give('sword')"]""", "", True),
        ("""do = ["take('dagger')", "give('sword')"]\nneeds = "has('dagger')" """, "", False),
    ],
)
def test_a_price_that_a_poor_hero_is_let_off_is_warned_of(keys, more, free):
    assert codes(with_choice(keys, more)) == ["unpaid"] * free


STRIKE = '[scene.start.choice.y]\ntext = "Y"\nneeds = "matches > 0"\ndo = "matches -= 1"\n'


@pytest.mark.parametrize(
    ("variables", "keys", "more", "free"),
    [
        ("Gold = 3", 'do = "Gold -= 5"\ngoto = "end"', "", True),
        ("gold = 9", 'do = "gold -= 5"\ngoto = "end"', "", False),
        ("gold = 9", 'do = "gold = gold - 5"', "", True),
        ("gold = 9", 'do = "gold -= 5"\nneeds = "gold >= 5"', "", False),
        ("gold = 3", 'do = "gold -= 5"\nneeds = "gold >= 2"', "", True),
        ("gold = 3", 'do = "gold -= min(5, gold)"', "", False),
        ("gold = 3", 'do = ["gold -= 5", "gold = max(0, gold)"]', "", False),
        ("gold = 3", 'do = "gold -= 5"\nsay = "{if gold < 0}You are in debt.{end}"', "", False),
        ("trust = 0", 'do = "trust -= 1"', "", False),
        ("matches = 3", 'do = "matches -= 1"', STRIKE, True),
        ("rich = false", BUY + 'if = "rich"', '[scene.start]\nenter = "rich = hero.coin >= 50"', False),
        ("fee = 0", 'do = ["fee = min(5, hero.coin)", "hero.coin -= fee"]', "", False),
    ],
)  # fmt: skip
def test_a_writers_own_variable_may_be_a_purse_or_test_one(variables, keys, more, free):
    assert codes(f"[vars]\n{variables}\n{with_choice(keys, more)}") == ["unpaid"] * free


@pytest.mark.parametrize(
    ("conditions", "hidden"),
    [
        (["n > 1", "n > 5"], True),
        (["n > 5", "n > 1"], False),
        (["n > 1", "n == 0", "n > 1 and hero.coin"], True),
        (["n < 3", "n > 2", "n == 2 or n == 3"], True),
        (["hero.coin >= 5", "hero.coin >= 50"], True),
        (["visits('start') > 1", "visits('Start') > 2"], True),
        (["visits('start') > 1", "visits('end') > 2"], False),
        (["n > hero.coin", "n > hero.coin"], True),
        (["n > hero.coin", "n > hero.xp"], False),
        (["hero.name == 'Bo'", "hero.name == 'BO'"], True),
    ],
)
def test_a_branch_that_an_earlier_one_always_takes_from_is_warned_of(conditions, hidden):
    def at_last_line(keys, last):
        body = "[vars]\nn = 0\n" + with_choice(f'do = "n += 1"\n{keys}')
        return found(body) == [("shadowed", last)] * hidden

    lines = [f'{{ if = "{each}", goto = "end" }},' for each in conditions]
    branches = "\n".join(["[", *lines, "]"])
    tags = [f"{{{'el' * bool(n)}if {each}}}x" for n, each in enumerate(conditions)]
    assert at_last_line(f"then = {branches}", lines[-1])
    assert at_last_line(f"{CHECK}success = {{}}\nfailure = {branches}", lines[-1])
    assert at_last_line('say = """\n' + "\n".join(tags) + '\n{end}"""', tags[-1])


def test_a_branch_with_no_condition_must_come_last():
    then = 'then = [\n"end",\n{ if = "hero.coin", goto = "start" },\n]'
    assert found(with_choice(then)) == [("shadowed", '"end",')]


HUB = """[scene]
start.choice.a = { text = "A", once = true, goto = "a" }
start.choice.b = { text = "B", once = true, goto = "b" }
a.goto = "start"
b.choice.back = { text = "Back", goto = "start" }
b.choice.out = { text = "Out", goto = "end" }
end.ending = "win"
"""


@pytest.mark.parametrize(
    ("old", "new", "stuck"),
    [
        ("", "", True),
        ('"Back",', '"Back", once = true,', True),
        ('a.goto = "start"', 'a.goto = "c"\nc.goto = "start"', True),
        ('a.goto = "start"', 'a.goto.draw = "t"\nc = { tags = "t", goto = "start" }', True),
        ("start.choice.b", 'start.include = "menu"\nmenu.choice.b', True),
        ('"B", once = true,', '"B",', False),
        ("a.goto", 'start.else = "end"\na.goto', False),
        ('a.goto = "start"', 'a.goto = "end"', False),
        ('a.goto = "start"', """a.then = [{ if = "visits('b')", goto = "end" }, "start"]""", False),
        ('"Back",', """"Back", if = "not visits('a')",""", False),
    ],
)
def test_a_hub_is_warned_of_if_each_of_its_choices_is_once_and_surely_leads_back(old, new, stuck):
    assert codes(HUB.replace(old, new)) == ["trap"] * stuck
