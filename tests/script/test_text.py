import json

import pytest

from tests.kit import play, problems, write


def scene(text, name="Bo"):
    return f"""
[vars]
n = 2
yes = true
no = false
[hero.h]
name = {json.dumps(name)}
[scene.start]
text = {json.dumps(text)}
choice.wait.text = "Wait, {{hero.name}}"
"""


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("  One\n  line.\n\n\n  Two.\n", "One line.\n\nTwo."),
        ("Sing:\n  > la\n  >   la\nDone\nnow.", "Sing:\nla\n  la\nDone now."),
        ("{{n}} is {n}", "{n} is 2"),
        ("{if n == 1}a{elif n == 2}b{if no}c{else}d{n}{end}{else}e{end}", "bd2"),
        ("a {if no}b{end} c", "a c"),
        ("a {if no}b{end}.", "a."),
        ("a\n{if no}b{end}\nc", "a c"),
        ("a\n\n{if no}b{end}\n\nc", "a\n\nc"),
        ("a\n{if yes}\nb\n{end}\nc", "a b c"),
        ("a\n{if no}\nb\n{else}\n\nc\n{end}", "a\n\nc"),
        ("*soft* and **strong** and ***both***", "soft and strong and both"),
        ("*{n} {if yes}across{end}*", "2 across"),
        ("2 * 3 * 4 is {2 * 3 * 4}", "2 * 3 * 4 is 24"),
        ("{'}'}{if 'a{' == 'a{'}!{end}", "}!"),
        ("it's {n}, isn't it {n}", "it's 2, isn't it 2"),
    ],
)
def test_text_is_laid_out(text, shown):
    assert play(scene(text)).types("look").text == shown


def test_a_value_is_never_read_as_markup():
    name = "> *[bold]{gold}<b>=1+1*"
    player = play(scene("{hero.name}\n*waits*", name))
    assert player.option("wait")["text"] == f"Wait, {name}"
    for command in ("look", "sheet", "journal"):
        assert name in player.types(command).text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{if yes}a", "never closed"),
        ("a{end}", "no {if}"),
        ("{if yes}a{else}b{else}c{end}", "must be last"),
        ("{if yes}a{else if no}b{end}", "{elif"),
        ("{if yes}a{endif}", "{end}"),
        ("a { b", "{{"),
        ("a } b", "}}"),
        ("{}", "nothing"),
        ("red \x1b[31m", "control code"),
        ("{'\\x1b'}", "control code"),
    ],
)
def test_a_mistake_in_a_template_is_named(text, said):
    [problem] = problems(write(scene(text)))
    assert (problem.code, said in problem.message) == ("syntax", True), problem.message


def test_conditions_nest_fifty_deep_and_no_deeper():
    assert play(scene("{if yes}" * 50 + "{n}" + "{end}" * 50)).types("look").text == "2"
    [problem] = problems(write(scene("{if yes}" * 51 + "{end}" * 51)))
    assert problem.code == "too-large"
