"""What a player reads: short rolls, menus to scan, no workings, and every word explained."""

import random
import re
from math import ceil

import pytest

from rules.names import title
from solo import Session, Voice, load
from solo.terminal.layout import Layout
from tests.kit import TOLL_BRIDGE, Player, check, play, run

BUNDLED = ["low-water", "perishable", "while-she-lives"]


def replies(adventure, seed):
    """Of a game that is answered at random."""
    rng = random.Random(seed)
    with Session(load(adventure), seed=seed, brisk=True) as game:
        for _ in range(150):
            yield game.reply
            if game.reply.ending:
                return
            ids = [option.id for option in game.reply.options if not option.locked]
            game.send(rng.choice(ids) if ids else game.reply.default or "I had seen to it")


def rule_words(reply):
    """Capitalised words from the lines that the rules wrote, leaving out each first word."""
    lines = [passage.text for passage in reply.passages if passage.voice.block is Voice.ROLL]
    lines = [line for line in lines if line.startswith(("Roll", "+", "-", "You are", "Impact"))]
    lines += [f"- {fact}" for fact in reply.status if fact != "In a flashback"]
    for option in reply.options:
        lines += [f"- {option.terms}", option.boost.price if option.boost else ""]
    return {word for line in lines for word in re.findall(r"[^.] \(?([A-Z][a-z]+)", line)}


@pytest.mark.parametrize("adventure", BUNDLED)
def test_rules_finds_every_rule_word_that_the_screen_shows(adventure):
    seen = [reply for seed in range(3) for reply in replies(adventure, seed)]
    words = {word for reply in seen for word in rule_words(reply)}
    assert len(words) > 10
    words |= {"at a cost", "Risk", "weight", "1+", "Locked", "clock", "Coin", "XP", "flashback"}
    book = load(adventure).rulebook
    for kind in (
        "conditions",
        "drives",
        "difficulties",
        "skills",
        "foundations",
        "moves",
        "spells",
    ):
        words |= set(map(title, getattr(book, kind, ())))
    words |= {thing.name or title(key) for key, thing in (*book.items.items(), *book.gifts.items())}
    with Session(load(adventure)) as game:
        assert [word for word in sorted(words) if game.send(f"/rules {word}").error] == []


@pytest.mark.parametrize(
    ("where", "word", "told"),
    [
        ("while-she-lives", "Talk", "a clock"),
        ("while-she-lives", "wedding ring", "an item"),
        ("kaernest", "spare advantages", "spare"),
        ("d6", "at a cost", "near miss"),
    ],
)
def test_solo_rules_takes_a_ruleset_or_an_adventure(where, word, told):
    assert told in " ".join(run("rules", where, word).output.split())


def test_a_hidden_clock_cannot_be_looked_up():
    clock = '[clock.zounds]\nname = "Zounds"\nsize = 3\nhidden = true'
    assert check('skill = "lore", difficulty = 9', more=clock).tries("rules zounds").error


def test_a_roll_and_its_result_are_two_lines_and_why_has_the_rest():
    terms = 'skill = "lore", difficulty = 14, advantages = ["Good light"]'
    player = check(terms, [9, 2, 8]).types("try")
    assert player.text == "Roll, bonus die: 9 + 8 + 0 Lore = 17, against 14\n\nSuccess, by 3."
    assert "Good light" in player.types("why").text
    assert "dropping the 2" in player.text


@pytest.mark.parametrize("adventure", BUNDLED)
def test_an_option_that_rolls_has_a_label_two_lines_and_its_circumstances(adventure, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    options = [o for reply in replies(adventure, 1) for o in reply.options if o.terms]
    assert options
    for option in (each for each in options if len(each.text) < 74 and len(each.risk) < 40):
        _blank, *lines = Layout(styled=True).menu("", [option], None)
        assert len(lines) <= 3 + ceil(len(" · ".join(option.circumstances)) / 70)


def test_the_figures_of_a_menu_are_explained_once_in_a_sitting():
    shown = " ".join(run("play", TOLL_BRIDGE, lines=["look", "look"]).output.split())
    assert shown.count('"At a cost" also counts') == shown.count("Effort on the roll") == 1
    assert shown.count("at a cost)") >= 3


def test_a_table_is_rolled_out_of_sight_and_why_still_explains_it():
    player = play(
        """
        [vars]
        sky = ""
        [table.street]
        rows = ["Rain.", "Sleet."]
        [scene.start.choice.out]
        text = "Go out"
        do = "sky = table('street')"
        say = "{sky}"
        """,
        rolls=[2],
    )
    assert player.types("out").text == "Sleet."
    assert "Roll 1d2 for street: 2" in player.types("why").text


def test_only_a_tag_that_a_rule_reads_is_told():
    effects = {"mark": ["tag('ada', 'overheard')", "tag('ada', 'suspicious')"]}
    more = '[person.ada]\nname = "Ada"'
    player = check('skill = "lore", difficulty = 9', effects=effects, more=more).types("mark")
    assert player.text == "Ada is now Suspicious."
    assert "Overheard" not in player.types("sheet").text


def test_a_condition_that_comes_and_goes_before_any_roll_is_not_told():
    effects = {"blink": ["inflict('shaken')", "inflict('distracted')", "cure('shaken')"]}
    player = check('skill = "lore", difficulty = 9', effects=effects).types("blink")
    assert "Distracted" in player.text
    assert "Shaken" not in player.text


def test_a_risk_is_worked_out_although_its_dice_would_explode():
    player = play(
        """
        rules = "d6"
        [hero.h]
        [scene.start.choice.jump]
        text = "Jump"
        check = { attribute = "agility" }
        success = { say = "Over." }
        failure = { do = "damage(99)" }
        """
    )
    assert "Health" in player.option("jump")["risk"]


def test_the_ending_tells_what_was_paid_and_so_do_both_journals():
    player = Player(TOLL_BRIDGE, rolls=[5, 6]).types("climb", "roll", "cost:pack")
    told = "This is what it cost you. You agreed to this: Let your pack fall"
    assert player.text.count(told) == player.resumed().text.count(told) == 1
    for form in ((), ("--html",)):
        assert run("journal", TOLL_BRIDGE, *form).output.count(told) == 1
