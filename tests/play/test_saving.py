import json
import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.loading.sources import find_adventure
from solo.story.errors import WrongOptions
from tests.kit import DATA, TOLL_BRIDGE, Player, check, home, play, run

COUNTER = """
    [vars]
    n = 0
    luck = 0
    [scene.start.choice]
    up = { text = "Up", do = ["n += 1", "luck = roll('1d1000000')"], goto = "start" }
    stop = { text = "Stop", goto = "end" }
    [scene.end]
    text = "Done at {n}."
    ending = "win"
"""


def slots():
    return {save["slot"]: save["turn"] for save in json.loads(run("saves", "--json").stdout)}


@settings(max_examples=25)
@given(
    path=st.sampled_from([TOLL_BRIDGE, find_adventure("low-water")]),
    seed=st.integers(0, 10**6),
    real_dice=st.booleans(),
    rng=st.randoms(use_true_random=True),
)
def test_resuming_at_every_prompt_changes_nothing(path, seed, real_dice, rng):
    straight = Player(path, slot="straight", new=True, seed=seed, real_dice=real_dice)
    broken = Player(path, slot="broken", new=True, seed=seed, real_dice=real_dice)
    for _ in range(25):
        broken = Player(path, slot="broken") if rng.random() < 0.5 else broken
        assert broken.state == straight.state
        if straight.ending:
            break
        answer = rng.choice(straight.open_ids or ["5", "6", "7"])
        assert broken.types(answer).line == straight.types(answer).line
    Player.close_all()


def test_resuming_inside_a_counter_offer_keeps_what_was_offered():
    player = check('skill = "lore", difficulty = 14', [6, 6]).types("try", "counter", "strain")
    resumed = player.resumed()
    assert resumed.state == player.state
    assert "= 12" in resumed.text
    assert "That weighs 1, and I want 2." in resumed.text


def test_undo_has_no_limit_crosses_restarts_and_gives_the_same_dice():
    player = play(COUNTER)
    luck = [player.types("up").vars["luck"] for _ in range(120)]
    player = player.resumed().types(*["undo"] * 70).resumed().types(*["undo"] * 50)
    assert player.vars == {"n": 0, "luck": 0}
    assert "no earlier choice" in player.tries("undo").error
    assert [player.types("up").vars["luck"] for _ in range(120)] == luck


def test_undo_in_a_bargain_goes_back_to_its_choice():
    player = check('skill = "lore", difficulty = 14', [6, 6], hero="")
    before = player.state
    assert player.types("try", "roll", "effort", "undo").state == before
    assert "6 + 6" in player.types("try", "roll").text


def test_a_named_save_stays_as_it_is_and_nothing_is_ever_lost():
    player = play(COUNTER).types("up", "save Camp One", "up", "load camp_one")
    assert player.vars["n"] == 1
    assert player.types("up", "up", "up", "load camp one").vars["n"] == 1
    player.types("up", "up", "save camp one").resumed(new=True)
    assert slots() == {
        "main": 0,
        "main-1": 2,
        "main-2": 4,
        "main-3": 3,
        "camp one": 3,
        "Camp One-1": 1,
    }
    assert player.resumed().types("load main-2").vars["n"] == 4


def test_an_ended_game_shows_its_ending_and_offers_a_new_one():
    player = play(COUNTER).types("up", "stop").resumed()
    assert (player.prompt, player.ending, "Done at 1." in player.text) == ("ended", "win", True)
    assert "new" in player.tries("up").error
    assert player.types("undo").prompt == "choice"
    assert player.types("stop", "new").vars["n"] == 0
    assert slots() == {"main": 0, "main-1": 2}


def test_ironman_has_no_undo_or_load():
    player = play(COUNTER, ironman=True).types("up", "save s").resumed()
    assert "ironman" in player.tries("undo").error
    assert "ironman" in player.tries("load s").error


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 2},
        {"rolls": [3]},
        {"ironman": True},
        {"hero": "bo"},
        {"house_rules": DATA / "house-rules.toml"},
    ],
)
def test_options_that_would_change_a_saved_game_are_refused(change):
    player = play(COUNTER + "[hero.al]\n[hero.bo]").types("al", "up")
    with pytest.raises(WrongOptions, match="--new"):
        player.resumed(**change)
    assert player.resumed(seed=1, hero="al").vars["n"] == 1


def test_two_programs_on_one_slot_never_mix_their_turns():
    first = play(COUNTER)
    second = first.resumed()
    first.types("up", "up")
    assert "Another program" in second.tries("stop").error
    assert second.state == first.state
    second.types("up")
    assert "Another program" in first.tries("undo").error
    assert first.resumed().vars["n"] == 3
    second.resumed(new=True)
    assert "Another program" in second.tries("up").error
    assert second.vars["n"] == 0


def test_a_full_disk_is_reported_and_the_answer_is_not_taken():
    player = play(COUNTER)
    connection = player.game._store._db.conn
    connection.execute("PRAGMA max_page_count = 1")
    taken = 0
    while not player.tries("up").error:
        taken += 1
    assert "disk full" in player.error
    assert player.vars["n"] == player.resumed().vars["n"] == taken
    connection.execute("PRAGMA max_page_count = 100000")
    assert player.types("up").vars["n"] == taken + 1


def test_the_database_grows_with_the_turns_and_resuming_reads_only_the_latest():
    scenes = "\n".join(
        f's{n}.choice.on = {{ text = "On", goto = "s{(n + 1) % 900}" }}' for n in range(900)
    )
    player = play(f'[scene]\nstart.goto = "s0"\n{scenes}').types(*["on"] * 900)
    db = sqlite3.connect(home() / "saves.db")
    sizes = [size for (size,) in db.execute("SELECT length(body) FROM turns")]
    assert sum(sizes[600:900]) < 2 * sum(sizes[:300])
    with db:
        db.execute("UPDATE turns SET body = ? WHERE id < 600", [json.dumps("unreadable")])
    db.close()
    assert player.resumed().state == player.state


def test_new_before_the_end_needs_its_slash_and_keeps_the_game():
    player = Player(TOLL_BRIDGE)
    assert "/new" in player.types("climb").tries("new").error
    assert "kept" in player.types("/new").text
