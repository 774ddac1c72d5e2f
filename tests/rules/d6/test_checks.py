import csv
from functools import partial
from itertools import product

import pytest

from rules.d6.outcomes import odds
from rules.rolls import Result
from solo.loading.load import load_ruleset
from tests import kit
from tests.kit import DATA, Player, rule

RULES = load_ruleset("d6").rulebook.roll
VECTORS = list(csv.DictReader((DATA / "d6-odds.csv").read_text().splitlines()))
check = partial(kit.check, header='rules = "d6"', hero="attributes.intellect = 2")
THINK, LIFT = 'attribute = "intellect"', 'attribute = "brawn"'


def rolled(terms, faces, **options):
    return check(terms, faces, **options).types("try")


@rule("D1", "D3", "D6", "D7")
@pytest.mark.parametrize("row", VECTORS, ids=lambda row: "-".join(list(row.values())[:3]))
def test_odds_match_the_vectors(row):
    found = odds(RULES, int(row["dice"]), int(row["tn"]), int(row["successes"]))
    assert found == {result: pytest.approx(float(row[result]), abs=1e-9) for result in Result}
    assert sum(found.values()) == pytest.approx(1, abs=1e-12)
    player = check(
        f"{THINK}, tn = {row['tn']}, successes = {row['successes']}",
        hero=f"attributes.intellect = {row['dice']}",
    )
    assert player.option("try")["odds"] == pytest.approx(
        1 - float(row["failure"]) - float(row["critical_failure"]), abs=2e-9
    )


@rule("D4")
def test_opposed_odds_agree_with_counting_every_roll_when_nothing_explodes():
    rolls = list(product(range(1, 7), repeat=4))
    wins = sum((a > 3) + (b > 3) > (c > 3) + (d > 3) for a, b, c, d in rolls)
    player = check(f"{THINK}, against = 2", more="[house_rules]\nroll.explode = false")
    assert player.option("try")["odds"] == pytest.approx(wins / len(rolls))


@rule("D2", "D3", "D4", "D6")
@pytest.mark.parametrize(
    ("terms", "faces", "result"),
    [
        ("", [1, 3], "critical_failure"),
        ("", [2, 3], "failure"),
        ("", [1, 4], "partial"),
        ("", [2, 4], "success"),
        ("", [5, 4], "critical_success"),
        ("", [1, 6, 2], "success"),
        ("", [2, 6, 6, 1], "success"),
        ("", [1, 6, 1], "partial"),
        (', tn = "Easy"', [2, 3], "success"),
        (', tn = "hard"', [4, 4], "failure"),
        (', tn = "extreme", successes = 2', [6, 5, 6, 2], "success"),
        (", against = 1", [4, 2, 4], "failure"),
        (', against = "sage"', [6, 4, 5, 6, 2, 2, 4], "critical_success"),
    ],
)
def test_the_five_outcomes(terms, faces, result):
    player = rolled(THINK + terms, faces, more="[foe.sage]\nattributes.intellect = 3")
    assert player.vars["result"] == result
    assert result.replace("_", " ") in player.types("why").text


@rule("D1", "D5", "D11", "D12")
@pytest.mark.parametrize(
    ("terms", "before", "dice"),
    [
        (', foundation = "lore", specialization = "Old Maps"', [], 6),
        (
            ', advantages = ["Light", "light", "Quiet"], disadvantages = { text = "Wet", if = "flag" }',
            [],
            4,
        ),
        (', disadvantages = ["a", "b", "c"]', [], 1),
        (', advantages = "a"', ["inflict('rattled')", "inflict('sore')"], 2),
        (', help = "ada"', ["join('ada')"], 3),
        (', foundation = "influence", against = "ada"', ["relate('ada', 2)"], 3),
    ],
)
def test_what_a_pool_is_made_of(terms, before, dice):
    hero = "attributes.intellect = 2\nfoundations.lore = 3\nspecializations.old_maps = 1"
    assert (
        f" {dice}d6 at"
        in check(THINK + terms, hero=hero, before=before, more="[person.ada]").option("try")["note"]
    )


@rule("D5")
def test_a_pool_below_one_die_cannot_succeed_critically():
    assert rolled(f'{THINK}, disadvantages = ["a", "b"]', [5]).vars["result"] == "success"
    assert rolled(f'{THINK}, disadvantages = "a"', [5]).vars["result"] == "critical_success"


@rule("D8", "D28", "D29")
def test_pushing_buys_a_die_and_exhaustion_takes_one():
    player = check(
        LIFT, [4, 2] * 3, hero="attributes.brawn = 1", before=["hero.stamina -= 1"]
    ).types("try")
    assert (player.ids, player.option("push")["odds"]) == (["roll", "push"], pytest.approx(0.75))
    assert "Health" in player.types("push", "try").option("push")["note"]
    player.types("push")
    assert (player.hero["stamina"], player.hero["health"], player.hero["conditions"]) == (
        0,
        3,
        ["exhausted"],
    )
    assert "1 Exhausted" in player.types("odds").text
    assert player.types("try").prompt == "choice"


@rule("D9")
def test_flashbacks_are_paid_for_in_stamina():
    more = '[scene.start.choice.back]\ntext = "Back"\nflashback = "past"\n[scene.start.choice.far]\ntext = "Far"\nflashback = "past"\neffort = 9\n[scene.past]\nreturn = true'
    player = check(THINK, [2, 2, 4], choice='prepared.notes.text = "Notes"', more=more)
    assert "18 Stamina" in player.option("far")["locked"]
    assert player.types("try", "prepared:notes").vars["result"] == "success"
    assert player.types("back").hero["stamina"] == 0


@rule("D10")
def test_a_partial_success_with_no_outcome_of_its_own_must_be_paid_for():
    body = 'rules = "d6"\n[hero.h]\nattributes.intellect = 2\nitems = "sword"\n[scene.start.choice.try]\ntext = "Try"\nretry = true\ncheck.attribute = "intellect"\nsuccess.say = "Done."\nfailure = {}'
    player = kit.play(body, rolls=[1, 4] * 2).types("try")
    assert (player.prompt, player.ids) == ("bargain", ["cost:offer", "counter"])
    assert "Done." in player.resumed().types("counter", "back", "cost:offer").text
    player = player.resumed().types("try", "counter")
    assert player.open_ids == ["condition:rattled", "back"]
    assert player.types("condition:rattled").hero["conditions"] == ["rattled"]


@rule("D13", "D31")
def test_the_three_pools_and_both_rests():
    hero = 'gift = "open"\nattributes = { brawn = 6, agility = 2, intellect = 1, vigor = 3 }\nfoundations.medicine = 1'
    effects = {
        "drain": ["damage(15)", "hero.stamina = 1", "hero.mana = 0"],
        "short": ["rest('short')"],
        "full": ["rest('full')"],
    }
    player = check(THINK, [4, 5], hero=hero, effects=effects)
    sheets = [player.types(step).hero for step in ("look", "drain", "short", "full")]
    seen = [[sheet[pool] for pool in ("health", "stamina", "mana")] for sheet in sheets]
    assert seen == [[18, 10, 8], [3, 1, 0], [3, 4, 0], [8, 10, 8]]
    assert check(THINK).hero["mana"] == 0


@rule("D18", "D19", "D21")
def test_moves_and_spells_are_data_and_xp_improves_them():
    more = '[spell.hush]\nmana = 3\nhelps = "stealth"\ndice = 2\n[drive.d]\nkind = "hook"\ntext = "D"\n[scene.start.choice.d]\ntext = "D"\nplays = "d"\ndo = ["hero.xp += 10", "damage(3)"]'
    hero = 'gift = "open"\nspells = ["hush", "mend"]\ndrives = "d"\nattributes.intellect = 3'
    player = check('foundation = "stealth"', [2] * 9, hero=hero, more=more)
    assert player.types("d").hero["xp"] == 11
    player.types("advance", "spell:hush", "foundation:stealth", "try", "spell:hush", "roll")
    assert "2 2 2 2 2 2 =" in player.text
    assert (player.types("cast").hero["health"], player.hero["mana"], player.hero["xp"]) == (
        3,
        2,
        0,
    )


@rule("D20")
def test_a_fixed_gift_grows_by_revelations_and_not_by_xp():
    hero = 'gift = "fixed"\ngifts = "quiet_feet"\nxp = 99'
    player = check('foundation = "stealth"', hero=hero, effects={"see": ["reveal('gift')"]})
    assert "2d6" in player.option("try")["note"]
    assert "3d6" in player.types("see").resumed().option("try")["note"]
    assert not [
        each for each in player.resumed().types("advance").ids if each.startswith(("gift", "spell"))
    ]


def test_scree_plays_unchanged():
    def run(*faces):
        return Player(DATA / "scree.toml", new=True, rolls=faces).types("run", "roll")

    assert run(4, 5, 4, 2, 2).ending == "win"
    assert (run(1, 1, 1, 6, 6, 4, 1).ending, run(1, 1, 1, 6, 6, 4, 1).hero["health"]) == ("win", 12)
    assert (run(2, 2, 2, 2, 4).hero["health"], run(2, 2, 2, 2, 4).types("leave").ending) == (
        11,
        "mixed",
    )


@rule("D10")
@pytest.mark.parametrize(("damage", "for_sale"), [(1, True), (2, False)])
def test_a_bargain_never_takes_the_last_health(damage, for_sale):
    body = f'rules = "d6"\n[hero.h]\nattributes.agility = 2\n[scene.start]\nenter = "damage({damage})"\n[scene.start.choice.try]\ntext = "Try"\nretry = true\ncheck.attribute = "agility"\nsuccess = {{}}\nfailure = {{}}'
    player = kit.play(body, rolls=[1, 4]).types("try", "roll", "counter")
    assert (player.hero["health"], "health" in player.open_ids) == (4 - damage, for_sale)


NEAR = 'rules = "d6"\n[hero.h]\nattributes.intellect = 3\n[scene.start.choice.try]\ntext = "Try"\nretry = true\ncheck = { attribute = "intellect", successes = 2 }\nsuccess.say = "Done."\nfailure.say = "Undone."\n'
SEEN = 'cost.seen = { text = "Be seen" }'


@rule("D10")
@pytest.mark.parametrize(
    ("cost", "faces", "sold"),
    [
        (SEEN, [4, 2, 2], True),
        ("", [4, 2, 2], False),
        (SEEN, [2, 2, 2], False),
        (SEEN, [4, 1, 1], False),
    ],
)
def test_a_failure_one_success_short_has_a_price_where_the_writer_names_one(cost, faces, sold):
    player = kit.play(NEAR + cost, rolls=faces * 2).types("try")
    assert (player.prompt == "bargain") == sold
    if sold:
        assert "Undone." in player.types("fail").text
        assert "Done." in player.types("try").resumed().types("cost:seen").text


@rule("D10")
def test_the_odds_at_a_cost_count_that_near_miss():
    plain, priced = (kit.play(NEAR + cost).option("try") for cost in ("", SEEN))
    assert plain["odds_at_cost"] == plain["odds"]
    # One 4 or 5 beside two low dice that are not both 1, or one 6 and three low dice with one 1 at most.
    near = 3 * 2 * 8 / 6**3 + 3 * 20 / 6**4
    assert priced["odds_at_cost"] == pytest.approx(priced["odds"] + near)


@rule("D9")
def test_a_prepared_flashback_is_better_than_a_push():
    body = NEAR.replace("intellect", "agility") + 'prepared.map = { text = "A map" }'
    player = kit.play(body).types("try")
    assert player.option("prepared:map")["odds"] > player.option("push")["odds"]
