"""Each common slip gets one error, which says what to write."""

import pytest

from tests.kit import TOLL_BRIDGE, play, problems, run, write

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
        (CHOICE + 'next = "start"', "write goto = "),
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
        ("[scene.start]\nending = true", '"win", "loss", "mixed" or "end"'),
        (CHOICE + 'say = "One\x0btwo"', "soft line break here (U+000B)"),
        (CHOICE + "say = '''\nOne\x0btwo'''", "soft line break here (U+000B)"),
        (CHOICE + 'say = "One"\u2028once = true', "soft line break here (U+2028)"),
        (CHOICE + 'say = "One\x1ftwo"', "invisible character here (U+001F)"),
        (CHOICE + r'say = "\*knock\*"', r"write \\* for an asterisk"),
        (CHOICE + "[item.lamp]\naño = 1", 'such as "ñ". Write "año" = …'),
        (CHOICE + "[item.lamp]\n名前.x = 1", 'Write "名前".x = …'),
        (CHOICE + "say = { a = 1, été = 2 }", 'Write "été" = …'),
        (CHOICE + "[scene.café.choice.sí]", 'Write [scene."café".choice."sí"]'),
        (CHOICE + "[[scene.किला.then]]", 'Write [[scene."किला".then]]'),
        (CHOICE + "sticky = true", "unless it has once = true"),
        (CHOICE + 'divert = "start"', 'Write goto = "a_scene"'),
        (CHOICE + 'link = "start"', 'write goto = "a_scene"'),
        (CHOICE + 'choice.a.text = "A"\ngather = { say = "So." }', "next = {"),
        ('[scene.start]\nchoices = ["Left", "Right"]', "choice.north = {"),
        ('[scene.start]\noptions.left = { text = "Left" }', "choice.north = {"),
        (CHOICE + '[passage.quay]\ntext = "Mud."', "[scene.some_id]"),
        (CHOICE + "=== quay ===", "ink starts a knot"),
        (CHOICE + ":: The Quay", "solo import"),
        (CHOICE + '* "Hello," I said.', "ink offers a choice"),
        (CHOICE + "* * [It's late]", "ink nests a choice"),
        (CHOICE + "- - She nods.", "next = {"),
        (CHOICE + "-> quay", 'goto = "a_scene"'),
        (CHOICE + "-> END", 'ending = "end"'),
        (CHOICE + "~ n = 1", 'do = "gold += 1"'),
        (CHOICE + "[[North->quay]]", "Twine link"),
        (CHOICE + 'say = """\n-> a \\q"""', "a backslash starts"),
        (CHOICE + "Él dijo hola.", "all text is in quotes"),
    ],
)
def test_a_slip_is_told_what_to_write(body, said):
    [problem] = problems(write(THINGS + body))
    assert said in problem.message


def test_a_story_with_no_dice_is_not_told_of_checks():
    [problem] = problems(write('rules = "none"\n[hero.bo]\nage = 9\n[scene.start]\nending = "end"'))
    assert "not a key of [hero.bo]" in problem.message


@pytest.mark.parametrize("source", ["kaernest", TOLL_BRIDGE])
def test_a_slip_on_the_command_line_quotes_no_toml(source):
    assert run("fight", source, "bandti").stderr == (
        'There is no foe or person called "bandti". Did you mean "bandit"?\n1 error.\n'
    )


def test_a_key_in_quotes_may_have_any_letters():
    body = '[vars]\n"año" = 1\n[scene.start]\ngoto = "café"\n[scene."café"]\ntext = "{año}"\nending = "win"'
    assert "\n\n1\n\n" in play(body).text
