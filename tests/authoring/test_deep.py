"""`solo check --deep`: what it finds, what it says, and that each way there replays."""

import json

import pytest

from solo import load
from solo.adventure.choices import Action, Choice, WrittenCost
from solo.adventure.keys import keys_of
from solo.adventure.scenes import Scene
from solo.authoring.deep import search
from solo.authoring.deep.check import Extent, deep_check
from solo.loading.sources import find_adventure
from solo.script.text import Text
from tests.kit import Player, run, write

END = '\n[scene.end]\nending = "win"\n'
WAIT = 'choice.wait = { text = "Wait", say = "Time passes." }'
FERRY = """
[hero.h]
name = "H"
items = "token"
skills = { athletics = 2 }
[item.token]
name = "the ferry token"
weight = 2
[scene.start]
choice.leap = { text = "Leap", check = { skill = "athletics", difficulty = "routine" }, success = "quay", failure = "quay" }
[scene.quay]
choice.board = { text = "Board", needs = "has('token')", goto = "end" }
choice.wait = { text = "Wait", say = "Time passes." }
"""
BRAWL = """
choice.brawl = { text = "Brawl", fight = { foes = "rat" }, victory = { do = "won = true", goto = "quay" }, defeat = "quay" }
[foe.rat]
name = "a rat"
"""


def gate(needs):
    return f'[scene.gate]\nchoice.go = {{ text = "Go", needs = "{needs}", goto = "end" }}\n{WAIT}\n'


def errors(body):
    """Each error of the JSON face, with a player who has followed its way there."""
    path = write(body + END)
    result = run("check", path, "--deep", "--json", "--seconds", 20)
    found = [each for each in json.loads(result.stdout) if each["severity"] == "error"]
    assert result.exit_code == bool(found)
    for error in found:
        error["source"] = path.read_text().split("\n")[error["line"] - 1]
        player = error["player"] = Player(path, new=True, seed=error["seed"], rolls=error["rolls"])
        player.types(*error["answers"][:-1])
        if error["answers"]:
            player.tries(error["answers"][-1])
        assert (player.error is not None) == (error["code"] == "fails")
    return found


def the_lock(body):
    [error] = errors(body)
    assert error["code"] == "soft-lock"
    assert "go" not in error["player"].open_ids
    return error


def clean(body):
    found = deep_check(load(write(body + END)), 120)
    assert found.problems == ()
    return found


def test_a_lock_names_the_condition_that_blocks_and_the_step_that_did_the_damage():
    error = the_lock(FERRY)
    assert "the ferry token was given up in a bargain at start.leap" in error["message"]
    assert error["source"].startswith("choice.board")
    assert error["player"].open_ids == ["wait"]


def test_the_text_gives_a_command_and_the_answers():
    path = write(FERRY + END)
    said = run("check", path, "--deep").stdout
    assert f"solo play {path} --new --seed 1 --rolls " in said
    assert "and answer: leap, " in said
    assert "\n1 error.\n" in said


def test_an_item_that_cannot_be_given_up_locks_nothing():
    assert clean(FERRY.replace("weight = 2", "keep = true")).extent is Extent.ALL


def test_a_lock_is_found_among_fights_that_cannot_open_it():
    error = the_lock(FERRY + BRAWL + "[vars]\nwon = false")
    assert "ferry token" in error["message"]


def test_a_lock_is_found_where_the_purse_can_only_shrink():
    body = f"""[hero.h]\nname = "H"\ncoin = 6\n[vars]\nwon = false\n[scene.start]\ngoto = "quay"
[scene.quay]\nchoice.go = {{ text = "Go", needs = "hero.coin >= 5", goto = "end" }}
choice.ale = {{ text = "Ale", do = "hero.coin -= 3" }}{BRAWL}"""
    assert "needs `hero.coin >= 5`, and hero.coin went from 6 to " in the_lock(body)["message"]


def test_no_lock_is_certain_where_a_sampled_fight_might_open_it():
    brawl = BRAWL.replace("won = true", "won = hero.coin > 9")
    body = f"""[vars]\nwon = false\n[scene.start]\ngoto = "quay"\n[scene.quay]
choice.go = {{ text = "Go", needs = "won", goto = "end" }}{brawl}"""
    found = deep_check(load(write(body + END)), 1)
    assert (found.problems, found.sampled) == ((), ("fights",))


def test_each_hero_is_searched_and_the_first_answer_chooses():
    heroes = '[hero.rich]\nname = "R"\ncoin = 5\n[hero.poor]\nname = "P"\n'
    error = the_lock(heroes + '[scene.start]\ngoto = "gate"\n' + gate("hero.coin >= 5"))
    assert error["answers"] == ["poor"]


def test_a_hero_who_is_made_in_play_is_sampled():
    body = 'custom_heroes = true\n[scene.start]\ngoto = "gate"\n' + gate("hero.coin > 100000")
    assert the_lock(body)["answers"][0] == "custom"


def chain(effect):
    scenes = ["start", *(f"s{n}" for n in range(1, 20)), "gate"]
    return "".join(
        f"""[scene.{scenes[n]}]
choice.{"ab"[n % 3 == 0]} = {{ text = "This", do = "{effect(n)}", goto = "{scenes[n + 1]}" }}
choice.{"ba"[n % 3 == 0]} = {{ text = "That", goto = "{scenes[n + 1]}" }}
"""
        for n in range(20)
    )


FLAGS = "[vars]\n" + "".join(f"f{n} = false\n" for n in range(20))
ONE_IN_A_MILLION = {
    "a count of choices": "[vars]\nn = 0\n" + chain(lambda _: "n += 1") + gate("n < 20"),
    "twenty flags": FLAGS
    + chain(lambda n: f"f{n} = true")
    + gate(" or ".join(f"{'not ' * (n % 2)}f{n}" for n in range(20))),
    "a run of rolls": """[vars]\nn = 0\ndie = 0\n[scene.start]
choice.throw = { text = "Throw", do = "die = roll('1d10')", then = [{ if = "die != 7", goto = "end" }, { if = "n == 5", goto = "gate" }, { do = "n += 1" }] }
"""
    + gate("n < 5"),
    "rolls at once": """[vars]\na = 0\nb = 0\nc = 0\n[scene.start]
enter = ["a = roll('1d100')", "b = roll('1d100')", "c = roll('1d100')"]\ngoto = "gate"
"""
    + gate("a != 13 or b != 77 or c != 41"),
    "a huge die": """[vars]\na = 0\n[scene.start]\nenter = "a = roll('1d1000000')"\ngoto = "gate"\n"""
    + gate("a != 654321"),
    "a rare draw": """[vars]\ncursed = false\n[scene.start]\ngoto = { draw = "road" }
[scene.plain]\ntags = "road"\nweight = "999999"\ngoto = "gate"
[scene.rare]\ntags = "road"\nenter = "cursed = true"\ngoto = "gate"
"""
    + gate("not cursed"),
}


@pytest.mark.parametrize("kind", ONE_IN_A_MILLION)
def test_a_lock_that_is_met_once_in_a_million_games_is_found(kind):
    assert the_lock(ONE_IN_A_MILLION[kind])["player"].open_ids == ["wait"]


def test_a_lock_behind_more_draws_than_any_seed_could_match_is_found_by_playing_seeds():
    cards = "".join(
        f'[scene.c{n}]\ntags = "road"\nonce = true\nchoice.on = {{ text = "On", goto = "start" }}\n'
        for n in range(14)
    )
    start = '[vars]\nopen = false\n[scene.start]\ngoto = { draw = "road", else = "gate" }\n'
    start += """[scene.key]\ntags = "road"\nonce = true
choice.take = { text = "Take", do = "open = true", goto = "start" }
choice.leave = { text = "Leave", goto = "start" }\n"""
    assert "leave" in the_lock(start + cards + gate("open"))["answers"]


def test_a_lock_is_found_where_a_counter_grows_for_ever():
    body = """[vars]\nn = 0\nm = 0\nopen = true\n[scene.start]
choice.slam = { text = "Slam", do = "open = false" }
choice.pace = { text = "Pace", do = "n += 1", if = "n > m - 1" }
choice.go = { text = "Go", if = "open", goto = "end" }"""
    assert "open went from true to false at start.slam" in the_lock(body)["message"]


def test_a_lock_with_no_condition_is_shown_at_its_scene():
    body = f"""[scene.start]\nchoice.a = {{ text = "A", goto = "end" }}
choice.b = {{ text = "B", goto = "pit" }}\n[scene.pit]\n{WAIT}"""
    error = the_lock(body)
    assert (error["source"], error["answers"]) == ("[scene.pit]", ["b"])


def test_a_count_matters_only_as_far_as_it_is_compared_and_prose_not_at_all():
    found = clean("""[vars]\nshown = 0\n[scene.start]\ntext = "{shown} {visits('start')}"
choice.again = { text = "Again", do = "shown += 1", goto = "start" }
choice.go = { text = "Go", if = "visits('start') > 30 and chose('start.again') % 2", goto = "end" }""")
    assert (found.extent, found.states) == (Extent.ALL, 32)


RIDDLE = """[vars]\nword = ""\nkey = "moon"\n[scene.start]
choice.say = { text = "Say", ask = "word", then = [{ if = "word == 'Moon'", goto = "end" }] }"""


def test_the_texts_that_an_answer_is_compared_with_are_tried():
    assert clean(RIDDLE).extent is Extent.ALL
    cursed = RIDDLE.replace('goto = "end" }', 'goto = "gate" }, "end"') + "\n" + gate("key == ''")
    assert the_lock(cursed)["answers"] == ["say", "Moon"]


def test_nothing_is_certain_where_any_text_might_do():
    found = clean(RIDDLE.replace("word == 'Moon'", "word == key + 'light'"))
    assert (found.extent, found.sampled) == (Extent.SAMPLED, ("typed answers",))
    assert 'Not certain: no ending was found from the scene "start"' in str(found)


def test_a_command_can_open_the_way():
    body = '[hero.h]\nname = "H"\nxp = XP\n[scene.start]\ngoto = "gate"\n' + gate("hero.lore > 0")
    assert the_lock(body.replace("XP", "0"))["answers"] == []
    spent = the_lock(body.replace("XP", "5"))  # but only once the XP has gone on something else
    assert spent["answers"][0] == "/advance"


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ('say = "{6 / (3 - n)}"', "divided by zero"),
        ('if = "n < 3"', "no choice is left"),
        ('then = [{ if = "n == 3", return = true }]', "nowhere to return to"),
        ('check = { skill = "lore", difficulty = 9, modifier = "6 / (3 - n)" }, success = "start", failure = "start"', "divided by zero"),
    ],
)  # fmt: skip
def test_a_fault_in_play_is_found(choice, cause):
    leave = 'choice.go = { text = "Go", if = "n < 3", goto = "end" }'
    body = f'[vars]\nn = 0\n[scene.start]\n{leave}\nchoice.a = {{ text = "A", do = "n += 1", {choice} }}'
    error = errors(body)[0]
    assert error["code"] == "fails"
    assert cause in error["message"]
    assert cause in error["player"].error


def test_a_broken_always_is_shown_at_its_line_even_at_an_ending():
    [error] = (
        errors("""always = [\n"pence < 99",\n"pence >= 0",\n]\n[vars]\npence = 5\n[scene.start]
choice.bun = { text = "Bun", if = "pence > 2", do = "pence -= 2" }
choice.go = { text = "Go", do = "pence -= 2", goto = "end" }""")
    )
    assert (error["code"], error["source"]) == ("always", '"pence >= 0",')
    assert error["answers"] == ["bun", "bun", "go"]
    assert "pence went from 1 to -1 at start.go" in error["message"]


ENDLESS = """[vars]\na = 0\nb = 0\n[scene.start]\nchoice.a = { text = "A", do = "a += 1" }
choice.b = { text = "B", do = "b += 1" }\nchoice.go = { text = "Go", if = "a == b", goto = "end" }"""


def test_it_says_when_it_stopped_at_its_time_limit():
    result = run("check", write(ENDLESS + END), "--deep", "--seconds", 0.2)
    assert (result.exit_code, "stopped at its time limit" in result.stdout) == (0, True)


def test_its_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(search, "MOST_EDGES", 500)
    assert clean(ENDLESS).extent is Extent.MEMORY


def test_low_water_is_searched_completely():
    found = deep_check(load(find_adventure("low-water")), 30)
    assert (found.problems, found.extent) == ((), Extent.ALL)


@pytest.mark.parametrize(
    "options", [["--seconds", 5], ["--deep", "--seconds", 0], ["--deep", "--seconds", "nan"]]
)
def test_a_time_limit_needs_the_deep_check_and_some_time(options):
    assert run("check", write(FERRY + END), *options).exit_code == 2


def test_an_adventure_with_errors_is_not_searched():
    result = run("check", write(FERRY), "--deep")
    assert (result.exit_code, "once these errors are mended" in result.stdout) == (1, True)


def test_a_new_key_is_not_forgotten_by_the_tools_that_read_without_playing():
    """Add one here once `edges` and `outline` allow for it: see docs/architecture.md."""
    allowed_for = """goto call return leave then choice else next was check success failure
        critical_success critical_failure partial cost costs counter risk prepared fight victory
        defeat fled action do if needs once retry ask plays flashback effort image enter include
        tags weight ending repeat actions"""
    keys = {
        name
        for declared in (Scene, Choice, Action, WrittenCost)
        for name, key in keys_of(declared).items()
        if key.annotation not in (Text, Text | None)
    }
    assert keys == set(allowed_for.split())
