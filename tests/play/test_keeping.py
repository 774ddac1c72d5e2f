"""Nothing of the player's is lost, mixed up or rewound."""

import json
import shutil

import pytest

from tests.kit import HEADER, Player, edit, home, play, problems, run, write

COUNTER = """
    [vars]
    n = 0
    [scene.start.choice]
    up = { text = "Up", do = "n += 1" }
    roll = { text = "Roll", check = { skill = "lore", difficulty = 14 }, success = "start", failure = "start" }
    stop = { text = "Stop", goto = "end" }
    [scene.end]
    ending = "win"
"""


def said(*args, lines=()):
    done = run(*args, "--json", lines=lines)
    assert done.exit_code == 0, done.output
    return [json.loads(line) for line in done.stdout.splitlines()]


def slots():
    return {save["slot"]: save["turn"] for save in json.loads(run("saves", "--json").stdout)}


def test_a_note_outlasts_undo_and_stays_out_of_an_earlier_save():
    player = play(COUNTER).types("up", "save x", "note One", "up", "note Two", "undo", "undo")
    assert player.resumed().types("journal").text == "Note: One\n\nNote: Two"
    assert "Note" not in run("journal", "test", "--slot", "x").stdout
    assert player.resumed().types("up").vars["n"] == 1


def test_a_note_in_a_bargain_leaves_it_open_and_its_roll_is_counted_once():
    player = play(COUNTER + "[hero.h]\neffort = 0", rolls=[6, 6]).types("roll", "save x", "note Hm")
    assert player.resumed().state == player.state
    [roll] = json.loads(run("stats", "--json").stdout)["rolls"]
    assert roll["faces"] == [6, 6]


def test_the_latest_value_survives_any_change_of_a_variables_letter_case():
    player = play(COUNTER).types("up")
    for old, new in (("n = 0", "N = 0"), ("N = 0", "n = 0")):
        edit(player.path, old, new)
        player = player.resumed().types("up")
    assert player.resumed().vars == {"n": 3}


@pytest.mark.parametrize(
    "change", [('id = "test"', 'id = "test"\nrules = "d6"'), ('title = "Test"', 'title = "Other"')]
)
def test_another_adventure_with_the_same_id_plays_in_a_slot_of_its_own(change):
    body = COUNTER.replace('skill = "lore", difficulty = 14', 'attribute = "agility"')
    first = play(COUNTER).types("up", "up")
    other = write(body if "d6" in change[1] else COUNTER, HEADER.replace(*change), "other.toml")
    second = Player(other)
    assert ("left as it is" in second.text, second.vars) == (True, {"n": 0})
    assert second.types("up").resumed().vars == {"n": 1}
    assert second.resumed(new=True).vars == {"n": 0}
    assert first.resumed().state == first.state


def test_a_game_waits_whole_while_its_adventure_is_under_other_rules():
    player = play('[vars]\nn = 0\n[scene.start.choice.up]\ntext = "Up"\ndo = "n += 1"').types("up")
    edit(player.path, "[vars]", 'rules = "d6"\n[vars]')
    other = player.resumed()
    assert "other rules" in other.text
    assert "other rules" in other.tries("load main").error
    edit(player.path, 'rules = "d6"\n', "")
    assert player.resumed().state == player.state


def test_a_copied_adventure_goes_on_from_a_copy_and_a_moved_one_from_the_game_itself(tmp_path):
    player = play(COUNTER).types("up")
    copy = shutil.copy(player.path, tmp_path / "copy.toml")
    assert Player(copy).types("up").vars["n"] == 2
    assert slots() == {"main": 1, "main (2)": 2}
    moved = player.path.rename(tmp_path / "moved.toml")
    assert Player(moved).types("stop").vars["n"] == 1
    moved = moved.rename(tmp_path / "again.toml")
    assert run("hero", "kaernest", "--from", moved, "--out", "-").exit_code == 0


@pytest.mark.parametrize("now", ['[item.cord]\nwas = "rope"', ""])
def test_a_hero_who_was_brought_outlasts_an_edit_to_their_belongings(now):
    hero = write('[hero.me]\nitems = ["rope", "club"]', "", "me.toml")
    path = write(COUNTER + "[item.rope]")
    said("play", path, "--hero", hero, lines=["up"])
    edit(path, "[item.rope]", now)
    resumed, _, afresh = said("play", path, lines=["up", "/new"])
    assert resumed["hero"]["items"] == afresh["hero"]["items"] == ["cord"] * bool(now) + ["club"]


@pytest.mark.parametrize("lines", [[], ["undo"], ["check lore 14"]])
def test_updated_tables_are_kept(lines):
    tables = write('[table.sky]\nrows = ["Fog"]', "", "tables.toml")
    table = ("table", "kaernest")
    said(*table, "--hero", "random", "--tables", tables, lines=["One"])
    edit(tables, "Fog", "Sleet")
    prompt = said(*table, "--tables", tables, lines=lines)[-1]["prompt"]
    back = ["undo"] * (prompt != "choice")
    assert "Sleet" in said(*table, lines=[*back, "idea sky"])[-1]["text"]


@pytest.mark.parametrize("reworded", ["hard stealth", "agility Stealth hard", "stealth 22 +dark"])
def test_at_the_table_rewording_a_check_does_not_reroll_it(reworded):
    def faces(terms):
        said(
            "table",
            "kaernest",
            "--new",
            "--seed",
            3,
            "--hero",
            "random",
            lines=[f"check {terms}", ""],
        )
        return json.loads(run("stats", "--slot", "main", "--json").stdout)["rolls"][0]["faces"][:2]

    assert faces(reworded) == faces("stealth hard")


def test_an_ironman_game_cannot_be_rewound_through_a_copy_or_given_real_dice():
    path = write(COUNTER)
    said("play", path, "--ironman", lines=["save x", "note Now.", "up"])
    for options in (["--slot", "x"], ["--real-dice"]):
        assert run("play", path, *options).exit_code != 0
    assert "ironman" in said("play", path, "--slot", "free", lines=["load x"])[-1]["error"]
    assert said("play", path)[0]["vars"]["n"] == 1


def test_an_ending_edited_into_a_scene_goes_on():
    player = play(COUNTER).types("stop")
    edit(player.path, 'ending = "win"', 'goto = "start"')
    assert (player.resumed().prompt, player.resumed().ending) == ("choice", None)
    assert json.loads(run("saves", "--json").stdout)[0]["ending"] is None


def test_a_slot_with_the_longest_name_can_be_started_again_and_the_old_game_opened():
    path, name = write(COUNTER), "x" * 100
    said("play", path, "--slot", name, lines=["up"])
    said("play", path, "--slot", name, "--new")
    assert said("play", path, "--slot", f"{name}-1")[0]["vars"]["n"] == 1


def test_a_seed_of_any_length_can_be_recorded():
    path = write(COUNTER)
    said("play", path, "--seed", "9" * 26, lines=["up", "record long"])
    assert run("test", path).stdout.endswith("1 passed, 0 failed.\n")


def test_the_save_file_is_alone_and_whole_between_answers(tmp_path):
    player = play(COUNTER).types("up", "up")
    assert [file.name for file in home().iterdir()] == ["saves.db"]
    backup = shutil.copy(home() / "saves.db", tmp_path / "backup")
    player.types("up")
    Player.close_all()
    shutil.copy(backup, home() / "saves.db")
    assert player.resumed().vars["n"] == 2


def test_a_game_in_progress_is_not_counted_as_one_that_was_not_won():
    play(COUNTER).types("stop").resumed(slot="other").types("up")
    [hero] = json.loads(run("stats", "--json").stdout)["adventures"]["test"]["heroes"].values()
    assert (hero["runs"], hero["measures"]["win"]["mean"]) == (1, 1)


def test_a_scene_and_a_choice_cannot_share_a_count():
    [problem] = problems(write(COUNTER + '[scene."start.up"]\nending = "win"'))
    assert (problem.code, '"start.up"' in problem.message) == ("duplicate", True)


@pytest.mark.parametrize("option", [["--hero", "hero"], ["--sweep", "effort.most=1,2"]])
def test_an_option_that_takes_one_value_refuses_a_second(option):
    done = run("playtest", write(COUNTER), *option, *option)
    assert (done.exit_code, "more than once" in done.output) == (2, True)
