"""Choices within choices."""

import json

import pytest

from tests.kit import edit, play, problems, run, write

PARLOUR = """
rules = "none"
[vars]
late = false
[scene.start]
text = "The widow pours."
next = "quay"
choice.leave.text = "Take your leave"
[scene.start.choice.sunday]
text = "Ask about Sunday"
say = "He went up at eleven."
choice.sure = { text = "Sure?", say = "No.", do = "late = true" }
choice.wait = { text = "Say nothing" }
next = { say = "She moves the kettle." }
[scene.quay]
text = "The quay. {chose('start.sunday.sure')}"
ending = "end"
"""


@pytest.mark.parametrize(("answer", "said"), [("sure", "No.\n\n"), ("wait", "")])
def test_each_next_runs_in_turn_from_the_inside_out(answer, said):
    player = play(PARLOUR).types("sunday")
    assert (player.scene, player.prompt, player.ids) == ("start", "choice", ["sure", "wait"])
    player.types(answer)
    assert player.text.startswith(f"{said}She moves the kettle.\n\nThe quay. {int(bool(said))}")
    assert player.ending == "end"


def test_past_the_scenes_own_next_its_choices_are_offered_again():
    body = PARLOUR.replace(
        'next = "quay"',
        'next = { say = "Well?", choice.go = { text = "Go", goto = "quay" }, choice.stay.text = "Stay" }',
    )
    player = play(body).types("sunday", "wait")
    assert player.ids == ["go", "stay"]
    assert (player.types("stay").ids, player.text) == (["leave", "sunday"], "")


@pytest.mark.parametrize(("more", "said"), [("", ""), ('else.say = "Nothing."', "Nothing.\n\n")])
def test_a_set_with_nothing_to_take_runs_its_else_and_then_its_next(more, said):
    body = PARLOUR.replace('"Sure?",', '"Sure?", if = "late",').replace(
        '"Say nothing" }', f'"Say nothing", if = "late" }}\n{more}'
    )
    assert f"eleven.\n\n{said}She moves" in play(body).types("sunday").text


def test_a_game_is_saved_among_them_with_what_led_there_and_undo_goes_back_one():
    player = play(PARLOUR).types("sunday").resumed()
    assert (player.ids, "at eleven" in player.text) == (["sure", "wait"], True)
    assert player.types("sure", "undo").ids == ["sure", "wait"]
    assert player.types("undo").ids == ["leave", "sunday"]


def test_renames_reach_them_and_their_counts():
    body = PARLOUR.replace('next = "quay"', 'choice.go = { text = "Go", goto = "quay" }').replace(
        '"Sure?",', '"Sure?", once = true,'
    )
    player = play(body).types("sunday", "sure", "sunday")
    edit(player.path, "[scene.start.choice.sunday]", '[scene.start.choice.night]\nwas = "sunday"')
    edit(player.path, "choice.sure = {", 'choice.press = { was = "sure",')
    edit(player.path, "start.sunday.sure", "start.night.press")
    player = player.resumed()
    assert player.ids == ["wait"]
    assert "The quay. 1" in player.types("wait", "go").text


def test_a_save_among_choices_that_are_gone_goes_back_to_the_choice_before():
    player = play(PARLOUR).types("sunday")
    write(
        'rules = "none"\n[vars]\nlate = false\n[scene.start]\nchoice.sunday = { text = "Ask", say = "No." }'
    )
    assert player.resumed().ids == ["sunday"]


CHECKED = """
[scene.start.choice.talk]
text = "Talk"
next.say = "Talk is over."
[scene.start.choice.talk.choice.lie]
text = "Lie"
check = { skill = "deceive", difficulty = 14, effort = false }
success = { say = "Believed.", choice.more = { text = "More", call = "aside" }, next.say = "Enough." }
failure = "end"
[scene.aside]
choice.back = { text = "Back", return = true }
[scene.end]
text = "{chose('start.talk.lie.more')}{chose('start.talk.lie.success.more')}"
ending = "loss"
"""


def test_they_hold_checks_and_calls_and_a_return_goes_on_to_next():
    player = play(CHECKED, rolls=[7, 6]).types("talk")
    assert 0 < player.option("lie")["odds"] < 1
    player = player.types("lie").resumed().types("cost:offer", "more").resumed().types("back")
    assert (player.text, player.ids) == ("Enough.\n\nTalk is over.", ["talk"])


def test_a_shared_menus_choices_fall_to_the_next_of_the_scene_that_offers_them():
    menu = '[scene.menu.choice.pack]\ntext = "Pack"\nchoice.look.text = "Look"\n'
    player = play(PARLOUR.replace('next = "quay"', 'next = "quay"\ninclude = "menu"') + menu)
    assert player.types("pack", "look").ending == "end"


def test_a_clock_can_offer_choices():
    clock = """[clock.tea]\nsize = 1\nfull.choice.run = { text = "Run", goto = "quay" }\nfull.choice.sit.text = "Sit"\n"""
    player = play(PARLOUR.replace('"late = true"', "\"tick('tea')\"") + clock).types(
        "sunday", "sure"
    )
    assert player.resumed().ids == ["run", "sit"]
    assert player.resumed().types("sit").ids == ["leave", "sunday"]


@pytest.mark.parametrize(
    ("choice", "told"),
    [
        ('goto = "start"\nchoice.b.text = "B"', "For what follows the choices, write next"),
        ('next = "start"', 'To lead on, write goto = "some_scene"'),
        ('choice.b = { text = "B", goto = "strat" }', 'Did you mean "start"?'),
        ('choice.b = { text = "B", if = "chose(\'start.a.c\')" }', "start.a.b"),
        ('b = { text = "B" }', "For a choice, write [scene.start.choice.a.choice.b]"),
    ],
)
def test_a_mistake_among_them_is_told_with_its_fix(choice, told):
    [problem] = problems(write(f'[scene.start.choice.a]\ntext = "A"\n{choice}'))
    assert told in problem.message


@pytest.mark.parametrize("body", [PARLOUR, CHECKED])
def test_the_tools_see_through_them(body):
    path = write(body.replace("[vars]\nlate = false\n", "").replace(', do = "late = true"', ""))
    assert run("check", path).output.startswith("No problems")
    found = json.loads(run("playtest", path, "--bot", "random", "--runs", 40, "--json").output)
    assert sum(found["endings"].values()) > 0
    assert run("map", path, "--dot").exit_code == 0


LOCKED = """
rules = "none"
[fact.word]
text = "The word."
tags = "clue"
[text]
door = "{plural(known('clue'), 'clue')}"
[scene.start]
text = "{door}"
choice.out = { text = "Out", needs = "known('clue') > 0", goto = "end" }
choice.wait = { text = "Wait", say = "Nothing." }
[scene.start.choice.ask]
text = "Ask"
once = true
choice.kindly = { text = "Kindly", do = "discover('word')" }
choice.rudely = { text = "Rudely", say = "No." }
NEXT
[scene.end]
ending = "end"
"""


@pytest.mark.parametrize(
    ("after", "locks"), [("", [["ask", "rudely"]]), ("next.do = \"discover('word')\"", [])]
)
def test_the_deep_check_searches_them(after, locks):
    found = json.loads(
        run("check", write(LOCKED.replace("NEXT", after)), "--deep", "--json").stdout
    )
    assert [each["answers"] for each in found] == locks


def test_the_careful_bot_learns_its_way_through_them():
    path = write(LOCKED.replace("NEXT", ""))
    found = json.loads(run("playtest", path, "--bot", "careful", "--runs", 20, "--json").stdout)
    assert found["endings"] == {"end": 20}


def test_the_deep_check_knows_what_an_action_in_a_fight_can_give():
    body = """
    [vars]
    key = false
    [scene.start.choice]
    out = { text = "Out", needs = "key", goto = "end" }
    [scene.start.choice.fight]
    text = "Fight"
    fight.foes = "wolf"
    victory = "start"
    defeat = "start"
    action.grab = { text = "Grab", do = "key = true", choice.run = { text = "Run", goto = "start" } }
    [scene.end]
    ending = "win"
    """
    assert json.loads(run("check", write(body), "--deep", "--seconds", 1, "--json").stdout) == []
