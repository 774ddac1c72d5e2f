import json

import pytest

from tests.kit import run, write

STORY = """
[hero.h]
effort = 2
[scene.start.choice.easy]
text = "Take the stairs"
check = { skill = "lore", difficulty = 13 }
success = "won"
failure = "lost"
cost.rope = { text = "Cut the rope", weight = 3 }
[scene.start.choice.hard]
text = "Climb the wall"
check = { skill = "lore", difficulty = 20 }
success = "won"
failure = "lost"
[scene.start.choice.quit]
text = "Go home"
goto = "lost"
[scene.won]
title = "The Roof"
ending = "win"
[scene.lost]
ending = "loss"
"""


def policy(*rules, name="policy.toml"):
    return write("".join(f"[[rule]]\n{rule}\n" for rule in rules), header="", name=name)


def playtest(*args):
    return run("playtest", write(STORY), "--runs", 200, "--jobs", 1, *args)


def found(*rules):
    return json.loads(playtest("--policy", policy(*rules), "--json").stdout)


def test_usage_counts_an_option_under_its_family_and_its_whole_id():
    data = json.loads(playtest("--json").stdout)
    usage = data["usage"]
    assert "choice" not in usage
    paid = [own["taken"] for name, own in usage["bargain"].items() if name.startswith("cost:")]
    assert usage["bargain"]["cost"]["taken"] == sum(paid) > 0
    assert (
        sum(own["taken"] for own in usage["prepare"].values())
        == usage["prepare"]["roll"]["offered"]
    )


def test_the_first_rule_that_applies_and_has_an_option_decides():
    usage = found(
        'prompt = "prepare"\ntake = ["gift:*"]',
        'prompt = "prepare"\nif = "hero.effort > 1"\ntake = ["effort", "roll"]',
        'prompt = "prepare"\ntake = "roll"',
        'prompt = "bargain"\navoid = ["counter", "cost"]',
    )["usage"]
    assert usage["prepare"]["effort"]["taken"] == usage["prepare"]["effort"]["offered"] > 100
    assert usage["bargain"]["counter"]["taken"] == usage["bargain"]["cost"]["taken"] == 0
    assert usage["bargain"]["counter"]["offered"] > 0


def test_a_rule_holds_only_while_its_condition_does():
    usage = found(
        'prompt = "prepare"\nif = "hero.effort > 2"\ntake = "effort"',
        'prompt = "prepare"\ntake = "roll"',
    )["usage"]
    assert usage["prepare"]["effort"]["taken"] == 0 < usage["prepare"]["roll"]["taken"]


def test_best_odds_takes_the_top_percentage():
    data = found('prompt = "choice"\ntake = ["best-odds"]')
    assert (data["choices_unseen"], data["notices"]) == (["start.hard", "start.quit"], [])


@pytest.mark.parametrize(
    ("rule", "notice"),
    [
        ('prompt = "bargin"\ntake = "fail"', 'Did you mean "bargain"?'),
        ('prompt = "bargain"\navoid = "countr"', 'Did you mean "counter"?'),
        ('prompt = "bargain"\nif = "hero.coin > 9"\ntake = "fail"', "its if was false"),
    ],
)
def test_a_rule_that_never_applied_is_pointed_out(rule, notice):
    told = playtest("--policy", policy(rule)).stderr
    assert ("policy.toml:1: this rule never applied" in told, notice in told) == (True, True)


@pytest.mark.parametrize(
    ("rule", "line", "fix"),
    [
        ('prompt = "bargain"\ntak = "fail"', 3, '"take"'),
        ('prompt = "bargain"\nif = "hero.efort > 1"\ntake = "fail"', 3, "effort"),
        ('prompt = "bargain"\ntake = "fail"\navoid = "counter"', 4, "a rule of its own"),
        ('prompt = "bargain"', 2, "needs some options"),
        ("prompt = bargain", 2, "quotes"),
    ],
)
def test_a_mistake_in_a_policy_has_its_line_and_a_fix(rule, line, fix):
    done = playtest("--policy", policy(rule))
    assert (done.exit_code, f"policy.toml:{line}:" in done.stderr) == (1, True)
    assert fix in done.stderr


def test_policies_are_compared_with_the_first():
    files = [policy(f'prompt = "choice"\ntake = "{c}"', name=f"{c}.toml") for c in ("easy", "hard")]
    done = playtest("--policy", files[0], "--policy", files[1], "--json")
    win = json.loads(done.stdout)["variants"]["hard.toml"]["win"]
    assert win["difference_low"] < win["difference"] < win["difference_high"] < 0


def test_a_report_begins_with_its_findings_and_uses_names():
    rules = policy(
        'prompt = "choice"\ntake = "easy"', 'prompt = "bargain"\ntake = ["cost", "fail"]'
    )
    printed = playtest("--policy", rules, "--runs", 400).stdout
    findings = " ".join(printed.split("\n\n")[1].split())
    assert 'One cost, "Cut the rope", is 100% of all' in findings
    assert "never taken" in findings
    assert ("The Roof (win)" in printed, "Take the stairs" in printed) == (True, True)
    assert ("cost:rope" in printed, "start.easy" in printed) == (False, False)
    assert max(map(len, printed.splitlines())) <= 80


def test_the_course_of_a_story_follows_effort_and_harm():
    path = write(
        """
        [hero.h]
        effort = 4
        [scene.start.choice.on]
        text = "On"
        do = "hero.effort -= 3"
        goto = "end"
        [scene.end]
        title = "<b>End</b>"
        ending = "win"
        """
    )
    [hero] = json.loads(run("playtest", path, "--runs", 3, "--json").stdout)["heroes"].values()
    ends = [(stage["scene"], stage["resource"]) for stage in hero["course"][::10]]
    assert ends == [("start", 4), ("end", 1)]
    page = run("playtest", path, "--runs", 3, "--html", "-").stdout
    assert ("<polyline" in page, "<b>End" in page) == (True, False)
