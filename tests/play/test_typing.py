"""A line means the same from any keyboard."""

import json

import pytest

from tests.kit import play, run, write


def menu(*labels):
    choices = (f'c{n} = {{ text = "{text}", say = "{n}" }}' for n, text in enumerate(labels))
    return play("[scene.start.choice]\n" + "\n".join(choices))


@pytest.mark.parametrize(
    ("typed", "label", "other"),
    [
        ("lodz", "Łódź", "Kraków"),
        ("oeuf", "Un œuf", "Du pain"),
        ("kapiyi", "Kapıyı aç", "Bekle"),
        ("epee", "Prendre l’épée", "Fuir"),
        ("l'epee", "Prendre l’épée", "Fuir"),
        ("ガラス", "ガラス", "カラス"),
        ("ｶﾞﾗｽ", "ガラスを割る", "カラスを追う"),
        ("côte", "La côte", "Le côté"),
        ("किला", "किला देखो", "काला देखो"),
        ("112", "Turn to 112", "Turn to 11"),
        ("quit", "Quit", "Stay"),
        ("🗝️", "🗝️", "🚪"),
        ("٢", "Second", "First"),
        ("\u200b\u3000（２）", "Second", "First"),
        ("1", "1", "2"),
    ],
)
def test_an_option_is_found(typed, label, other):
    assert menu(other, label).types(typed).text == "1"


@pytest.mark.parametrize("typed", ["ｓｈｅｅｔ", "／ｓｈｅｅｔ", "\u00a0Sheet\u200b"])
def test_a_command_is_found(typed):
    assert "Carrying" in menu("Go").types(typed).text


def test_a_players_own_words_stay_as_they_were_typed():
    player = menu("Go").types("note\u3000他说，“x²”…")
    assert player.types("journal").text == "Note: 他说，“x²”…"


@pytest.mark.parametrize("typed", ["king’s key", "King's Key", " ＫＩＮＧ＇Ｓ\u00a0 key"])
def test_a_riddle_takes_its_answer_however_it_is_typed(typed):
    riddle = """
        [vars]
        word = ""
        [scene.start.choice.say]
        text = "Say"
        ask = "word"
        say = "{if word == \\"king's key\\"}Yes{else}No{end}"
    """
    assert play(riddle).types("say", typed).text == "Yes"


def at_the_table(*lines):
    cast = """
        [foe.boss]
        name = "Old Tom"
        [item.x1]
        name = "a brass lamp"
        [table.wx]
        name = "The Weather"
        rows = ["Fog"]
    """
    options = ("--hero", "random", "--tables", write(cast, "", "cast.toml"), "--json")
    replies = [
        *map(json.loads, run("table", "kaernest", *options, lines=lines).stdout.splitlines())
    ]
    assert [reply["error"] for reply in replies] == [None] * (len(lines) + 1)
    return replies[-1]


def test_a_fight_is_named_as_a_person_would_say_it():
    foes = at_the_table("fight ２ bandits and an archer, two wolves and Old Tom at distant")["foes"]
    assert [foe["id"] for foe in foes] == ["bandit", "bandit_2", "archer", "wolf", "wolf_2", "boss"]


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["check persuade vs Old Tom"], "against Old Tom"),
        (["check lore 14 −４"], "Lore -"),
        (["idea the weather"], "Fog"),
        (["do give(‘brass lamp’)"], "Gained: a brass lamp"),
        (["clock King’s patience ４", "tick king's patience ２"], "King’s patience: 2 of 4"),
        (["scene 港：雨"], "港\n\n雨"),
        (["ask likely：Is it?"], "Is it?\n\nRoll 1d100"),
    ],
)
def test_the_table_takes_names_as_they_were_shown(lines, shown):
    assert shown in at_the_table(*lines)["text"]


def test_the_command_line_takes_names_as_they_were_shown():
    path = write(
        '[hero.a]\n[hero.b]\nname = "Zoë Marr"\n[scene.start]\ngoto = "s2"\n'
        '[scene.s2]\ntitle = "The King’s Hall"\nending = "win"'
    )
    done = run(
        "play", path, "--hero", "zoe marr", "--at", "king's hall", "--rolls", "７，３", "--json"
    )
    reply = json.loads(done.stdout)
    assert (reply["hero"]["name"], reply["scene"]) == ("Zoë Marr", "s2")
