import json

import pytest

from tests.kit import play, problems, write

SETTING = """
[vars]
n = 7
on = true
who = "Ysa"
[hero.h]
name = "Bo"
coin = 4
attributes.vigor = 2
skills.stealth = 3
items = ["bow", "bow"]
[scene.start]
choice.wait.text = "Wait"
"""


def with_key(key, value):
    return f"{SETTING}{key} = {json.dumps(value)}\n"


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("n + 2 * 3 - 1", "12"),
        ("(n + 2) * 3", "27"),
        ("n - (2 - 1)", "6"),
        ("n / 2", "3"),
        ("-n / 2", "-4"),
        ("n % 4", "3"),
        ("1 < n <= 7", "true"),
        ("not on or n == 8", "false"),
        ("n and on", "true"),
        ("'a' if n - 7 else 'b'", "b"),
        ("min(n, 3, 5) + max(1, 2) + abs(-4)", "9"),
        ("who + '!'", "Ysa!"),
        ("who < 'Z' and True", "true"),
        ("N", "7"),
        ("'a\u00a0b'\u00a0if n\u3000> 1 else ''", "a\u00a0b"),
        ("hero.name", "Bo"),
        ("hero.vigor + hero.stealth + hero.lore + hero.coin + hero.effort", "12"),
        ("has('Bow') + visits('start') + chose('start.wait')", "3"),
        ("+".join(["n"] * 400), "2800"),
    ],
)
def test_an_expression_gives_its_value(expression, shown):
    assert play(with_key("text", f"<{{{expression}}}>")).text.endswith(f"<{shown}>")


def test_effects_run_in_order_one_a_line_or_in_a_list():
    lines = "n += 3\n\n  n -= hero.coin\nhero.coin -= 99"
    player = play(with_key("enter", [lines, "who += '!'", "take('bow')", "give('dagger', 2)"]))
    assert player.vars == {"n": 6, "on": True, "who": "Ysa!"}
    assert (player.hero["coin"], player.hero["items"]) == (0, ["bow", "dagger", "dagger"])


@pytest.mark.parametrize(
    ("expression", "code", "said"),
    [
        ("n = 2", "syntax", "=="),
        ("n > 1 && on", "syntax", '"and"'),
        ("n > 1 || on", "syntax", '"or"'),
        ("!on", "syntax", '"not"'),
        ("who == “Ysa”", "syntax", "curly"),
        ("has(‘bow’)", "syntax", "curly"),
        ("(n > 1", "syntax", "("),
        ("", "syntax", "nothing"),
        ("n ** 99", "syntax", "n ** 99"),
        ("roll('1d6') > 3", "syntax", "only in do, enter"),
        ("[x for x in who]", "syntax", "not something"),
        ("who.__class__", "unknown-name", "who.__class__"),
        ("hero.__class__", "unknown-name", "__class__"),
        ("__import__('os')", "unknown-name", "function"),
        ("woh == 'x'", "unknown-name", '"who"'),
        ("coin > 1", "unknown-name", '"hero.coin"'),
        ("hero.stelth", "unknown-name", '"stealth"'),
        ("has('bwo')", "unknown-name", '"bow"'),
        ("chose('start.wiat')", "unknown-name", '"start.wait"'),
        ("has(bow)", "wrong-type", "quotes"),
        ("has()", "wrong-type", "has('rope')"),
        ("who", "wrong-type", "text"),
        ("who > 3", "wrong-type", "text"),
        ("who * 9999", "wrong-type", "numbers"),
        ("on + 1", "wrong-type", "true or false"),
        ("n > 1.5", "wrong-type", "1.5"),
        ("give('bow')", "wrong-type", "effect"),
        ("n > 1" + "0" * 16, "too-large", "10^15"),
        ("n > " + "1 + " * 250 + "1", "too-large", "1,000"),
        ("(" * 51 + "n" + ")" * 51, "too-large", "50"),
        ("not " * 60 + "n", "too-large", "50"),
    ],
)
def test_a_mistake_in_a_condition_is_named(expression, code, said):
    [problem] = problems(write(with_key("choice.wait.if", expression)))
    assert (problem.code, said in problem.message) == (code, True), problem.message


@pytest.mark.parametrize(
    ("effect", "code", "said"),
    [
        ("n == 2", "syntax", "single ="),
        ("n++", "syntax", "+= 1"),
        ("n *= 2", "syntax", "x = x * 2"),
        ("import os", "syntax", "not an effect"),
        ("n = roll('2x6')", "syntax", "2d6+1"),
        ("n = roll('999d6')", "too-large", "100 dice"),
        ("n = 'x'", "wrong-type", "a number"),
        ("on = 1", "wrong-type", "true or false"),
        ("hero.vigor = 9", "wrong-type", "cannot be set"),
        ("has('bow')", "wrong-type", "changes nothing"),
        ("fresh = 1", "unknown-name", "[vars]"),
        ("giv('bow')", "unknown-name", '"give"'),
        ("inflict('shakken')", "unknown-name", '"shaken"'),
    ],
)
def test_a_mistake_in_an_effect_is_named(effect, code, said):
    [problem] = problems(write(with_key("enter", effect)))
    assert (problem.code, said in problem.message) == (code, True), problem.message


def test_an_expression_at_the_limits_works():
    nested = "(" * 50 + "n" + ")" * 50
    assert play(with_key("text", f"{{{nested}}} {{{'-' * 50}n}} {{1{'0' * 15}}}")).text.endswith(
        "7 7 1" + "0" * 15
    )
