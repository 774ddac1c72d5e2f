"""Every version must open the saves in tests/fixtures/format-2, and show what their maker showed.

Never regenerate or edit that folder. If a test here fails, players' saves have broken.
"""

import json
import re
import shutil

import pytest

from tests.kit import ROOT, Player, home, run

FOLDER = ROOT / "tests" / "fixtures" / "format-2"
SHOWN = {
    (name, slot): shown
    for name, slot, shown in map(json.loads, (FOLDER / "shown.jsonl").read_bytes().splitlines())
}
TABLE = "table:kaernest"


@pytest.fixture(autouse=True)
def old_saves(own_saves):
    home().mkdir()
    shutil.copyfile(FOLDER / "saves.db", home() / "saves.db")


def opened(name, slot="main"):
    return Player(name if name == TABLE else FOLDER / f"{name}.toml", slot=slot)


def as_far_as(now, then):
    """What is shown now, less any keys that a later Solo has added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def assert_whole(player, shown):
    assert as_far_as(player.line | {"options": player.ids}, shown) == shown
    notices = [each.text for each in player.game.reply.passages if each.voice == "notice"]
    assert [text for text in notices if not re.search("resumed at turn|You have found", text)] == []


def test_every_slot_is_listed():
    slots = json.loads(run("saves", "--json").stdout)
    assert {(s["adventure"], s["slot"], s["turn"], s["ending"]) for s in slots} == {
        ("mill", "main", 1, None),
        ("mill", "Before the jump", 1, None),
        ("mill", "bargain", 3, None),
        ("mill", "fight", 4, None),
        ("mill", "ended", 3, "win"),
        ("mill", "iron", 1, None),
        ("mill", "dice", 2, None),
        ("pass", "main", 3, None),
        ("pass", "fight", 3, None),
        ("letter", "main", 4, None),
        ("table-kaernest", "main", 11, None),
    }


@pytest.mark.parametrize(("name", "slot"), SHOWN)
def test_a_game_opens_as_it_was_left(name, slot):
    assert_whole(opened(name, slot), SHOWN[name, slot])


@pytest.mark.parametrize(
    ("name", "slot", "lines", "ending"),
    [
        ("mill", "bargain", ["cost:lamp"], "win"),
        ("mill", "ended", ["undo", "jump", "roll", "cost:lamp"], "win"),
        ("mill", "dice", ["12 11"], "win"),
        ("pass", "main", ["cost:hat"], "mixed"),
        ("pass", "fight", ["auto"], "mixed"),
        ("letter", "main", ["second", "post"], "end"),
    ],
)
def test_a_game_plays_on_to_its_end(name, slot, lines, ending):
    assert opened(name, slot).types(*lines).ending == ending


def test_the_dice_of_a_fight_fall_the_same_after_undo():
    player = opened("mill", "fight")
    left = player.state
    assert player.types("undo", "knock", "first", "attack:miller").state == left


def test_a_named_save_has_only_the_notes_made_before_it():
    player = opened("mill")
    assert "Très froid." in player.types("journal").text
    journal = player.types("load before the jump", "journal").text
    assert ("Mind the wheel." in journal, "Très froid." in journal) == (True, False)


def test_an_ironman_game_keeps_its_vow_and_its_house_rules():
    player = opened("mill", "iron")
    assert "ironman" in player.tries("undo").error
    assert "against 21" in player.types("jump", "roll").text


def test_the_endings_that_were_found_are_remembered():
    assert "You have found 1 of" in opened("mill", "ended").text


def test_a_campaign_keeps_its_people_its_story_and_its_own_tables():
    player = opened(TABLE)
    assert "keeps the sluice" in player.types("recap Hobb").text
    assert "eel" in player.types("recap foes").text.lower()
    assert "Rain, très fort" in player.types("idea weather").text
    journal = player.types("journal").text
    assert ("Hobb will not look at me." in journal, "Ask about the tar." in journal) == (True, True)


def test_an_exported_save_imports_whole():
    (home() / "saves.db").unlink()
    assert run("saves", "import", FOLDER / "exported.json").exit_code == 0
    player = opened("mill", "bargain")
    assert_whole(player, SHOWN["mill", "bargain"])
    assert "So near." in player.types("journal").text
