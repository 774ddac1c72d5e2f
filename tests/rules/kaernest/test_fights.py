from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.loading.load import load_ruleset
from tests import kit
from tests.kit import TOLL_BRIDGE, Player, rule

fight = partial(kit.fight, stepwise=True)  # whole turns are in test_turns.py
MISS, BLOCK = [4, 4, 6, 6], [4, 4, 6, 6]  # whoever attacks rolls first
MISSED = "8 to 12: a miss"
STRONG = "attributes.vigor = 6"  # so that any hit has Impact
FOES = list(load_ruleset("kaernest").rulebook.foes)


def hit(margin):
    """Faces for an attack between equals."""
    return [min(12, 1 + margin), max(1, margin - 10), 1, 1]


def foe_marks(player, track="wounds"):
    return "".join(map(str, player.foes[0][track].values()))


def test_the_fight_on_the_toll_bridge_plays_on_enter_alone():
    player = Player(TOLL_BRIDGE, rolls=[12, 12, 1, 1] * 3).types("fight")
    assert (player.prompt, player.ids) == ("initiative", ["first", "last"])
    assert player.types("").option("attack")["odds"] > 0.5
    assert "The warden: close, Unhurt" in player.text
    while not player.ending:
        player.types("")
    assert (player.scene, player.foes) == ("far_bank", [])


@rule("F1")
def test_the_highest_leadership_sets_the_order():
    assert "strikes" not in fight().types("first").text
    assert "Foe lashes out" in fight(BLOCK * 3).types("last").text
    assert fight(BLOCK * 3, foe="skills.leadership = 1").prompt == "action"
    player = fight(BLOCK * 3, foes='["foe", "foe"]').types("order", "foe_2", "hero")
    assert ("Foe (2) lashes" in player.text, "Foe lashes" in player.text) == (True, False)
    assert [foe["id"] for foe in player.foes] == ["foe_2", "foe"]
    assert {"attack:foe", "attack:foe_2"} <= set(player.ids)


@rule("F2", "F5")
def test_a_turn_is_three_actions_and_one_free_one():
    player = fight(MISS * 9, hero='items = "sword"').types("first", "weapon", "unarmed")
    assert "3 actions" in player.text
    assert "2 actions" in player.types("weapon", "sword").text
    assert "mental" not in player.types("attack").ids
    assert "Round 2" in player.types("attack").text


@rule("F5")
def test_a_house_rule_caps_attacks_for_both_sides():
    player = fight(MISS * 9, more="[house_rules]\nattacks_per_turn = 2").types(
        "first", "attack", "attack"
    )
    assert ("attack" in player.ids, player.default) == (False, "end")
    assert player.types("").text.count(MISSED) == 2


@rule("F3")
def test_effort_is_its_own_attack_and_only_a_near_miss_is_bargained():
    player = fight([1, 2, 3, 4, 3, 3, 3, 3, 3], hero=f"effort = 3\n{STRONG}").types(
        "first", "effort"
    )
    assert ("bonus die" in player.text, player.hero["effort"], player.prompt) == (True, 2, "action")
    assert player.types("attack").prompt == "bargain"
    assert "a hit of Impact 1" in player.text
    assert "0 margin" in player.types("cost:offer", "why").text


@rule("F3")
def test_a_defence_that_just_fails_can_be_bought():
    player = fight([6, 6, 5, 5, *BLOCK * 2], foe=STRONG).types("last")
    assert (player.prompt, "2 short" in player.text) == ("bargain", True)
    assert "this blow of Impact 1" in player.text
    assert player.resumed().types("cost:offer").text.count("a miss") == 3


@rule("F3")
def test_no_bargain_opens_over_a_blow_that_would_be_only_strain():
    assert fight([5, 5, 5, 5], hero="effort = 3").types("first", "attack").prompt == "action"
    assert fight([6, 6, 5, 5, *BLOCK * 2], hero="effort = 3").types("last").prompt == "action"
    armoured = fight([5, 5, 5, 5], hero=STRONG, foe='items = "light_armour"')
    assert armoured.types("first", "attack").prompt == "action"


@rule("F4")
@pytest.mark.parametrize("when", [[], ["first"]])
def test_auto_finishes_a_fight_and_pays_no_cost(when):
    player = fight(hero="skills.unarmed = 6\nattributes.vigor = 4", seed=5).types(*when, "auto")
    assert (player.scene, player.hero["costs"]) == ("victory", [])


@rule("F6", "H12", "H13")
@pytest.mark.parametrize(
    ("hero", "foe", "margin", "impact"),
    [
        ("", "", 5, 0),
        ("", "", 6, 1),
        ("attributes.vigor = 2\nskills.brawn = 1", "", 9, 2),
        ('items = "dagger"\nskills = { brawn = 4, precision = 1 }', "", 3, 1),
        ('items = "dagger"\nskills = { brawn = 4, precision = 1 }', "skills.endurance = 1", 3, 0),
        ('items = "sword"\nskills = { brawn = 4, precision = 3 }', "", 4, 1),
        ('items = "sword"\nskills = { brawn = 4, precision = 3 }', "", 5, 2),
        ('items = "greataxe"\nskills.precision = 9', "skills.endurance = 9", 1, 0),
    ],
)
def test_impact_is_margin_and_force_less_endurance_in_sixes(hero, foe, margin, impact):
    player = fight(hit(margin), hero=hero, foe=foe).types("first", "attack")
    assert f": Impact {impact}," in player.text
    assert "Force is" in player.types("why").text


@rule("F6")
def test_a_tie_goes_to_the_defender_whoever_that_is():
    assert fight([5, 5, 5, 5], hero=STRONG).types("first", "attack").prompt == "bargain"
    assert fight([5, 5, 5, 5] * 3).types("last").text.count("10 to 10: a miss") == 3


@rule("F6", "F12")
def test_reach_and_moving():
    assert "attack" not in fight(band="near").types("first").ids
    player = fight(hero='items = "bow"', band="distant").types("first")
    assert "attack" in player.ids
    assert player.types("advance", "advance").foes[0]["range"] == "near"
    rough = fight(band="far", terms='terrain = "difficult"').types("first", "")
    assert (rough.foes[0]["range"], "advance" in rough.ids) == ("near", False)
    archer = fight(hero='items = "bow"\nskills.ranged = 9').types("first", "odds")
    assert "Too close to aim" in archer.text


@rule("F7", "H13")
def test_a_mental_attack_is_will_against_resolve():
    player = fight(
        hit(9), hero="attributes = { will = 4, vigor = 9 }", foe="skills.endurance = 9", band="far"
    )
    assert foe_marks(player.types("first", "mental"), "trauma") == "01000"
    assert player.foes[0]["conditions"] == ["distracted"]


@rule("F8")
@pytest.mark.parametrize(
    ("hero", "shown"),
    [
        ("", "1 shield = 13"),
        ("skills.evasion = 2", "2 Evasion = 14"),
        ('skills.evasion = 2\ngifts = "shield_training"', "3 Evasion and shield = 15"),
    ],
)
def test_a_shield_stands_in_for_evasion_or_adds_to_it(hero, shown):
    assert shown in fight(BLOCK * 3, hero=f'items = "shield"\n{hero}').types("last").text


@rule("F9")
def test_a_critical_hit_adds_a_condition_from_the_weapons_list():
    hero = 'items = "sword"\ngifts = "dirty_fighter"'
    player = fight(hit(10), hero=hero, foe="skills.endurance = 6").types("first", "attack")
    assert (player.prompt, player.ids) == ("critical", ["exposed", "off_balance", "prone"])
    assert (player.types("prone").foes[0]["conditions"], foe_marks(player)) == (["prone"], "10000")


@rule("F9", "F11", "H11")
def test_a_fumble_exposes_the_attacker_until_it_is_shaken_off():
    player = fight([1, 1, 12, 12, 1, 1, 1, 5, 5]).types("first", "attack")
    assert player.hero["conditions"] == ["exposed"]
    assert "bonus die Foe rolls" in player.types("end", "why").text
    assert fight([1, 1, 12, 12]).types("first", "attack", "shake:exposed").hero["conditions"] == []


@rule("F10")
@pytest.mark.parametrize(("margin", "strain", "conditions"), [(6, 1, ["shaken"]), (5, 1, [])])
def test_one_impact_can_be_traded_for_a_condition(margin, strain, conditions):
    foe = fight(hit(margin)).types("first", "hinder", "shaken").foes[0]
    assert (foe["strain"], foe["conditions"], sum(foe["wounds"].values())) == (
        strain,
        conditions,
        0,
    )


@rule("H11")
def test_off_balance_costs_an_action_and_prone_stops_all_moving():
    player = fight(before=["inflict('off balance')", "inflict('prone')"], band="near").types(
        "first"
    )
    assert ("2 actions" in player.text, "advance" in player.ids) == (True, False)
    assert "advance" in player.types("shake:prone").ids


@rule("F13")
def test_breaking_away_leaves_an_opening_that_is_paid_for_next_turn():
    archer = 'items = "bow"\ntactics = "archer"'
    player = fight([1, 4, 4, 7, 7, *BLOCK], foe=archer).types("first", "engage")
    assert not {"withdraw", "flee"} & set(player.ids)
    assert player.types("end").prompt == "opening"
    assert "Roll, bonus die" in player.types("strike").text
    assert ("You have 2 actions" in player.text, player.foes[0]["range"]) == (True, "near")
    mine = fight([1, 1, 1, 4, 4, *BLOCK * 2]).types("first", "engage", "disengage")
    assert "Foe lashes" in mine.text
    assert mine.types("end").text.count(MISSED) == 2


@rule("F14", "F16")
def test_allies_help_and_can_be_helped():
    ally = '[person.ada]\ntactics = "helper"'
    player = fight(more=ally, terms='allies = "ada"', foe="skills.evasion = 30").types(
        "order", "ada", "hero"
    )
    assert "Help from Ada" in player.types("odds").text
    assert "Roll for Ada, bonus die" in player.types("help", "end", "auto", "journal").text


@rule("F15")
def test_surrender_and_flight():
    assert fight().types("first", "surrender").scene == "defeat"
    assert "flee" not in fight(fled=False).types("first").ids
    assert fight(band="far").types("first", "flee").scene == "fled"
    assert fight([9, 9, 5, 5]).types("first", "flee").scene == "fled"
    assert fight([3, 3, 5, 5]).types("first", "flee").prompt == "action"


@rule("F16")
@pytest.mark.parametrize(
    ("tactic", "band", "said", "attacks"),
    [
        ("direct", "far", "Closing in", 1),
        ("cautious", "close", "", 1),
        ("grappler", "close", "engages you", 2),
        ("archer", "close", "backs away", 2),
        ("terror", "far", "daunt", 1),
    ],
)
def test_foes_act_by_their_tactics(tactic, band, said, attacks):
    foe = f'tactics = "{tactic}"' + ('\nitems = "bow"' if tactic == "archer" else "")
    text = fight(BLOCK * 3, foe=foe, band=band).types("last").text
    assert (said in text, text.count(MISSED)) == (True, attacks)


@rule("F17")
@pytest.mark.parametrize(("morale", "over"), [('"timid"', True), ('"wary"', False), ("25", True)])
def test_a_foe_gives_up_when_its_morale_is_reached(morale, over):
    player = fight([*hit(6), *BLOCK * 3], foe=f"morale = {morale}").types("first", "attack", "end")
    assert ("gives in" in player.text) == (player.scene == "victory") == over


@rule("F17", "F18")
def test_a_minion_is_out_on_any_wound_and_its_friend_loses_heart():
    player = fight(hit(6), foe='minion = true\nmorale = "wary"', foes='["foe", "foe"]')
    assert player.types("first", "attack:foe").foes[0]["out"] == "down"
    assert player.types("end").scene == "victory"
    assert len(FOES) == 12


@rule("F19", "H14")
def test_being_taken_out_is_a_defeat_and_overflow_happens_only_where_asked():
    ogre = 'attributes.vigor = 12\nitems = "greataxe"\ntactics = "cautious"'
    assert fight(hit(9), foe=ogre).types("last").scene == "defeat"
    for terms, trauma in (("overflow = true", 1), ("", 0)):
        player = fight(hit(9), hero="attributes.vigor = 6", foe=ogre, terms=terms).types("last")
        assert (player.hero["wounds"]["serious"], player.hero["trauma"]["light"]) == (1, trauma)


@rule("F20")
@pytest.mark.parametrize(("fled", "scene"), [(True, "fled"), (False, "defeat")])
def test_a_fight_in_which_nobody_can_land_a_blow_still_ends(fled, scene):
    player = fight(
        hero="skills.evasion = 99", foe="skills = { evasion = 99, resolve = 99 }", fled=fled
    )
    assert "round 30" in player.types("auto").text
    assert player.scene == scene


@rule("B5")
def test_loot_is_taken_where_the_writer_allows_it():
    foe = 'minion = true\ncoin = 4\nitems = ["sword", "teeth"]'
    hero = fight(hit(6), foe=foe, terms="loot = true").types("first", "attack").hero
    assert (hero["coin"], hero["items"]) == (4, ["sword"])


@rule("G2", "G8")
def test_a_spell_is_an_attack_for_burn_and_an_enchantment_adds_force():
    mage = fight(hit(1), hero='gifts = ["sorcery", "witchfire"]', band="far").types(
        "first", "cast:witchfire"
    )
    assert (mage.hero["burn"], "5 Force" in mage.types("why").text) == (1, True)
    keen = fight(hit(1), hero='items = "keen_sword"')
    assert "4 Force" in keen.types("first", "attack", "why").text


def assert_possible(sheet, boxes):
    assert 0 <= sheet["strain"] <= 2
    assert 0 <= sheet["effort"] <= 6
    for track in ("wounds", "trauma"):
        assert all(
            0 <= marked <= most for marked, most in zip(sheet[track].values(), boxes, strict=True)
        )


@settings(max_examples=30)
@given(
    foes=st.lists(st.sampled_from(FOES), min_size=1, max_size=3),
    rng=st.randoms(use_true_random=True),
)
def test_any_fight_ends_with_a_possible_sheet_and_resuming_changes_nothing(foes, rng):
    hero = """effort = 3
attributes = { vigor = 6, will = 6, agility = 3 }
skills = { melee = 4, evasion = 4, sorcery = 2 }
items = ["sword", "bow", "light_armour"]
gifts = ["sorcery", "witchfire"]"""
    options = {
        "hero": hero,
        "foes": repr(foes),
        "terms": 'allies = "wolf", overflow = true',
        "band": "far",
    }
    straight, broken = (fight(slot=slot, seed=len(foes), **options) for slot in "ab")
    for turn in range(5000):
        if straight.ending:
            break
        ids = [
            each
            for each in straight.open_ids
            if each != "surrender" and (each != "auto" or turn > 30)
        ]
        answer = rng.choice(ids or ["I knew it."])
        broken = broken.resumed(slot="b") if rng.random() < 0.15 else broken
        assert broken.types(answer).line == straight.types(answer).line
        assert_possible(straight.hero, [1, 2, 2, 1, 1])
    assert straight.ending
    Player.close_all()


@rule("B5")
def test_a_foe_who_fled_is_not_looted():
    foe = 'morale = 0\ncoin = 4\nitems = "sword"'
    player = fight(foe=foe, band="far", terms="loot = true").types("last")
    assert (player.scene, player.hero["coin"], player.hero["items"]) == ("victory", 0, [])
    cornered = fight(foe=foe, terms="loot = true").types("last")
    assert (cornered.hero["coin"], cornered.hero["items"]) == (4, ["sword"])


@rule("F16")
def test_a_foe_or_an_ally_may_spend_its_last_action_on_a_step_or_on_help():
    one_action = "[house_rules.fight]\nactions = 1\n"
    assert fight(band="far", more=one_action).types("last").foes[0]["range"] == "near"
    ally = one_action + '[person.ada]\ntactics = "helper"'
    player = fight(more=ally, terms='allies = "ada"').types("order", "ada", "hero")
    assert "Ada makes an opening for you" in player.text


@pytest.mark.parametrize(("intimidate", "default"), [(2, "advance"), (12, "mental")])
def test_enter_attacks_the_mind_from_afar_only_if_that_would_do_more(intimidate, default):
    hero = f"skills = {{ melee = 2, unarmed = 2, intimidate = {intimidate} }}"
    assert fight(hero=hero, band="near").types("first").default == default
