import json
import re

import pytest

from tests.kit import ROOT, Player, run, write

HEROES = {
    "kaernest": '[hero.bo]\nskills.stealth = 1\neffort = 0\ngifts = "orator"',
    "d6": "[hero.bo]\nattributes.agility = 2",
}


def table(ruleset="kaernest", **request):
    return Player(f"table:{ruleset}", hero=write(HEROES[ruleset], "", "bo.toml"), **request)


def test_a_check_in_a_short_line_has_the_full_bargain_with_a_cost_in_the_players_words():
    player = table(rolls=[9, 10]).types("check stealth hard +dark cloak -wet floor")
    assert (
        "1. Advantage: dark cloak.\n\n2. Minor disadvantage: wet floor." in player.types("why").text
    )
    assert player.ids == ["fail", "cost:offer", "own", "counter"]
    player = player.resumed().types("own", "My good hat")
    assert (player.hero["costs"], "Success, at a cost" in player.text) == (["My good hat"], True)
    assert player.types("undo").hero["costs"] == []


def checks_in_the_docs():
    """Each is in a block that is marked with its ruleset."""
    page = (ROOT / "docs/table.md").read_text("utf-8")
    blocks = re.findall(r"```text (\w+)\n(.*?)\n```", page, re.DOTALL)
    assert {ruleset for ruleset, _ in blocks} == set(HEROES)
    return [(ruleset, line) for ruleset, block in blocks for line in block.split("\n")]


@pytest.mark.parametrize(("ruleset", "line"), checks_in_the_docs())
def test_each_check_in_the_docs_is_understood(ruleset, line):
    assert re.search(r"\d+%", table(ruleset, seed=1).types(line).text)


def test_a_d6_check():
    player = table("d6", rolls=[5, 5, 2]).types(
        "check agility stealth hard successes 2 +a +b -c", "roll"
    )
    assert "at 5+: 5 5 2 = 2 successes, of 2 needed" in player.text


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("check stelth", '"stealth"'),
        ("check hard", "needs a skill"),
        ("check lore legendary", "No mortal"),
        ("chekc lore", "Did you mean check"),
        ("fight 2 bandts", '"bandit"'),
        ("fight 99 wolf", "50"),
        ("flashback I knew", "1 Effort"),
        ("tick", "Start one"),
        ("do I see anyone?", "begin with ask"),
        ("check juggling", "stealth, survival"),
        ("clock doom", "size"),
        ("idea plcs", '"place"'),
        ("roll many", "2d6+1"),
        ("rest long", "full"),
        ("do wound(-1)", "0 or more"),
    ],
)
def test_a_line_that_cannot_be_done_says_why(line, said):
    assert said in table().tries(line).error


@pytest.mark.parametrize(
    ("asked", "face", "answer"),
    [
        ("", 10, "Yes, and"),
        ("", 45, "Yes, but"),
        ("", 51, "No, but"),
        ("likely", 60, "Yes."),
        ("very unlikely", 50, "No."),
        ("", 100, "No, and"),
    ],
)
def test_the_oracle(asked, face, answer):
    assert answer in table(rolls=[face]).types(f"ask {asked} is it locked?").text


def test_foes_are_counted_in_words_too():
    assert len(table().types("fight two bandits at far").foes) == 2


def test_the_terms_of_a_check_are_given_once():
    assert table("d6").types("check agility").text.count("2d6 at") == 1


@pytest.mark.parametrize("ruleset", HEROES)
def test_a_hero_made_by_the_dice_is_shown_and_the_journal_keeps_no_hint(ruleset):
    player = Player(f"table:{ruleset}", seed=1).types("random")
    assert player.hero["name"] in player.text
    assert "Attributes" in player.text
    assert "type help" in player.text
    assert "type help" not in player.resumed().types("It rains.").text
    assert "type help" not in run("journal", ruleset).stdout


def test_doubles_bring_a_twist_and_a_player_can_bring_tables():
    assert "The weather turns." in table(rolls=[33, 6]).types("ask is it?").text
    mine = write('[table.mood]\nrows = ["Glum"]', header="", name="mine.toml")
    done = run("table", "kaernest", "--tables", mine, lines=["idea mood"])
    assert "Glum" in done.stdout
    mine.unlink()
    assert "Glum" in table().types("idea mood").text


def test_an_evening_at_the_table_is_saved_counted_and_told():
    player = table(rolls=[1, 7, 7]).types(
        "scene The Yard: Wet *cobbles*.", "Rest is for later.", "clock the alarm 2", "tick"
    )
    player = player.resumed().types(
        "earn ambition I count the spoons.", "flashback I oiled the gate.", "check stealth routine"
    )
    assert ("Your flashback" in player.types("why").text, player.clocks) == (True, {"the_alarm": 1})
    assert "is full" in player.types("tick alarm").text
    player.types(
        "do hero.xp += 2", "advance", "skill:lore", "fight 2 stray dogs at far", "auto", "rest full"
    )
    assert player.resumed().types("look").text == "The Yard\n\nWet *cobbles*."
    assert [text for _, text, _ in player.game.completions("check hard ste")] == ["stealth"]
    assert (
        "## The Yard\n\nWet \\*cobbles\\*.\n\nRest is for later."
        in run("journal", "kaernest").stdout
    )
    assert json.loads(run("stats", "kaernest", "--json").stdout)["rolls"][0]["faces"] == [1, 7, 7]


def test_a_full_clock_leaves_the_status_line_and_stays_on_the_sheet():
    player = table(seed=1).types("clock Tide 2", "tick Tide")
    assert "Tide 1/2" in player.game.reply.status
    player.types("tick Tide", "wave")
    assert not any("Tide" in fact for fact in player.game.reply.status)
    assert "Tide 2/2" in player.types("sheet").text


def test_stats_names_a_check_at_the_table_by_its_skill():
    table(rolls=[12, 11]).types("check stealth trivial")
    assert "Table: Stealth" in run("stats").output


def test_like_foes_are_counted_in_words_on_the_fight_screen():
    text = table("d6", seed=1).types("fight 2 wreckers").text
    assert ("You face two wreckers," in text, "Two wreckers: near" in text) == (True, True)
