"""`solo journal --prose`, as an editor would read it."""

import re

import pytest

from rules.fight import HERO
from rules.fight_events import Beat, Course, Out, Party
from rules.fight_terms import FightEnd
from solo.play.fight_prose import paragraph
from tests.kit import play, run
from tests.table.test_campaign import both, prose, through
from tests.table.test_table import table

PARTIES = [
    *(Party(HERO, "", True), Party("sill", "Mother Sill", True), Party("hobb", "Hobb", False)),
    *(Party(key, "the wolf", False) for key in ("wolf", "wolf_2")),
]


def last(*options):
    return run("journal", "kaernest", "--prose", *options).stdout.strip().split("\n")[-1]


@pytest.mark.parametrize(
    ("terms", "told"),
    [
        ("persuade vs Hobb to let me through", "Let me through? Against Hobb, you manage it."),
        ("lie vs Hobb to hide it from him", "Hide it from him? Against Hobb, you manage it."),
        ("lie to Hobb that I am a monk", "Lie to Hobb that I am a monk? You manage it."),
        ("deceive to Hobb about it", "Deceive to Hobb about it? You manage it."),
        ("persuade Hobb", "Persuade Hobb? You manage it."),
        ('deceive to say "you are late"', 'Say "you are late"? You manage it.'),
        ("sneak past Hobb's dogs", "Sneak past Hobb's dogs? You manage it."),
        ("stealth", "Go unseen? You manage it."),
        ("stealth to hide +the stink hides me", "Hide? The stink hides me. You manage it."),
        ("stealth to hide -he is awake", "Hide? He is awake. Even so, you manage it."),
        ("stealth to hide +fog -he is awake", "Hide? Fog, but he is awake. You manage it."),
    ],
)
def test_a_check_is_told_with_who_and_why(terms, told):
    rolls = [10, 10, *[1] * ("+" in terms), 7, 8]
    through(table(rolls=rolls).types("person Hobb"), f"check {terms}")
    assert last("--as", "you") == told


def test_the_prose_says_i_if_the_player_does_or_whatever_it_is_told_to():
    table(rolls=[7, 8]).types("I creep in.", "check stealth hard to hide my face")
    assert last() == "Hide my face? I try, and fail."
    assert last("--as", "she") == "Hide my face? She tries, and fails."


def test_a_campaign_has_its_title_its_cast_and_no_erased_line():
    player = table().types("title The Wreck", "person Hobb: drinks", "It rains.", "It snows.")
    player.types("erase rains", "person Hobb, dead")
    told = prose().strip().split("\n\n")
    assert told[:1] + told[2:] == [
        *("# The Wreck", "*Hobb: drinks.*", "It snows.", "*Hobb is dead.*"),
        *("## The cast", "- Hobb (dead): drinks."),
    ]
    assert "rains" not in run("journal", "kaernest").stdout
    assert "You marked Hobb as dead" in player.tries("fight Hobb").error
    player.types("undo", "undo")
    assert "It rains." in prose()


def test_a_fallen_ally_is_not_counted_among_the_foes():
    beats = [
        *(Beat("sill", out=Out.DOWN), Beat("sill", "hobb", 100)),
        *(Beat("hobb", out=Out.DOWN), Beat("hobb", HERO, 100)),
        *(Beat("wolf", out=Out.FLED), Beat("wolf_2", out=Out.FLED)),
    ]
    told = paragraph(Course(PARTIES, beats), FightEnd.VICTORY, 2, {})
    assert re.match(r"Hobb \w+ Sill [^.]+\. You \w+ Hobb [^.]+\. [^.]*[Bb]oth wolves", told)


def test_blows_by_one_hand_run_together_and_one_who_gives_up_was_beaten_by_someone():
    beats = [Beat("hobb", HERO, 20), Beat("hobb", HERO, 60), Beat("hobb", out=Out.YIELDED)]
    told = paragraph(Course(PARTIES[:3], beats), FightEnd.VICTORY, 2, {})
    assert re.match(r"You [^.]+, then [^.]+ Hobb, who gives in\.", told)


@both
@pytest.mark.parametrize("seed", range(6))
def test_a_fight_has_no_sums_and_no_sentence_twice_running(ruleset, seed):
    player = table(ruleset, seed=seed).types("person Sill, tough")
    through(player, "fight 3 weak men in grey and Hobb with Sill")
    [told] = prose(ruleset).strip().split("\n\n")[2:]
    opening, *rest = told.split(". ")
    assert opening == "You fight three men in grey and Hobb, with Sill beside you"
    assert rest
    assert not re.search(r"\d|\(|(\b[A-Z][^.]+\.) \1", told)


def test_a_writers_action_that_fails_is_only_tried():
    action = """
        [scene.start.action.sand]
        text = "Throw sand"
        check = { skill = "ranged", difficulty = "extreme" }
        success = { say = "It yelps." }
        failure = { say = "The wind takes it." }
    """
    body = '[hero.h]\neffort = 0\n[scene.start]\nfight.foes = "stray_dog"\nvictory = "end"\n'
    body += f'defeat = "end"\n{action}\n[scene.end]\nending = "win"'
    player = play(body, rolls=[3, 4] * 4)
    if "action:sand" not in player.ids:  # the order of the fight comes first
        player.types("")
    player.types("action:sand", "auto")
    assert "You try to throw sand. The wind takes it." in prose("test")


def test_a_choice_is_told_without_its_sums():
    play('[scene.start]\nchoice.go = { text = "Shout (+2 Talk)", say = "So." }').types("go")
    assert "**→ Shout**" in prose("test")
