import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit import Player, check, rule
from tests.rules.kaernest.test_fights import assert_possible
from tests.rules.kaernest.test_harm import harmed, marks


@rule("H16", "H17", "H18")
@pytest.mark.parametrize(
    ("effect", "care", "days"),
    [
        ("wound(2)", "", 3),
        ("wound(3)", "", 7),
        ("wound(4)", "", 21),
        ("trauma(2)", "", 3),
        ("trauma(3)", "", 14),
        ("trauma(4)", "", 60),
        ("wound(2)", ", 'tended'", 2),
        ("wound(4)", ", 'chirurgeon'", 11),
        ("wound(4)", ", 'counsel'", 21),
        ("trauma(3)", ", 'counsel'", 7),
        ("wound(5)", ", 'tended'", 21),
    ],
)
def test_a_step_takes_its_days_which_need_not_come_together(effect, care, days):
    track = "wounds" if "wound" in effect else "trauma"
    player = harmed(effect, f"recover({days - 1}{care})", later=[f"recover(1{care})"])
    before = marks(player, track)
    assert before.index("1") == int(effect[-2]) - 1
    assert marks(player.resumed().types("later"), track) == before[1:] + "0"


@rule("H16", "H18", "H20")
def test_long_rest_mends_all_but_critical_harm_and_leaves_conditions():
    player = harmed(
        "wound(5)",
        "wound(4)",
        "wound(3)",
        "wound(3)",
        "recover(1000000000)",
        later=["recover(99, 'tended')"],
    )
    assert (marks(player), len(player.hero["conditions"])) == ("00001", 3)
    assert (marks(player.types("later")), player.hero["conditions"]) == ("00000", [])


@rule("H19")
def test_fresh_harm_or_a_setback_undoes_recovery():
    assert marks(harmed("wound(3)", "recover(6)", "wound(1)", "recover(6)")) == "00100"
    player = harmed("wound(2)", "recover(2)", "setback('wounds')")
    assert (marks(player), player.hero["conditions"]) == ("00100", ["exposed", "shaken"])
    assert marks(harmed("wound(3)", "setback('wounds')", vigor=0)) == "00100"


@rule("H20", "P1")
def test_treating_a_condition_takes_the_skill_and_one_try_between_rests():
    def wounded(rolls, hero="", *before):
        more = "[person.ada]\nskills.chirurgeon = 1"
        return check(
            'skill = "lore", difficulty = 9',
            rolls,
            hero=f"effort = 0\n{hero}",
            before=["wound(2)", *before],
            more=more,
            effects={"sleep": ["rest('full')"]},
        )

    assert "Chirurgeon" in wounded([]).tries("treat").error
    assert wounded([1, 7, 7], "", "join('ada')").types("treat").hero["conditions"] == []
    player = wounded([3, 3, 7, 6], "skills.chirurgeon = 1").types("treat")
    assert "one try" in player.tries("treat").error
    assert player.types("sleep", "treat").hero["conditions"] == []


@rule("H14")
def test_harm_overflows_only_when_asked_and_serious():
    assert marks(harmed("wound(4)", "wound(3, 'overflow')"), "trauma") == "00000"
    assert marks(harmed("wound(4, 'overflow')"), "trauma") == "01000"
    assert marks(harmed("trauma(4, 'overflow')", items=["heavy_armour"])) == "10000"


@rule("H15", "G4", "G5")
def test_burn_stops_at_its_limit_and_holds_up_trauma():
    player = harmed("trauma(2)", "hero.burn += 99", later=["recover(3)"])
    assert (player.hero["burn"], marks(player), marks(player, "trauma")) == (8, "00000", "01000")
    assert (player.types("later").hero["burn"], marks(player, "trauma")) == (2, "01000")
    assert marks(player.types("later"), "trauma") == "10000"


BLOWS_AND_HEALS = [
    *(
        f"{kind}({impact}{how})"
        for kind in ("wound", "trauma")
        for impact in range(7)
        for how in ("", ", 'overflow'")
    ),
    *("rest('short')", "rest('full')", "recover(4)", "recover(30, 'tended')", "repair()"),
    *("setback('wounds')", "setback('trauma')", "cure('shaken')"),
]


@given(
    effects=st.lists(st.sampled_from(BLOWS_AND_HEALS), min_size=1, max_size=4),
    rng=st.randoms(use_true_random=True),
)
def test_no_run_of_blows_and_heals_gives_an_impossible_sheet(effects, rng):
    later = rng.choices(BLOWS_AND_HEALS, k=3)
    player = harmed(
        *effects, vigor=7, items=["light_armour"], later=later, header='taken_out = "start"'
    )
    for _ in range(12):
        assert_possible(player.types(rng.choice(player.ids)).hero, [1, 1, 2, 2, 1])
    Player.close_all()
