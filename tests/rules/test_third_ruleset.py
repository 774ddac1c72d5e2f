import json
import re

import pytest

from tests.kit import ROOT, play, run, write

BLOCKS = dict(
    re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/rulesets.md").read_text("utf-8"), re.S)
)
FLIP = """
    rules = "coin"
    [scene.start.choice.flip]
    text = "Flip"
    check = { extra = -2 }
    success = "won"
    failure = "start"
    [scene.won]
    ending = "win"
"""


@pytest.fixture(autouse=True)
def installed(tmp_path_factory, monkeypatch):
    """As pip would leave it, beside one that is broken."""
    site = tmp_path_factory.getbasetemp() / "site"
    files = {
        "my_package/coin/rulebook.toml": BLOCKS["ini"],
        "my_package/coin/ruleset.py": BLOCKS["python"],
        "coin-1.dist-info/METADATA": "Name: coin\nVersion: 1\n",
        "coin-1.dist-info/entry_points.txt": "[solo.rulesets]\ncoin = my_package.coin\nbad = gone",
    }
    for name, text in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)
    monkeypatch.syspath_prepend(site)


def test_a_ruleset_of_another_distribution_works_with_every_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = write(FLIP)
    for command in (
        *(["new", "fresh", "--rules", "coin"], ["test", "fresh"], ["hero", "coin", "--random"]),
        *(["check", path], ["map", path], ["odds", path], ["schema", "coin"], ["schema"]),
        *(
            ["playtest", path, "--bot", bot, "--runs", 20]
            for bot in ("random", "careful", "explorer")
        ),
        ["playtest", path, "--runs", 20, "--sweep", "flips=3,4"],
    ):
        done = run(*command)
        assert done.exit_code == 0, (command, done.output)
    assert run("check", "fresh").stdout.startswith("No problems")
    run("play", path, "--rolls", "1,2", lines=["flip", "flip"])
    assert "1 heads" in run("journal", path).stdout
    assert run("hero", "coin", "--from", path, "--out", "-").exit_code == 0
    stats = json.loads(run("stats", "--json").stdout)
    assert (stats["luck"]["rolls"], stats["luck"]["passed"], stats["luck"]["expected"]) == (2, 1, 1)
    table = run(
        "table", "coin", "--hero", "random", lines=["check", "check extra 1", "flashback x"]
    )
    assert table.stdout.count("heads") == 2


@pytest.mark.parametrize(
    "command", [["fight", "coin", "wolf"], ["rules", "coin"], ["odds", "coin"], ["table", "bad"]]
)
def test_what_a_ruleset_lacks_is_a_message(command):
    done = run(*command)
    assert done.exit_code in (1, 2)
    assert re.search("no foe|no topics|no odds|cannot be loaded", done.output)


def test_the_ruleset_in_the_docs_plays_saves_and_takes_house_rules():
    adventure = """
        rules = "coin"
        [house_rules]
        flips = 1
        [scene.start.choice.flip]
        text = "Flip"
        check = { extra = 1 }
        success = "won"
        failure = "start"
        [scene.won]
        ending = "win"
    """
    player = play(adventure, real_dice=True)
    assert player.option("flip")["odds"] == 0.75
    assert "0 heads" in player.types("flip", "1 1").text
    assert player.types("sheet", "flip").resumed().types("1 2").ending == "win"


def test_no_module_outside_rules_names_a_ruleset():
    code = "".join(
        path.read_text("utf-8")
        for name in ("solo", "saves")
        for path in (ROOT / name).rglob("*.py")
    )
    assert re.findall(r"kaernest|\bd6\b", code, re.IGNORECASE) == []
