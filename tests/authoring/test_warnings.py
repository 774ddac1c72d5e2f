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
            GO + 'check = { skill = "lore", difficulty = 29 }\nsuccess = {}\nfailure = {}\n' + END,
            "impossible-check",
            'check = { skill = "lore", difficulty = 29 }',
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
    ],
)
def test_a_condition_is_called_never_true_only_when_that_is_certain(effects, condition, never):
    body = f'{VARS}{USE}{GO}[scene.start.choice.x]\ntext = "X"\ndo = "{effects}"\n[scene.start.choice.y]\ntext = "Y"\nif = "{condition}"\n{END}'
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
    attic, roof = json.loads(run("check", write(body), "--json").stdout)
    assert 'Is a goto missing from the choice "start.climb"?' in attic["message"]
    assert (roof["code"], 'only after "attic"' in roof["message"]) == ("unreachable", True)
