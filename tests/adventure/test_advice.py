"""Each common slip gets one error, which says what to write."""

import pytest

from tests.kit import TOLL_BRIDGE, problems, run, write

THINGS = '[vars]\nn = 0\n[item.rope]\n[person.mags]\n[cost.noise]\ntext = "Noise"\n'
CHOICE = '[scene.start.choice.go]\ntext = "Go"\n'
TERMS = 'check = { skill = "lore", difficulty = 9 }\n'
CHECK = CHOICE + "success = {}\nfailure = {}\n"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (CHECK + TERMS + 'help = "mags"', "of a choice. It goes inside the braces of check"),
        (CHECK + TERMS.replace("9", "9, retry = true"), "of a check. It goes outside check"),
        (CHOICE + 'ending = "win"', "Only a scene can end"),
        (CHOICE + 'title = "Go"', "under [scene.start]"),
        (CHOICE + "n = 1", 'do = "n = …"'),
        (CHOICE + 'next = "start"', 'Did you mean "goto"?'),
        ('[scene.start.climb]\ntext = "Climb"', "[scene.start.choice.climb]"),
        ('[scene.start.choice]\ntext = "Climb"\n' + TERMS, "choice needs a name"),
        ('[[scene.start.choice]]\ntext = "Climb"', "choice needs a name"),
        (CHOICE + "do = \"n -= 2, give('rope')\"", 'do = ["…", "…"]'),
        (CHOICE + 'do = "n -= 2, n += 1"', 'do = ["…", "…"]'),
        (CHOICE + 'do = "n = 1"\ndo = "n = 2"', 'do = ["…", "…"]'),
        (CHOICE + 'needs = "rope"', "has('rope')"),
        (CHOICE + 'needs = "mags"', "along('mags')"),
        (CHOICE + 'do = "join("mags")"', "single quotes"),
        (CHOICE + 'do = "join(mags)"', "join('mags')"),
        (CHOICE + 'say = "He says "halt"."', '"""He says'),
        (CHOICE + 'fight.foes = "wolf"\nsuccess = {}\ndefeat = {}', "write victory"),
        (CHOICE + TERMS + "success = {}\ndefeat = {}", "write failure"),
        (CHOICE + TERMS + 'failure = {}\nsuccess = "You reach the top."', "success = { say ="),
        (CHOICE + TERMS + 'failure = {}\nsuccess = { if = "n" }', "give a list"),
        (CHECK + TERMS + 'cost = "noise"', 'costs = ["noise"]'),
        (CHECK + TERMS.replace("lore", "lockpicking"), "stealth, athletics"),
        (CHOICE + "[item.lamp]\nprice = 5", "Sell it in a choice"),
        ("[scene.start]\nending = true", '"win", "loss" or "mixed"'),
    ],
)
def test_a_slip_is_told_what_to_write(body, said):
    [problem] = problems(write(THINGS + body))
    assert said in problem.message


@pytest.mark.parametrize("source", ["kaernest", TOLL_BRIDGE])
def test_a_slip_on_the_command_line_quotes_no_toml(source):
    assert run("fight", source, "bandti").stderr == (
        'There is no foe or person called "bandti". Did you mean "bandit"?\n1 error.\n'
    )
