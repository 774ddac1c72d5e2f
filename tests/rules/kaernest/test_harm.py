import pytest

from tests.kit import play, rule

BOXES = "21100 12100 12110 11210 21210 12210 12211 11221 21221 12221 22221 12222 22222"


def harmed(*effects, vigor=6, items=(), header="", later=()):
    body = f"""{header}
[hero.h]
attributes = {{ vigor = {vigor}, will = {vigor} }}
items = {list(items)!r}
[scene.start.choice]
hit = {{ text = "Hit", do = {list(effects)!r}, say = "Still standing." }}
later = {{ text = "Later", do = {list(later)!r} }}
[scene.bed.choice.wait]
text = "Wait"
"""
    return play(body).types("hit")


def marks(player, track="wounds"):
    return "".join(map(str, player.hero[track].values()))


@rule("H1")
@pytest.mark.parametrize("score", range(-1, 13))
def test_vigor_and_will_set_the_boxes(score):
    row = BOXES.split()[max(0, min(score, 12))]
    levels = zip(("minor", "light", "moderate", "serious", "critical"), row, strict=True)
    boxes = ", ".join(f"{level} 0/{count}" for level, count in levels if count != "0")
    sheet = harmed(vigor=score).types("sheet").text
    assert f"Wounds: {boxes}\n" in sheet
    assert f"Trauma: {boxes}\n" in sheet


@rule("H2", "H4")
def test_strain_is_shared_and_a_third_is_a_wound_that_clears_it():
    player = harmed("wound(0)", "trauma(0)", later=["trauma(0)"])
    assert (player.hero["strain"], marks(player)) == (2, "00000")
    player.types("later")
    assert (player.hero["strain"], marks(player, "trauma")) == (0, "10000")


@rule("H3")
def test_breathing_clears_one_box_of_strain_for_one_effort():
    player = harmed("wound(0)", "wound(0)").types("breathe").resumed()
    assert (player.hero["strain"], player.hero["effort"]) == (1, 2)
    assert player.types("breathe").tries("breathe").error == "You have no Strain to clear."


@rule("H5", "H7")
@pytest.mark.parametrize(
    ("effect", "marked", "conditions"),
    [
        ("wound(1)", "10000", []),
        ("wound(2)", "01000", ["exposed"]),
        ("wound(3)", "00100", ["shaken"]),
        ("wound(4)", "00010", ["off_balance"]),
        ("wound(5)", "00001", ["injured"]),
        ("trauma(2)", "01000", ["distracted"]),
        ("trauma(3)", "00100", ["withdrawn"]),
        ("trauma(4)", "00010", ["dissociated"]),
        ("trauma(5)", "00001", ["catatonic"]),
    ],
)
def test_impact_marks_its_box_and_brings_its_condition(effect, marked, conditions):
    player = harmed(effect)
    assert marks(player, "wounds" if "wound" in effect else "trauma") == marked
    assert player.hero["conditions"] == conditions
    assert (player.ending == "loss") == (conditions == ["catatonic"])


@rule("H6")
@pytest.mark.parametrize(
    ("answer", "marked"), [("", "01100"), ("higher", "01100"), ("lower", "21000")]
)
def test_with_its_level_full_the_defender_chooses(answer, marked):
    player = harmed("wound(2)", "wound(2)", vigor=4)
    assert (player.prompt, player.ids) == ("absorb", ["higher", "lower"])
    assert marks(player.resumed().types(answer)) == marked


@rule("H6", "H7")
def test_with_one_way_to_bear_it_nobody_is_asked():
    assert marks(harmed("wound(1)", "wound(1)")) == "11000"
    player = harmed("wound(5)", vigor=5)
    assert (marks(player), player.hero["conditions"]) == ("02210", ["off_balance"])


@rule("H8")
@pytest.mark.parametrize("effects", [["wound(5)"], ["wound(4)"], ["wound(1)"] * 4, ["take_out()"]])
def test_harm_that_fills_or_overflows_a_track_takes_the_hero_out(effects):
    lost = harmed(*effects, vigor=0)
    assert (lost.ending, "Still standing" in lost.text) == ("loss", False)
    assert lost.resumed().ending == "loss"
    rescued = harmed(*effects, vigor=0, header='taken_out = "bed"')
    assert (rescued.scene, rescued.ending) == ("bed", None)


@rule("H9")
@pytest.mark.parametrize(
    ("armour", "impact", "uses"), [("light_armour", 1, 4), ("heavy_armour", 2, 5)]
)
def test_armour_absorbs_until_it_breaks_and_can_be_repaired(armour, impact, uses):
    player = harmed(f"wound({impact})", "rest('short')", items=[armour], later=["repair()"])
    assert (player.prompt, player.ids) == ("armour", ["absorb", "take", "always"])
    player.types("always", *["hit"] * (uses - 1))
    assert "and breaks" in player.text
    assert "you take" not in player.types("journal").text
    assert "you take" in player.types("hit").text
    assert "absorbs" in player.types("later", "hit").text


@rule("H9")
def test_armour_is_the_wearers_choice_and_guards_only_the_body():
    assert marks(harmed("wound(2)", items=["light_armour"]).types("take")) == "01000"
    assert marks(harmed("wound(2)", items=["light_armour"]).types("")) == "10000"
    assert harmed("trauma(2)", "wound(0)", items=["light_armour"]).prompt == "choice"


@rule("H7", "H10")
@pytest.mark.parametrize(
    ("relief", "marked", "conditions"),
    [
        ("rest('short')", "01000", ["exposed", "prone"]),
        ("rest('full')", "01000", ["exposed"]),
        ("cure('exposed')", "11000", ["prone"]),
    ],
)
def test_what_each_rest_clears(relief, marked, conditions):
    player = harmed("wound(1)", "wound(2)", "inflict('prone')", relief)
    assert (marks(player), player.hero["conditions"]) == (marked, conditions)


@rule("H9")
@pytest.mark.parametrize(
    "later",
    [
        ["take('light_armour')", "give('light_armour')"],
        ["give('light_armour')", "take('light_armour')"],
        ["give('light_armour')"],
    ],
)
def test_a_new_suit_of_armour_is_whole(later):
    player = harmed("wound(1)", "rest('short')", items=["light_armour"], later=later)
    assert "and breaks" in player.types("always", "hit", "hit", "hit").text
    assert "safe uses left: 3" in player.types("later").resumed().types("sheet").text
    assert ["breaks" in player.types("hit").text for _ in range(4)] == [False] * 3 + [True]
    assert "absorbs" not in player.types("hit").text


@rule("H2", "H9")
def test_with_strain_full_armour_promises_no_impact_of_0():
    strained = ["wound(0)", "wound(0)"]
    player = harmed(*strained, "wound(1)", items=["heavy_armour"])
    assert (player.prompt, marks(player)) == ("choice", "10000")
    assert "safe uses left: 4" in player.types("sheet").text
    player = harmed(*strained, "wound(2)", items=["heavy_armour"])
    assert "Impact 1, since your Strain is full" in player.option("absorb")["note"]
    assert marks(player.types("absorb")) == "10000"


@rule("H1")
def test_harm_stays_when_a_higher_score_has_fewer_boxes_of_that_level():
    player = harmed("wound(1)", "wound(1)", "hero.xp += 5", vigor=0)
    player.types("advance", "attribute:vigor")
    assert (marks(player), player.resumed().state) == ("20000", player.state)
