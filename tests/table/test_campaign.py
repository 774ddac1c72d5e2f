import json
import re
from math import prod

import pytest

from solo import Session, Unplayable, load
from tests.kit import ROOT, play, run, write
from tests.table.test_table import HEROES, table

MANUAL = (ROOT / "docs/table.md").read_text("utf-8")
MISS = [1, 2, 12, 11]
both = pytest.mark.parametrize("ruleset", HEROES)


def through(player, *lines):
    """Take each line to its end, with no bargain struck."""
    for line in lines:
        player.types(line)
        while player.prompt != "choice":
            player.types(next(i for i in ("auto", "fail", *player.ids) if i in player.ids))
    return player


def prose(game="kaernest"):
    return run("journal", game, "--prose").stdout


@both
@pytest.mark.parametrize("block", re.findall(r"```text\n(.*?)\n```", MANUAL, re.DOTALL))
def test_each_example_in_the_manual_plays_and_resumes(ruleset, block):
    player = table(ruleset, seed=2)
    for line in block.split("\n"):
        assert "went into the story" not in through(player, line).text
    assert player.resumed().state == player.state
    assert player.types("recap").text == player.resumed().types("recap").text


@pytest.mark.parametrize(("ruleset", "skill"), [("kaernest", "Notice"), ("d6", "Investigation")])
def test_an_opponent_resists_with_what_makes_sense_and_by_rank(ruleset, skill):
    player = table(ruleset).types("person Old Hobb, weak", "person Sill, deadly")
    told = [player.types("check stealth vs hobb").text]
    assert f"Old Hobb resists with {skill}" in told[0]
    told.append(player.types("undo", "check stealth vs Sill").text)
    easy, hard = (int(re.search(r"(\d+)%", text)[1]) for text in told)
    assert easy > hard


@both
def test_own_foes_fight_in_the_plural_and_the_prose_has_it_in_a_paragraph(ruleset):
    player = table(ruleset, seed=1).types("foe wrecker, weak", "person Sill, deadly")
    player = player.types("fight 2 wreckers with Sill at far").resumed()
    assert [foe["id"] for foe in player.foes] == ["wrecker", "wrecker_2"]
    player.types("auto")
    [paragraph] = prose(ruleset).strip().split("\n\n")[2:]
    assert paragraph.startswith("You fight two wreckers, with Sill beside you. ")
    assert not re.search(r"\d", paragraph)


def test_an_own_item_and_a_friends_goodwill_pay_in_a_bargain():
    player = table(rolls=[5, 5, 4, 4]).types("item a ledger, precious", "person Hobb, friendly")
    player.types("unrest 0", "person Hobb: hostile", "person Hobb, neutral", "do relate('Hobb', 1)")
    player.types("check persuade vs Hobb", "counter")
    assert {"item:ledger", "relationship:hobb"} <= set(player.open_ids)
    assert player.resumed().types("item:ledger").hero["items"] == []
    assert "You give up a ledger." in prose()


@both
def test_nouns_are_changed_forgotten_and_brought_back_by_undo(ruleset):
    player = table(ruleset).types("person Hobb, tough: drinks", "item a hook like sword")
    player.types("do join('Hobb')", "person Hobb: sober", "rename Hobb: Captain Gull")
    assert "Captain Gull (tough): drinks. Sober (with you)" in player.resumed().types("recap").text
    player = player.types("forget gull", "forget hook").resumed()
    assert ("Gull" in player.text, player.hero["party"], player.hero["items"]) == (False, [], [])
    assert "Nothing is called" in player.tries("recap Gull").error
    player.types("undo", "undo")
    assert (player.hero["party"], player.hero["items"]) == (["hobb"], ["hook"])
    player.types("undo", "undo", "undo", "undo", "undo")
    assert "Nothing is called" in player.tries("recap Hobb").error


def test_entries_outlast_whole_checkpoints_and_a_turn_stores_only_its_own():
    player = table().types(*(f"person Number {n}: one of many" for n in range(70)))
    player.types("forget Number 3", "Number 1 waves.")
    assert "Number 1: one of many\n\n  Number 69" in player.resumed().types("recap").text
    assert player.resumed().types("recap people").text.count("one of many") == 69
    exported = run("saves", "export", "table-kaernest", "main").stdout
    assert exported.count("person:number_42") == 2


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("check stealth vs mother s", "Mother Sill"),
        ("fight 2 wre", "wrecker"),
        ("close fi", "Find the bell"),
        ("progress be", "bell"),
        ("forget harb", "harbour ledger"),
        ("tick ri", "riders arrive"),
        ("I go to see Mot", "Mother Sill"),
    ],
)
def test_tab_completes_the_players_names(typed, completed):
    player = table().types("person Mother Sill", "foe wrecker", "thread Find the bell")
    player.types("item a harbour ledger", "clock the riders arrive 4")
    assert [each.text for each in player.game.completions(typed)] == [completed]


@pytest.mark.parametrize("purpose", ["to ask for help for bell", "for 1 to ask for help"])
def test_a_check_for_a_thread_marks_it_and_closing_it_earns_xp(purpose):
    player = table(rolls=[10, 10]).types("thread Find the bell, 4 steps", f"check lore {purpose}")
    assert player.table["threads"] == [
        {"id": "1", "text": "Find the bell", "progress": 1, "steps": 4}
    ]
    player.types("progress", "close bell: It was in the well")
    assert (player.hero["xp"], player.table["threads"], player.table["unrest"]) == (2, [], 2)
    assert "Ask for help? For “Find the bell”." in run("journal", "kaernest").stdout
    assert "Ask for help? You manage it.\n\n*That is settled: Find the bell.*\n\nIt was" in prose()
    counts = json.loads(run("stats", "kaernest", "--json").stdout)["adventures"]["table-kaernest"]
    assert counts["campaign"].items() >= {"thread_opened": 1, "thread_closed": 1}.items()


@pytest.mark.parametrize("cause", ["check lore hard", "tick doom 1", "ask Is it?"])
def test_the_referee_proposes_from_the_campaign_and_the_player_has_the_last_word(cause):
    player = table(rolls=[11 if "ask" in cause else 2, 3], seed=1).types(
        "person Hobb", "clock doom 1"
    )
    proposed = player.types(cause).table["proposal"]["text"]
    assert player.resumed().ids == ["accept", "rewrite", "wave"]
    assert player.types("idea name").table["proposal"]["text"] == proposed
    assert proposed in player.types("1").text
    assert proposed in prose()
    player.types("undo", "2", "The roof falls in")
    assert ("The roof falls in." in prose(), proposed in prose()) == (True, False)
    for line in ("wave", "I carry on."):
        assert player.types("undo", line).table["proposal"] is None
        assert proposed not in prose()


@both
def test_any_proposal_can_be_accepted_and_does_what_it_says(ruleset):
    with Session(load(f"table:{ruleset}"), seed=1, hero="random") as game:
        for line in ("person Hobb", "foe eel", "thread Find it", "clock dawn 99", "progress 1 20"):
            game.send(line)
        notes = set()
        for _ in range(60):
            before = [game.send(line) for line in ("item a key", "clock doom 1", "tick doom")][-1]
            after, note = game.send("accept"), before.options[0].note
            assert re.search("Hobb|eel|Find it|Dawn|dawn|key", after.text)
            assert ("key" in after.hero["items"]) == (note != "You lose a key")
            notes.add(note)
        assert notes >= {"You lose a key", "Hobb thinks less of you", "It loses a step"}


def test_scenes_go_astray_as_often_as_unrest_says():
    def astray(unrest):
        with Session(load("table:d6"), seed=1, hero="random") as game:
            game.send(f"unrest {unrest}")
            return sum(bool(game.send("scene Next").table["proposal"]) for _ in range(100))

    assert (astray(0), 3 <= astray(1) <= 20, 68 <= astray(8) <= 92) == (0, True, True)


def test_a_scene_of_failures_raises_unrest():
    assert table(rolls=[2, 3]).types("check lore hard", "scene Later").table["unrest"] == 4


def test_thirty_ideas_in_a_row_differ_and_the_manual_counts_them_truly():
    player, tables = table(), load("table:kaernest").tables

    def results(name):
        parts = (re.findall(r"'(\w+)'\)", row.text.source) for row in tables[name].rows)
        return sum(prod(map(results, each)) for each in parts)

    for name in (name for name in tables if not name.startswith("part_")):
        assert re.search(rf"`{name}`.*\| {results(name):,}", MANUAL)
        ideas = player.types(f"idea 25 {name}").text.split("\n\n")
        ideas += player.resumed().types(f"idea 30 {name}").text.split("\n\n")
        player = player.resumed()
        assert all(len(set(ideas[n : n + 30])) == 30 for n in range(26)), name


def markdown(text, **request):
    return table(tables=write(text, "", "My tables.md"), **request)


def test_the_manuals_markdown_tables_roll_and_are_kept_in_the_save():
    player = markdown(re.search(r"```markdown\n(.*?)```", MANUAL, re.DOTALL)[1], rolls=[2, 3, 4])
    assert "Rain, and A green lamp" in player.resumed().types("idea weather").text


@pytest.mark.parametrize(
    ("text", "name", "face", "row"),
    [
        ("---\ntags:\n - x\n---\n1. a\n2. **b** {c} \\*d\\*", "my tables", 2, "b {c} *d*"),
        ("**Loot (d6)**\n\n- 1–4: dust\n- 5-6: gold", "loot", 5, "gold"),
        ("# Loot\n- 3 coins\n- 12 nails", "loot", 2, "12 nails"),
        ("# Loot\n|Roll|It|\n|-|-|\n|01-90|dust|\n|91-00|gold|", "loot", 100, "gold"),
        ("# Loot\n|d4|It|d4|It|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|dice|", "loot", 4, "dice"),
        ("# Folk\n|d2|Job|Mood|\n|-|-|-|\n|1|cook|sad|\n|2|spy|glad|", "folk", 2, "spy / glad"),
        ("# Folk\n|d2|Job|Mood|\n|-|-|-|\n|1|cook|sad|\n|2|spy|glad|", "folk mood", 1, "sad"),
        ("# Loot\n- dust\n-\u00a0gold", "loot", 2, "gold"),
        ("# Name\n- Zed\n- Zoe", "name", 2, "Zoe"),
    ],
)
def test_markdown_tables_as_players_keep_them(text, name, face, row):
    assert markdown(text, rolls=[face]).types(f"idea {name}").text.endswith(f"\n{row}")


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("# A\n|d6|It|\n|-|-|\n|1-2|a|\n|4-6|b|", 5, "roll of 3"),
        ("# A\n- a\n\n# A\n- b", 5, "also called"),
        ("Just words.", 1, "no table"),
        ("# A\n|d2|It|\n|1|a|\n|2|b|", 2, "row of headings"),
    ],
)
def test_a_markdown_table_that_is_wrong_is_refused_with_its_line(text, line, said):
    with pytest.raises(Unplayable) as refused:
        markdown(text)
    assert [(each.line, said in each.message) for each in refused.value.problems] == [(line, True)]


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("persn Hobb: drinks", "person"),
        ("npc Hobb", "person"),
        ("persn Hobb: He drinks.", "person"),
        ("close: It is over.", "No thread is open"),
        ("recpa", "recap"),
        ("udno", "undo"),
        ("threads open", "recap threads"),
        ("stealth hard", "check stealth"),
        ("2d6+1", "roll 2d6+1"),
        ("accept", "proposed nothing"),
        ("yes", "proposed nothing"),
        ("stats", "solo stats kaernest"),
        ("end scene", "scene TITLE"),
        ("blah", "not a command"),
        ("oracle likely is he still in town?", "Did you mean ask"),
        ("stealth vs Hobb to slip by", "check stealth"),
        ("give compass to Dov", "no item in your hands"),
        ("fight my way out", "begin with a capital"),
        ("fight wreckers", "How many"),
        ("fight a thug with a sword", "allies"),
        ("check notice stealth", "one skill"),
        ("check sneak hrad", '"hard"'),
        ("foe eel, tuogh", "tough"),
        ("close the door", "begin with a capital"),
    ],
)
def test_a_line_that_is_nearly_a_command_is_refused_with_a_hint(line, hint):
    assert hint in table().tries(line).error


@pytest.mark.parametrize(
    ("line", "hinted"),
    [
        ("Check stealth hard", True),
        ("Is it locked?", True),
        ("Rest is for later.", False),
        ("use rope", True),
        ("then we ran", False),
        ("“Who goes there?”", False),
    ],
)
def test_a_line_that_may_have_been_a_command_is_story_but_not_silently(line, hinted):
    assert ("went into the story" in table().types(line).text) == hinted
    assert line in prose()


def test_an_adventure_in_prose_keeps_what_comes_before_and_after_a_fight():
    body = """
        [scene.start]
        text = "A gate."
        choice.go = { text = "Go in", goto = "yard" }
        [scene.yard]
        text = "A dog."
        fight = { foes = "stray_dog" }
        victory = "end"
        defeat = "end"
        [scene.end]
        text = "Quiet."
        ending = "win"
    """
    play(body).types("go", "auto")
    told = prose("test").strip().split("\n\n")[2:]
    assert told[:3] + told[4:5] == ["A gate.", "**→ Go in**", "A dog.", "Quiet."]
    assert re.fullmatch(r"You face the stray dog\D+", told[3])
