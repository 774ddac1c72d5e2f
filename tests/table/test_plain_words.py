"""A player who writes plain English loses no words, and is never made to say another thing."""

import re

import pytest

from solo import Session, Voice, load
from solo.table import loop
from tests.kit import Player, run, write
from tests.table.test_campaign import both, markdown, prose, through
from tests.table.test_table import table
from tests.table.test_typing import proposing


def story(ruleset="kaernest", *options):
    return run("journal", ruleset, "--prose", *options).stdout.strip().split("\n\n")[2:]


def at_a_fights_menu(ruleset, foes="Hobb"):
    player = table(ruleset, seed=1).types("person Hobb, tough", f"fight {foes}")
    while player.prompt != "action":
        player.types("")
    return player


def test_an_open_question_keeps_its_answer_in_the_prose():
    question, answer = table().types("ask who took her?").text.split("\n\n")[:2]
    assert story() == [f"{question} {answer}."]


@both
@pytest.mark.parametrize("line", ["I kick the brazier over", '"You first," I say.', "Save us all!"])
def test_a_line_of_story_in_a_fight_is_saved_and_told_in_its_place(ruleset, line):
    player = at_a_fights_menu(ruleset)
    before = player.state
    assert player.types(line).state == before
    assert player.resumed().state == before
    player.types("surrender")
    opening, own, end = story(ruleset, "--as", "she")
    assert (opening.startswith("She fights Hobb."), own) == (True, line)
    assert "she surrenders" in end


def test_story_is_welcome_in_a_check_and_while_dice_are_wanted():
    player = table("d6", real_dice=True).types("check stealth", "I hold my breath.", "roll")
    player.types("write the floor creaks", "Please, not now.").resumed().types("4 2")
    *own, check = story("d6")
    assert own == ["I hold my breath.", "the floor creaks", "Please, not now."]
    assert check.startswith("Go unseen?")


def test_a_slip_in_an_option_is_not_story():
    assert '"write"' in at_a_fights_menu("kaernest").tries("fight on autmatically").error
    assert "autmatically" not in run("journal", "kaernest").stdout


def test_a_sentence_at_a_bargain_is_the_cost_that_it_invites():
    player = table(rolls=[9, 10]).types("check stealth hard", "I sign her book")
    assert player.hero["costs"] == ["I sign her book"]
    assert story() == ["Go unseen? I manage it, but at a price. I sign her book."]


def test_one_word_of_a_name_adds_to_that_person_with_no_question():
    player = table().types("person Sergeant Brandt: of the Watch", "person Brandt: our prisoner")
    assert "person another Brandt" in player.text
    assert player.types("people").text == "Sergeant Brandt: of the Watch. Our prisoner"
    assert story()[1] == "*Sergeant Brandt: Our prisoner.*"
    player.types("person Brandt, instead: a ghost", "person another Brandt")
    assert player.types("people").text == "Brandt\n\nSergeant Brandt: a ghost"


@both
@pytest.mark.parametrize(
    ("terms", "is_opposed"),
    [
        ("lie to Hobb that I found nothing", True),
        ("intimidate hobb into telling me", True),
        ("stealth to take the key from Old Hobb", True),
        ("persuade to make Sill stay", True),
        ("stealth hard to take the key from Hobb", False),
        ("sneak past Old Hobb's dogs", False),
        ("stealth to pass as old", False),
        ("stealth to get Sill out", False),
        ("search Pim's coat and Pim", False),
        ("medicine to patch up Hobb", False),
        ("climb the lock gate", False),
        ("pick the lock", False),
    ],
)
def test_whoever_is_named_in_a_check_resists_it_if_they_would(ruleset, terms, is_opposed):
    player = table(ruleset).types("person Old Hobb", "person Sill", "join Sill", "person Pim, dead")
    told = player.types("foe lock keeper", f"odds {terms}").text
    assert bool(re.search("against (Old Hobb|Sill|Pim|the lock)", told)) == is_opposed


@both
@pytest.mark.parametrize("them", ["tough guard", "tough guards", "3 tough guards", "two guards"])
def test_an_opponent_may_have_a_rank_and_a_number(ruleset, them):
    player = through(table(ruleset), f"check stealth vs {them} to slip out -the ledger is huge")
    assert player.types("foes").text == f"The guard ({'tough' if 'tough' in them else 'ordinary'})"


@pytest.mark.parametrize(
    ("ruleset", "terms", "told"),
    [
        ("kaernest", "climb the drainpipe, hard", "Climb the drainpipe? Athletics +0 against Hard"),
        ("kaernest", "climb the hard way", "Climb the hard way? Athletics +0 against Moderate"),
        ("kaernest", "search cell 9", "Search cell 9? Notice +0 against Moderate"),
        ("kaernest", "sneak out at dusk vs guard", "Sneak out at dusk? The guard resists"),
        ("d6", "sneak out hard 2 successes", "Sneak out? Stealth 2d6 at 5+, needing 2"),
    ],
)
def test_terms_may_follow_an_aim_in_plain_words(ruleset, terms, told):
    assert told in table(ruleset).types(f"check {terms}").text


def test_a_check_shows_a_hindrance_that_was_not_typed_and_what_it_cancels():
    player = table().types("person Crake, hostile", "check counsel vs Crake +her past")
    assert "For you: her past (no effect here). Against you: Crake dislikes you." in player.text


def test_a_minor_disadvantage_says_so_only_when_it_does_nothing():
    assert "fog (no effect here; ! is major)" in table().types("check lore -fog").text
    assert (
        "no effect"
        not in table(new=True).types("check lore +a book !fog -rain").text.split("Against")[1]
    )


def test_a_push_keeps_the_terms_of_the_sum():
    hero = write("[hero.y]\nattributes.presence = 1", "", "y.toml")
    player = Player("table:kaernest", hero=hero, rolls=[5, 10, 7, 7])
    player.types("person Crake's overseer", "check deceive vs overseer", "roll", "push")
    assert "5 + 10 + 1 Presence + 1 Effort = 17" in player.text


@both
@pytest.mark.parametrize("seed", range(4))
def test_each_verb_of_a_fight_agrees_with_she(ruleset, seed):
    player = Player(f"table:{ruleset}", hero="random", seed=seed)
    through(player, "fight 4 weak rakers")
    told = story(ruleset, "--as", "she")[0]
    assert told.startswith("She fights four rakers.")
    assert not re.search(r"\b(?:[Ss]he|then) (?:fell|knock|put|bring|wear|get|prove|keep)\b", told)


def test_earn_asks_which_drive():
    player = table().types("earn I stood by Maren").resumed()
    assert "for playing your Loyalty" in player.types("loyalty").text
    assert story() == ["I act on my loyalty: I stood by Maren."]


@both
def test_no_weapon_is_named_for_a_foe_who_has_only_a_rank(ruleset):
    at_a_fights_menu(ruleset).types("auto")
    told = [
        line for line in run("journal", ruleset).stdout.split("\n") if "Hobb strikes at" in line
    ]
    assert told
    assert not any(re.search("you with|sword", line) for line in told)


@pytest.mark.parametrize(
    ("line", "steps"),
    [("progress on who killed pim", 1), ("mark progress", 1), ("progress 2", 2), ("progress 1", 1)],
)
def test_progress_as_it_is_said(line, steps):
    player = table().types("thread Who killed Pim?", line)
    assert player.table["threads"][0]["progress"] == steps
    assert player.types("close thread 1: Brandt did.").table["threads"] == []


def test_undo_goes_back_one_question_while_a_hero_is_made():
    player = Player("table:d6", seed=3).types("custom", "Dessa")
    asked = player.text
    echo = player.game.send("").passages[0]
    assert (echo.voice, echo.text in asked) == (Voice.ANSWER, True)
    assert player.types("undo").resumed().text.endswith(asked)
    assert player.types("4 4 3 2", "undo", "undo", "undo").prompt == "hero"
    assert "no earlier" in player.tries("undo").error


@pytest.mark.parametrize("line", ["yes, and she has my name", "Yes but he is drunk"])
def test_a_proposal_is_accepted_with_more_words(line):
    player, proposed = proposing()
    player.types(line)
    assert story("kaernest", "--as", "you")[-2:] == [proposed, f"{line[4:].strip().capitalize()}."]


def test_a_line_that_begins_with_instead_is_a_rewrite():
    player, proposed = proposing()
    assert player.types("Instead, the lamp flares.").text == "Instead, the lamp flares."
    assert proposed not in prose()


def test_a_proposal_that_has_been_shown_takes_less_room():
    player, proposed = proposing()
    assert f"Still proposed: {proposed}" in player.types("person Sill").text
    assert all(option.brief for option in player.game.reply.options)


@pytest.mark.parametrize(("line", "left"), [("give Tam a coin", 2), ("give 3 coins to Tam", 0)])
def test_coin_is_given(line, left):
    player = table().types("person Old Tam", "coin +3", line)
    assert (player.hero["coin"], "to Old Tam." in player.text) == (left, True)


@pytest.mark.parametrize("line", ["Scene: The quay: it rains", "scene The quay - it rains"])
def test_a_scene_as_it_is_typed(line):
    table().types(line)
    assert story() == ["## The quay", "It rains"]


@pytest.mark.parametrize(("face", "answer"), [(20, "The first."), (80, "The second.")])
def test_a_question_with_two_halves_gets_one_of_them(face, answer):
    table(rolls=[face]).types("ask is it Brandt or does it go higher?")
    assert story() == [f"Is it Brandt or does it go higher? {answer}"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("take 2 damage", "-2 Health"),
        ("roll stealth", "Stealth 2d6"),
        ("idea plaice", ", "),
        ("give the skin to Maren", "You give Maren's sealskin to Maren."),
        ("ask what is in his fist?", "idea object"),
        ("foe canal rats x3, weak", "The canal rat (weak)"),
    ],
)
def test_a_line_with_one_meaning_is_done(line, said):
    assert said in table("d6", seed=1).types("item Maren's sealskin", line).text


@pytest.mark.parametrize("line", ["take the ledger", "npc Tam, a net mender", "stealth hard"])
def test_the_line_that_is_suggested_works(line):
    player = table()
    suggested = re.match(r"Did you mean (.*?)\? ", player.tries(line).error)[1]
    assert (line.split()[-1] in suggested, player.tries(suggested).error) == (True, None)


@both
def test_attack_is_the_usual_attack_and_i_surrender_surrenders(ruleset):
    player = at_a_fights_menu(ruleset, "Hobb and a rat")
    usual = next(each for each in player.options if each["id"] == player.default)
    assert player.game.send("attack").passages[0].text == usual["text"]
    player.types("undo", "fight Hobb")
    while player.prompt != "action":
        player.types("")
    assert re.search("you are beaten: .*Hobb", player.types("I surrender").text)


def test_leaving_a_companion_out_points_to_alone():
    player = table().types("person Maren", "join Maren")
    assert "alone" in player.tries("fight 2 rakers, Maren stays out of it").error


def test_the_referee_knows_who_is_with_the_hero_and_who_is_hostile():
    def proposals(*lines):
        with Session(load("table:d6"), seed=1, hero="random") as game:
            for line in (*lines, "unrest 8"):
                game.send(line)
            return " ".join(game.send("scene Next").question for _ in range(60))

    stranger = proposals("person Hobb")
    friend, enemy = proposals("person Hobb", "join Hobb"), proposals("person Hobb, hostile")
    assert ["Hobb is here, in" in each for each in (stranger, friend, enemy)] == [1, 0, 0]
    assert ("Hobb is known here" in friend, "Hobb is lying in wait" in enemy) == (True, True)


def test_the_prose_gives_a_thing_its_article_and_leaves_out_housekeeping():
    player = table().types("item brass key", "item Sting", "person Crake", "join Crake")
    player.types("part Crake", "rename Crake: Isaude Crake", "rename Crake: the Factor")
    assert story() == [
        *("*You have the brass key.*", "*You have Sting.*"),
        "*Isaude Crake is now the Factor.*",
    ]


def test_the_whole_journal_is_tidy():
    player = Player("table:d6", hero="random", seed=1)
    player.types("title Low Water", "scene 1: The slab", "coin +2", "coin -1", "idea person, want")
    told = run("journal", "d6").stdout
    assert all(each in told for each in ("\n- Attributes", "## 1. The slab", "\n- -1 coin"))
    assert ("title is" in told, "*Ideas:*\n\n> Person: " in told) == (False, True)


def test_a_roll_on_a_table_is_marked_as_an_idea():
    markdown("# Rumours\n- Boots\n- Boots").types("roll rumor")
    assert "*An idea:*" in run("journal", "kaernest").stdout


def test_a_crowded_campaign_resumes_on_one_screen():
    player, words = table(), "and so on, at some length, " * 9
    for n in range(8):
        player.types(f"person Dweller {n}: {words}", f"thread Task {n} {words}", f"item thing {n}")
    player.types(
        "foe raker", "person Dweller 7, dead", "scene The quay: Fog.", *[f"On {words}"] * 3
    )
    shown = run("table", "kaernest", lines=[]).stdout
    assert (len(shown.splitlines()) <= 20, "raker" in shown, "Dweller 7" in shown) == (1, 0, 0)


def test_a_recap_of_someone_has_what_happened_with_them():
    player = table().types("person Maren", "item a skin", "Maren weeps.", "It rains.")
    told = player.types("give skin to Maren", "recap Maren").text
    assert told.split("\n\n") == ["Maren", "Maren weeps.", "You give the skin to Maren."]


def test_unrest_does_not_die_away_by_itself():
    player = table().types(*["thread Eat", "close"] * 3)
    assert player.table["unrest"] == 2


@pytest.mark.parametrize(
    "line", ["check lie to Hobb about it", "check stealth vs tough guard", "person Hobb: drinks"]
)
def test_a_line_left_half_done_by_an_earlier_table_means_what_it_did(line, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(loop, "_EDITION", "")
        player = table("d6", real_dice=True).types("person Old Hobb", line)
    assert (player.prompt != "choice", player.resumed().state) == (True, player.state)
    assert "no longer" not in player.resumed().text
