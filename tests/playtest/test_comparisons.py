import json
from random import Random

import pytest

from solo.playtest import study
from solo.playtest.bots.careful import Lessons
from solo.playtest.bots.simple import on_advice
from solo.playtest.differences import Differences, Outcome, Verdict
from tests.kit import TOLL_BRIDGE, run, write

ENDS = '[scene.won]\nending = "win"\n[scene.lost]\nending = "loss"\n'
# One coin wins one more game in a hundred. Two only lead to other dice, which are as good.
LOTTERY = f"""
[vars]
die = 0
[hero.ann]
[hero.bob]
items = "rope"
[item.rope]
[scene.start]
then = [{{ if = "has('rope')", goto = "won" }}, {{ if = "hero.coin == 2", goto = "b" }}, "a"]
[scene.a]
enter = "die = roll('1d100')"
then = [{{ if = "die <= 50 + hero.coin", goto = "won" }}, "lost"]
[scene.b]
enter = "die = roll('1d100')"
then = [{{ if = "die <= 50", goto = "won" }}, "lost"]
{ENDS}"""
DOORS = f"""
[vars]
die = 0
[hero.h]
[scene.start.choice]
left = {{ text = "Left", then = [{{ if = "hero.coin == 0", goto = "won" }}, "lost"] }}
right = {{ text = "Right", then = [{{ if = "hero.coin == 1", goto = "half" }}, "lost"] }}
[scene.half]
enter = "die = roll('1d2')"
then = [{{ if = "die == 1", goto = "won" }}, "lost"]
{ENDS}"""


def lottery(*args, runs=60):
    return run("playtest", write(LOTTERY), "--runs", runs, "--jobs", 1, *args)


def variants(*args, **options):
    return json.loads(lottery(*args, "--json", **options).stdout)["variants"]


def test_one_point_is_found_in_a_few_games_where_independent_samples_would_need_40000():
    win = variants("--hero", "ann", "--sweep", "hero.coin=0,1", runs=2000)["hero.coin=1"]["win"]
    assert 0 < win["difference_low"] < 0.01 < win["difference_high"] < 0.02


def test_an_open_difference_says_how_many_games_would_settle_it():
    printed = lottery("--hero", "ann", "--sweep", "hero.coin=0,1", runs=200).stdout
    assert "games would settle it" in " ".join(printed.split())


def test_other_dice_are_seldom_taken_for_an_effect():
    wins = [
        variants("--hero", "ann", "--sweep", "hero.coin=0,2", "--seed", 1000 * trial)[
            "hero.coin=2"
        ]["win"]
        for trial in range(100)
    ]
    assert sum(not win["within_noise"] for win in wins) <= 8
    assert sum(win["difference"] != 0 for win in wins) > 50


def test_luck_in_learning_is_not_taken_for_an_effect():
    chance, real = Random(1), {False: 0, True: 0}
    for _ in range(100):
        differences = Differences()
        for practice in range(4):
            skills = chance.gauss(0.5, 0.1), chance.gauss(0.5, 0.1)
            for _ in range(200):
                wins = ({"win": int(chance.random() < skill)} for skill in skills)
                differences.add(*(Outcome((0, practice), each, None) for each in wins))
        for differences.own_bots in real:
            real[differences.own_bots] += differences.of("win").verdict is Verdict.REAL
    assert real[True] <= 8 < 30 < real[False]


def test_the_careful_bot_adapts_to_each_variant():
    args = ["--bot", "careful", "--sweep", "hero.coin=0,1", "--runs", 400, "--jobs", 1, "--json"]
    before, after = json.loads(run("playtest", write(DOORS), *args).stdout)["variants"].values()
    assert (before["win"]["mean"], after["win"]["verdict"]) == (1, "real")
    assert after["win"]["mean"] == pytest.approx(0.5, abs=0.08)


def test_a_change_that_touches_no_game_is_said_to_make_no_difference():
    printed = lottery("--sweep", "burn.base=1,9").stdout
    assert ("made no difference to any game" in printed, "noise" in printed) == (True, False)


def test_a_comparison_does_not_depend_on_the_number_of_jobs():
    args = ["playtest", write(DOORS), "--bot", "careful", "--sweep", "hero.coin=1..2", "--json"]
    assert (
        run(*args, "--runs", 90, "--jobs", 1).stdout == run(*args, "--runs", 90, "--jobs", 2).stdout
    )


@pytest.mark.parametrize(
    ("sweep", "names"),
    [
        ("hero.coin=3..5,9", ["3", "4", "5", "9"]),
        ("hero.rope", ["false", "true"]),
        ("hero.gifts.light_step=true,false", ["true", "false"]),
        ("hero.items=rope,sword", ["none", "rope", "sword"]),
        ("gifts.orator.permits_crowds=false,true", ["false", "true"]),
    ],
)
def test_a_sweep_takes_ranges_truths_items_and_gifts(sweep, names):
    assert [name.partition("=")[2] for name in variants("--sweep", sweep, runs=2)] == names


def test_a_swept_item_is_taken_from_those_who_have_it_and_given_to_those_who_do_not():
    without, with_it = variants("--sweep", "hero.rope").values()
    assert without["win"]["mean"] < 0.7 < with_it["win"]["mean"] == 1


def test_several_heroes_stand_side_by_side():
    file = write('[hero.ann]\nname = "Cy"\ncoin = 50', header="", name="cy.toml")
    done = lottery("--hero", "ann", "--hero", "bob", "--hero", file, "--json")
    found = json.loads(done.stdout)
    wins = sorted(hero["measures"]["win"]["mean"] for hero in found["heroes"].values())
    assert wins[0] < wins[1] == wins[2] == 1
    assert found["variants"]["bob"]["win"]["verdict"] == "real"


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["--hero", "ann", "--hero", "bob", "--sweep", "hero.coin=1,2"], "one thing at a time"),
        (["--hero", "ann", "--hero", "Ann"], "more than once"),
        (["--sweep", "hero.coin=1..999999999999"], "at most 50"),
        (["--sweep", "hero.coin=1,1"], "more than once"),
        (["--sweep", "hero.coin"], "takes numbers"),
        (["--sweep", "hero.roep"], '"rope"'),
        (["--sweep", "hero.witchfire"], "needs Sorcery"),
        (["--sweep", "effort.most=1.5"], "Write --sweep like"),
    ],
)
def test_what_cannot_be_compared_is_refused(args, reason):
    done = lottery(*args)
    assert (done.exit_code, reason in done.stderr) == (2, True)


def test_a_comparison_that_is_stopped_reports_the_games_that_every_variant_finished(monkeypatch):
    play_share = study.play_share

    def until_ctrl_c(plan, numbers, *rest):
        if plan.hero_tweaks[0][1] == 1 and numbers[0] >= 40:
            raise KeyboardInterrupt
        return play_share(plan, numbers, *rest)

    monkeypatch.setattr(study, "play_share", until_ctrl_c)
    done = lottery("--sweep", "hero.coin=0..2", "--json", runs=80)
    assert [each["runs"] for each in json.loads(done.stdout)["variants"].values()] == [40] * 3
    assert "Stopped early" in done.stderr


def test_bargains_in_fights_are_counted_apart():
    body = f'[hero.h]\n[scene.start]\nfight = {{ foes = "bandit" }}\nvictory = "won"\ndefeat = "lost"\n{ENDS}'
    for path, outside in ((write(body), False), (TOLL_BRIDGE, True)):
        [hero] = json.loads(run("playtest", path, "--runs", 80, "--json").stdout)["heroes"].values()
        everywhere, in_story = (hero["measures"][k]["mean"] for k in ("bargains", "story_bargains"))
        assert (everywhere > 0, in_story > 0) == (True, outside)


@pytest.mark.parametrize(
    ("rules", "hero", "foe", "useful", "idle"),
    [
        ("kaernest", 'skills = { melee = 1 }\nitems = "sword"', 'morale = "timid"\nskills = { evasion = 4, unarmed = 6 }', "skill:melee", "gift:orator"),
        ("d6", 'foundations = { combat = 1 }\nitems = "sword"', 'morale = "timid"', "foundation:combat", "move:vanish"),
    ],
)  # fmt: skip
def test_prices_set_what_a_step_is_worth_beside_what_it_costs(
    rules, hero, foe, useful, idle, monkeypatch
):
    monkeypatch.setattr(
        study, "practise", lambda *_: Lessons()
    )  # which would take most of the time
    monkeypatch.setattr(study, "Careful", lambda _: on_advice)
    path = write(
        f'rules = "{rules}"\n[hero.h]\n{hero}\n[foe.rat]\n{foe}\n[scene.start]\nending = "win"'
    )
    done = run("fight", path, "rat", "--prices", "--runs", 40, "--jobs", 1, "--json")
    prices = {price["id"]: price for price in json.loads(done.stdout)["prices"]}
    assert (prices[useful]["hurt"]["difference"] < 0, prices[useful]["xp"] > 0) == (True, True)
    assert prices[idle]["win"]["verdict"] == "no difference"
