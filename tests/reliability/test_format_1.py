"""Every version must open the saves that 0.1.0 made.

Never regenerate or edit the fixture. If a test here fails, players' saves have broken: add a
migration, or a `was` to the adventure. A new schema gets a new fixture beside this one.

The games are played on the adventures as 0.1.0 had them, so the bundled ones are free to change.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.kit import ROOT, home, run

FINISHED = ("play", "low-water")
BARGAIN = ("play", "while-she-lives")
FIGHT = ("play", "perishable")
TABLE = ("table", "kaernest")
FIXTURES = ROOT / "tests" / "fixtures"


@pytest.fixture(autouse=True)
def old_saves(own_saves, tmp_path, monkeypatch):
    home().mkdir()
    shutil.copyfile(FIXTURES / "saves-0.1.0.db", home() / "saves.db")
    shutil.unpack_archive(FIXTURES / "adventures-0.1.0.zip", tmp_path / "adventures")
    monkeypatch.chdir(tmp_path / "adventures")  # a folder wins over the bundled one of its name


def replies(game, *lines):
    done = run(*game, "--json", lines=lines)
    assert done.exit_code == 0, done.output
    said = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply["error"] for reply in said] == [None] * (len(lines) + 1)
    return said


def place(reply):
    return reply["prompt"], reply["scene"]


def test_every_slot_is_listed():
    slots = json.loads(run("saves", "--json").stdout)
    assert {(s["adventure"], s["slot"], s["turn"], s["ending"]) for s in slots} == {
        ("low-water", "main", 21, "mixed"),
        ("while-she-lives", "main", 6, None),
        ("while-she-lives", "before the roof", 3, None),
        ("perishable", "main", 14, None),
        ("table-kaernest", "main", 8, None),
    }


@pytest.mark.parametrize(
    ("game", "on_sheet", "in_journal"),
    [
        (FINISHED, "moderate 1/", ["née Daisy", "6 + 11 + 3 Vigor", "about nineteen years"]),
        (BARGAIN, "Coin: 6", ["Mind the roof.", "1 Effort = 12, against 14"]),
        (FIGHT, "Health 14", ["Two dogs.", "2 4 5 = 2 successes"]),
        (TABLE, "Effort: 3 of 8", ["Ask about the bell.", "1d100: 68", "Rain, très fort"]),
    ],
)
def test_the_sheet_and_the_journal_are_as_they_were_left(game, on_sheet, in_journal):
    assert on_sheet in replies(game, "sheet")[-1]["text"]
    journal = run("journal", game[1]).stdout
    assert [words for words in in_journal if words not in journal] == []


def test_a_finished_game_can_be_undone_and_finished_again():
    ended, undone, again = replies(FINISHED, "undo", "law")
    assert (*place(ended), ended["ending"]) == ("ended", "at_law", "mixed")
    assert ended["vars"].items() >= {"late": 2, "many_hands": True}.items()
    assert ended["hero"]["party"] == ["judith", "lumb"]
    assert "You have found 1 of" in ended["text"]
    assert place(undone) == ("choice", "landing")
    assert (again["ending"], again["hero"]) == ("mixed", ended["hero"])


def test_a_bargain_is_still_open_and_its_dice_fall_the_same_after_undo():
    opened, undone, *_, again, paid = replies(
        BARGAIN, "undo", "roof", "roll", "effort", "cost:frost"
    )
    assert (*place(opened), opened["hero"]["effort"]) == ("bargain", "cold_room", 3)
    assert (*place(undone), undone["hero"]["effort"]) == ("choice", "cold_room", 4)
    assert "4 + 6" in again["text"]
    assert again["options"] == opened["options"]
    assert (paid["prompt"], len(paid["hero"]["costs"])) == ("choice", 1)


def test_a_named_save_loads():
    loaded = replies(BARGAIN, "load before the roof")[-1]
    assert (*place(loaded), loaded["hero"]["effort"]) == ("choice", "cold_room", 4)


def test_a_fight_that_now_goes_otherwise_opens_at_the_choice_before_and_can_be_fought_again():
    opened, begun, fought = replies(FIGHT, "fight", "auto")
    assert (*place(opened), opened["hero"]["health"]) == ("choice", "burn", 14)
    assert "back at the choice before" in opened["text"]
    assert (place(begun), fought["prompt"], fought["foes"]) == (("action", "dogs"), "choice", [])
    slots = [slot for slot in json.loads(run("saves", "--json").stdout) if slot["slot"] != "main"]
    assert ("perishable", 14) in {(slot["adventure"], slot["turn"]) for slot in slots}


def test_the_table_keeps_its_hero_its_clock_and_its_own_tables():
    opened, undone, ticked, idea = replies(TABLE, "undo", "tick the tide 1", "idea weather")
    assert (opened["prompt"], opened["clocks"]) == ("choice", {"the_tide": 2})
    assert (opened["hero"]["name"], opened["hero"]["coin"]) == ("Éda", 8)
    assert [sum(reply["hero"]["wounds"].values()) for reply in (opened, undone)] == [1, 0]
    assert ticked["clocks"] == {"the_tide": 3}
    assert re.search("Fog|Rain", idea["text"])


def test_rewording_every_passage_leaves_the_bargain_open():
    for file in Path(BARGAIN[1]).glob("*.toml"):
        text = file.read_text("utf-8")
        file.write_text(re.sub(r'\b((?:text|say) = "(?:""\n?)?)', r"\1Lo, ", text), "utf-8")
    [opened] = replies(BARGAIN)
    assert opened["prompt"] == "bargain"


@pytest.mark.parametrize(
    ("game", "scenes"),
    [(FINISHED, {"at_law"}), (BARGAIN, {"cold_room"}), (FIGHT, {"dogs", "burn"})],
)
def test_the_bundled_adventures_of_today_still_have_the_scene_of_each_game(game, scenes):
    shutil.rmtree(game[1])
    [opened] = replies(game)
    assert opened["scene"] in scenes
