import pytest

from tests.kit import check, rule

CLIMB = 'skill = "athletics", difficulty = 14'
PLEAD = 'skill = "persuade", difficulty = 14'
SHORT_1, SHORT_2, SHORT_3, SHORT_4, SHORT_5 = ([6, 8 - miss] for miss in range(1, 6))
COSTS = """
cost.seen = { text = "You are seen", weight = 1, do = "flag = true" }
cost.pack = { text = "Drop the pack" }
"""
RESTS = {"short": ["rest('short')"], "full": ["rest('full')"]}


@rule("C22", "C23")
def test_a_near_miss_can_be_bought_or_refused_and_nothing_is_chosen_for_the_player():
    player = check(CLIMB, SHORT_2 * 2, choice=COSTS).types("try")
    assert (player.prompt, player.ids) == ("bargain", ["fail", "cost:pack", "counter"])
    assert player.tries("").error
    assert player.types("fail").vars["result"] == "failure"
    assert player.types("try", "cost:pack").vars["result"] == "success"


@rule("C23")
@pytest.mark.parametrize(
    ("faces", "effort", "options"),
    [
        (SHORT_3, 0, None),
        (SHORT_3, 1, ["fail", "effort"]),
        (SHORT_4, 1, None),
        (SHORT_4, 2, ["fail", "effort"]),
        (SHORT_5, 6, None),
    ],
)
def test_the_bargain_opens_only_while_success_is_within_reach(faces, effort, options):
    player = check(f'{CLIMB}, minor = "Wet"', faces, hero=f"effort = {effort}").types("try")
    assert (player.ids if player.prompt == "bargain" else None) == options


@rule("C23")
def test_a_critical_failure_is_never_bargained():
    player = check(CLIMB, [1, 3], hero="skills.athletics = 0").types("try", "roll")
    assert player.vars["result"] == "critical_failure"


@rule("C23")
def test_an_opposed_tie_is_a_miss_of_one():
    player = check('skill = "lore", against = 0', [5, 5, 5, 5], choice=COSTS).types("try")
    assert "cost:seen" in player.ids


@rule("C24", "C25")
@pytest.mark.parametrize(
    ("faces", "major", "offered"),
    [
        (SHORT_1, "", ["cost:seen", "cost:pack"]),
        (SHORT_2, "", ["cost:pack"]),
        (SHORT_1, ', major = "Fire"', ["cost:pack"]),
        (SHORT_2, ', major = "Fire"', ["cost:offer"]),
    ],
)
def test_the_price_is_the_miss_and_one_more_under_a_major_disadvantage(faces, major, offered):
    player = check(CLIMB + major, faces, choice=COSTS).types("try")
    assert player.ids == ["fail", *offered, "counter"]
    assert player.types(offered[0]).vars["result"] == "success"


@rule("C24")
@pytest.mark.parametrize(("repeat", "again"), [("false", False), ("true", True)])
def test_a_writers_cost_is_paid_once_unless_it_repeats(repeat, again):
    shared = f'[cost.noise]\ntext = "Make a noise"\nrepeat = {repeat}'
    player = check(CLIMB, SHORT_1 * 2, choice='costs = "noise"', more=shared)
    assert ("cost:noise" in player.types("try", "cost:noise", "try").ids) == again


@rule("C26")
@pytest.mark.parametrize(
    ("skill", "faces", "text"),
    [
        ("athletics", SHORT_1, "Spend strength that you cannot spare"),
        ("athletics", SHORT_2, "Take a jolt that leaves your hands unsteady"),
        ("lore", SHORT_2, "Come away unable to stop thinking about it"),
    ],
)
def test_the_referee_offers_the_lightest_thing_that_will_do(skill, faces, text):
    player = check(f'skill = "{skill}", difficulty = 14', faces).types("try")
    assert player.option("cost:offer")["text"] == text
    assert player.types("cost:offer").hero["costs"] == [text]


@rule("C26")
def test_the_referee_puts_light_things_together():
    rules = '[house_rules]\nbargain.kinds = ["strain", "coin"]'
    player = check(PLEAD, SHORT_2, hero="effort = 0\ncoin = 9", more=rules).types("try")
    assert player.option("cost:offer")["text"].endswith("cannot spare and sweeten it with 5 coin")
    player.types("cost:offer")
    assert (player.hero["strain"], player.hero["coin"]) == (1, 4)


@rule("C27")
def test_the_referee_says_how_much_more_and_takes_nothing_until_it_is_enough():
    player = check(CLIMB, SHORT_2, hero='effort = 0\nitems = "dagger"', choice=COSTS)
    player.types("try", "counter", "item:dagger")
    assert "That weighs 1, and without what I asked for I want 3." in player.text
    assert player.types("back").hero["items"] == ["dagger"]
    player.types("counter", "cost:seen", "item:dagger")
    assert player.vars == {"result": "success", "flag": True}
    assert player.hero["items"] == []


@rule("C27")
def test_the_referee_leaves_what_is_not_needed():
    player = check(CLIMB, SHORT_2, hero='effort = 0\nitems = "sword"')
    player.types("try", "counter", "strain", "item:sword")
    assert (player.hero["strain"], player.hero["items"]) == (0, [])


@rule("C27")
def test_an_item_that_a_writers_cost_takes_cannot_be_offered_twice():
    cost = 'cost.blade = { text = "Drop the blade", do = "take(\'sword\')" }'
    player = check(CLIMB, SHORT_2, hero='effort = 0\nitems = "sword"', choice=cost)
    assert "item:sword" not in player.types("try", "counter").ids


@rule("C27")
def test_a_writer_can_allow_only_their_own_costs():
    choice = 'counter = false\ncost.seen = { text = "Seen", weight = 1 }'
    assert check(CLIMB, SHORT_1, choice=choice).types("try").ids == ["fail", "cost:seen"]
    assert check(CLIMB, SHORT_2, choice=choice).types("try").vars["result"] == "failure"


@rule("C28")
def test_what_would_not_hurt_weighs_nothing():
    items = "[item.pebble]\nweight = 0\n[item.letter]\nkeep = true"
    hero = 'effort = 0\ncoin = 1\nitems = ["pebble", "letter", "sword"]'
    before = ["wound(2)", "inflict('shaken')", "wound(0)", "wound(0)"]
    player = check(CLIMB, SHORT_1, hero=hero, more=items, before=before).types("try", "counter")
    assert player.open_ids == ["condition:off_balance", "condition:in_debt", "item:sword", "back"]
    assert "item:letter" not in player.ids
    assert player.tries("item:pebble").error == "You would never miss it."


@rule("C28")
def test_a_cost_never_takes_the_hero_out():
    player = check(CLIMB, SHORT_1, before=["wound(1)", "wound(1)", "wound(3)"])
    assert "take you out" in player.types("try", "counter").option("wound")["locked"]


@rule("C29")
def test_a_kind_of_cost_weighs_less_each_time_until_a_full_rest():
    hero = 'effort = 0\nitems = ["sword", "bow", "dagger"]'
    player = check(CLIMB, SHORT_2 * 4, hero=hero, effects=RESTS)
    player.types("try", "counter", "item:sword", "short", "try", "counter")
    assert player.option("item:bow")["note"] == "weight 1"
    assert "too often" in player.option("item:dagger")["locked"]
    player.types("back", "fail", "full", "try", "counter")
    assert player.option("item:bow")["note"] == "weight 2"


@rule("C30")
def test_strain_and_conditions_that_were_costs_stay_until_a_full_rest():
    effects = {**RESTS, "cure": ["cure('shaken')"]}
    hero = "effort = 1"
    player = check(f"{CLIMB}, effort = false", SHORT_1 + SHORT_2, hero=hero, effects=effects)
    player.types("try", "cost:offer", "try", "cost:offer", "cure", "short")
    assert "full rest" in player.tries("breathe").error
    assert (player.hero["strain"], player.hero["conditions"]) == (1, ["shaken"])
    player.types("full")
    assert (player.hero["strain"], player.hero["conditions"]) == (0, [])
    assert "Cost paid: You took a jolt" in player.types("sheet").text


@rule("C30")
def test_a_writers_cost_lasts_too_and_later_scenes_can_read_it():
    cost = """cost.fall = { text = "Fall", do = ["inflict('prone')", "wound(1)"] }"""
    effects = {"cure": ["cure('prone')", "flag = paid('fall') == 1"]}
    hero = 'effort = 0\nitems = "heavy_armour"'
    player = check(CLIMB, SHORT_1, hero=hero, choice=cost, effects=effects)
    player.types("try", "cost:fall", "cure")
    assert (player.hero["conditions"], player.hero["wounds"]["minor"]) == (["prone"], 1)
    assert player.vars["flag"]


@rule("C24")
@pytest.mark.parametrize(
    ("reasons", "miss", "price"),
    [
        ('advantages = ["a"]', 3, None),
        ('advantages = ["a", "b"]', 3, 2),
        ('advantages = ["a", "b"]', 1, 1),
        ('advantages = ["a", "b"], minor = "m"', 3, None),
        ('advantages = ["a", "b", "c"], minor = "m"', 3, 2),
        ('advantages = ["a", "b", "c"]', 4, 2),
        ('advantages = ["a", "b", "c"], major = "M"', 4, 3),
        ('advantages = ["a", "b", "c", "d"]', 5, None),
    ],
)
def test_spare_advantages_widen_the_miss_that_has_a_price_and_lower_it(reasons, miss, price):
    player = check(f"{CLIMB}, {reasons}", [1, 6, 8 - miss]).types("try")
    assert f"cost of weight {price}" in player.text if price else player.prompt == "choice"


@rule("C24")
@pytest.mark.parametrize("reasons", ["", ', advantages = ["a", "b"]', ', penalty = "p"'])
def test_the_odds_at_a_cost_are_those_of_a_roll_that_much_easier(reasons):
    easier = f'skill = "athletics", difficulty = {11 if "b" in reasons else 12}{reasons}'
    at_cost = check(CLIMB + reasons).option("try")["odds_at_cost"]
    assert at_cost == pytest.approx(check(easier).option("try")["odds"])


@pytest.mark.parametrize(
    "how", [{"choice": "counter = false"}, {"more": "[house_rules]\nroll.near_miss = 0"}]
)
def test_where_nothing_has_a_price_a_spare_advantage_is_not_sold(how):
    player = check(f'{CLIMB}, advantages = "a"', [9, 9, 9], hero="effort = 1", **how)
    assert player.option("try")["odds_at_cost"] == player.option("try")["odds"]
    assert player.types("try").vars["result"] == "success"


@rule("C26")
def test_the_referee_builds_on_a_writers_cost_that_is_too_light():
    player = check(
        CLIMB, SHORT_2, choice='cost.seen = { text = "Be seen", weight = 1, do = "flag = true" }'
    )
    player.types("try", "cost:offer")
    assert (player.vars["flag"], player.hero["strain"]) == (True, 1)


@rule("C26")
@pytest.mark.parametrize(
    ("terms", "offered"),
    [
        (CLIMB, ["item:sword"]),
        ('skill = "lore", difficulty = 14', []),
        (PLEAD, ["coin", "item:sword"]),
    ],
)
def test_a_cost_must_fit_the_moment(terms, offered):
    player = check(terms, SHORT_1, hero='effort = 0\ncoin = 9\nitems = "sword"').types(
        "try", "counter"
    )
    assert [each for each in player.ids if each in ("coin", "item:sword")] == offered


@rule("C27")
def test_passing_over_the_writers_cost_is_dearer_and_a_short_offer_gets_a_proposal():
    player = check(CLIMB, SHORT_1, hero='effort = 0\nitems = "dagger"', choice=COSTS)
    player.types("try", "counter", "item:dagger")
    assert player.option("cost:offer")["text"].startswith("Give up a dagger and spend strength")
    player.types("cost:offer")
    assert (player.vars, player.hero["items"]) == ({"result": "success", "flag": False}, [])


@rule("C27")
def test_a_debt_is_shown_on_the_next_roll_and_called_in_by_it():
    player = check(CLIMB, [*SHORT_1, 8, 8, 8])
    odds = player.option("try")["odds"]
    player.types("try", "counter", "condition:in_debt")
    assert player.option("try")["odds"] < odds
    assert "In Debt" in player.option("try")["note"]
    assert player.types("try").option("try")["odds"] == odds


@rule("C28")
@pytest.mark.parametrize(
    ("item", "reader", "bites"),
    [
        ("", "false", False),
        ("weight = 1", "false", True),
        ("force = 1", "false", True),
        ("", "has('pasty') > 0", True),
    ],
)
def test_an_item_is_worth_nothing_unless_it_does_something_or_is_read(item, reader, bites):
    hero, more = 'effort = 0\nitems = "pasty"', f'[item.pasty]\ntext = "Cold."\n{item}'
    player = check(CLIMB, SHORT_1, hero=hero, more=more, before=[f"flag = {reader}"])
    assert ("item:pasty" in player.types("try", "counter").open_ids) == bites


@rule("C28")
def test_a_hero_who_has_nobody_cannot_pay_by_withdrawing():
    lore, kin = 'skill = "lore", difficulty = 14', 'drives = [{ kind = "loyalty", text = "Kin." }]'
    assert "condition:withdrawn" not in check(lore, SHORT_1).types("try", "counter").ids
    assert (
        "condition:withdrawn"
        in check(lore, SHORT_1, hero=f"effort = 0\n{kin}").types("try", "counter").ids
    )


@rule("C23")
def test_a_house_rule_rewards_taking_a_failure_that_had_a_price_once_a_scene():
    player = check(CLIMB, SHORT_1 * 3, more="[house_rules]\nbargain.concession = 1").types("try")
    assert player.option("fail")["note"] == "+1 Effort"
    assert player.types("fail").hero["effort"] == 1
    assert player.types("try", "roll", "fail").hero["effort"] == 1
    assert player.types("again", "try", "roll", "fail").hero["effort"] == 2


@rule("C23")
def test_a_failure_that_had_no_price_earns_nothing():
    house = "[house_rules]\nbargain.concession = 1"
    player = check(CLIMB, SHORT_3, hero="effort = 1", more=house).types("try", "roll", "fail")
    assert player.hero["effort"] == 1
