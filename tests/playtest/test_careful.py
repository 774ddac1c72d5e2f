"""The careful bot: how near it comes to the best play, and what its practice promises."""

import pickle

import pytest

from rules.dice import Dice
from solo import load
from solo.playtest.bots.careful import Careful, practise
from solo.playtest.games import Setting, play
from tests.kit import write
from tests.playtest import puzzles

GAMES = 2500  # so that luck is about a point


def setting_of(body):
    return Setting(load(write(body)), ["h"])


def wins(setting, lessons, games):
    bot = Careful(lessons)
    return sum(play(setting, bot, seed, "h").ending == "won" for seed in range(games)) / games


@pytest.mark.parametrize("make", puzzles.PUZZLES, ids=lambda make: make.__name__)
def test_it_comes_within_three_points_of_the_best_and_cannot_beat_it(make):
    puzzle = make()
    setting = setting_of(puzzle.body)
    games = 200 if puzzle.best == 1 else GAMES
    assert wins(setting, practise(setting, "h"), games) == pytest.approx(puzzle.best, abs=0.03)


def test_practice_never_meets_the_dice_of_a_counted_game(monkeypatch):
    seeds = []
    monkeypatch.setattr("solo.playtest.games.Dice", lambda seed: seeds.append(seed) or Dice(seed))
    practise(setting_of(puzzles.signpost().body), "h")
    assert len(set(seeds)) == len(seeds)
    assert max(seeds) < -(10**12)


def test_lessons_follow_from_the_seed_survive_pickling_and_are_not_changed_by_play():
    setting = setting_of(puzzles.deadly_cost().body)
    lessons = practise(setting, "h", seed=3)
    before = pickle.dumps(lessons)
    again = pickle.loads(pickle.dumps(practise(setting, "h", seed=3)))
    assert (again.plan.best, again.habits) == (lessons.plan.best, lessons.habits)
    assert wins(setting, lessons, 100) == wins(setting, again, 100)
    assert pickle.dumps(lessons) == before


def test_the_shares_of_progress_add_up_to_one():
    shares = []
    practise(setting_of(puzzles.signpost().body), "h", progress=shares.append)
    assert len(shares) > 1
    assert sum(shares) == pytest.approx(1)


def test_it_takes_a_loss_rather_than_go_round_for_ever():
    start = puzzles.scene("start", wait='goto = "start"', quit='goto = "lost"')
    setting = setting_of(puzzles.kaernest(start))
    assert play(setting, Careful(practise(setting, "h")), 1, "h").answers == ["quit"]
