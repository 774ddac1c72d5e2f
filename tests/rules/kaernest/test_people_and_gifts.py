import pytest

from tests.kit import check, problems, rule, write

ADA = '[person.ada]\nrelationship = 1\ntags = "Old Friend"'
ASK = 'skill = "persuade", difficulty = 14, toward = "ada"'
CROWD = 'skill = "leadership", difficulty = 10, group = 9'
LORE = 'skill = "lore", difficulty = 14'


def reasons(terms, *before, **options):
    return check(terms, before=before, more=options.pop("more", ADA), **options).types("odds").text


@rule("P1", "P2", "P3")
def test_companions_relationships_and_tags_can_be_read_and_stand_on_the_sheet():
    read = "flag = along('ada') and relationship('ada') == 3 and tagged('ada', 'old_friend') and not tagged('ada', 'afraid')"
    before = [
        "join('ada')",
        "relate('ada', 9)",
        "tag('ada', 'afraid')",
        "untag('ada', 'afraid')",
        "tag('ada', 'loyal')",
        read,
    ]
    player = check(LORE, before=before, more=ADA).resumed()
    assert player.vars["flag"]
    assert "Ada: with you, relationship +3, Loyal" in player.types("sheet").text


@rule("P2", "P3")
@pytest.mark.parametrize(
    ("terms", "effect", "shown"),
    [
        (ASK, "relate('ada', 0)", "No advantage"),
        (ASK, "relate('ada', 1)", "Advantage: Ada likes you"),
        (ASK, "relate('ada', -3)", "Minor disadvantage: Ada dislikes you"),
        (
            'skill = "deceive", against = "ada"',
            "tag('ada', 'suspicious')",
            "Minor disadvantage: Ada is Suspicious",
        ),
        (ASK, "tag('ada', 'indebted')", "Advantage: Ada is Indebted"),
        ('skill = "brawn", against = "ada"', "relate('ada', 2)", "No advantage"),
    ],
)
def test_feelings_bear_on_presence_rolls_with_that_person(terms, effect, shown):
    assert shown in reasons(terms, effect)


@rule("P4")
def test_goodwill_and_reputation_can_be_offered_in_a_bargain():
    player = check(ASK, [6, 7] * 2, before=["witnessed(1)"], more=ADA)
    assert "thinks less of you (now 0)" in player.types("try", "counter", "relationship:ada").text
    assert "locked" in player.types("try", "counter").option("relationship:ada")
    assert player.types("reputation").hero["reputation"] == 0


@rule("P5", "P6", "P7")
def test_reputation_moves_at_once_and_renown_slowly():
    hero = check(LORE, before=["witnessed(4)", "witnessed(-9)", "witnessed(2)"]).hero
    assert (hero["reputation"], hero["renown"]) == (-3, 1)
    assert "Advantage: Your good name" in reasons(CROWD, "witnessed(2)")
    assert "Minor disadvantage: Your bad name" in reasons(CROWD, "witnessed(-2)")
    assert "Your Renown" in reasons(CROWD, hero="renown = 2")
    for renown, locked in ((3, True), (4, False)):
        assert ("locked" in check(CROWD + "99", hero=f"renown = {renown}").option("try")) == locked


@rule("G1", "G2", "G8")
def test_a_writers_own_gift_grants_dice_a_permission_and_a_number():
    gift = '[gift.far_sight]\nadvantage = "lore"\npermits = "wits"\nmodifies = "mental"\nmodifier = 1\n[item.lens]\ngifts = "far_sight"'
    terms = 'skill = "lore", difficulty = "legendary"'
    assert "locked" in check(terms, more=gift).option("try")
    for hero in ('gifts = "far sight"', 'items = "lens"'):
        assert "Advantage: Far Sight. Modifier: +1 Far Sight." in reasons(
            terms, hero=hero, more=gift
        )


@rule("G2", "G4")
def test_a_spell_is_offered_before_a_roll_that_it_would_change_until_burn_runs_out():
    hero = 'effort = 0\ngifts = ["sorcery", "glamour"]'
    assert check(LORE, [7, 7], hero=hero).types("try").prompt == "choice"
    player = check('skill = "stealth", difficulty = 14', [1, 7, 7] * 2 + [7, 7], hero=hero).types(
        "try"
    )
    assert player.option("gift:glamour")["odds"] > player.option("roll")["odds"]
    player.types("gift:glamour", "try", "gift:glamour", "try")
    assert (player.hero["burn"], player.prompt) == (2, "choice")


@rule("G7")
def test_a_ritual_takes_two_and_a_check_can_call_for_it():
    terms = 'skill = "ritual", difficulty = "legendary", gift = "warding"'
    assert "This takes the Rite" in check(terms).option("try")["locked"]
    hero = 'effort = 0\ngifts = "warding"'
    assert "2 people" in check(terms, hero=hero).option("try")["locked"]
    before, adept = ["join('ada')", "flag = can_use('warding')"], f"{ADA}\nskills.ritual = 1"
    player = check(terms, hero=hero, before=before, more=adept).types("try")
    assert (player.vars["flag"], player.hero["burn"], "bonus die" in player.text) == (True, 1, True)


@rule("G6")
@pytest.mark.parametrize(
    ("species", "learns"), [("Human", True), ("skerry", True), ("hollin", False)]
)
def test_only_humans_learn_the_magic_of_another_species(species, learns):
    player = check(
        LORE,
        hero=f'species = "{species}"',
        before=["learn('long_breath')", "flag = gifted('long_breath')"],
    )
    assert player.vars["flag"] == learns


@rule("G3")
@pytest.mark.parametrize("table", ["hero", "foe"])
@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('species = "hollin"\ngifts = "sorcery"', "only for the species"),
        ('coin = 1\ngifts = "witchfire"', "needs Sorcery"),
        ('coin = 1\ngifts = "keen_edge"', "only an item"),
        ("coin = 1\nattributes.will = 13", "at most 12"),
    ],
)
def test_an_illegal_sheet_is_an_error_at_its_line(table, keys, said):
    [problem] = problems(write(f'[{table}.x]\n{keys}\n[scene.start]\nending = "win"'))
    assert (problem.line, said in problem.message) == (7, True)


@rule("B6", "B7")
def test_xp_is_spent_and_then_spent_again_on_legacy_gifts():
    player = check(
        LORE, hero="skills.lore = 2\nattributes.wits = 1", effects={"earn": ["hero.xp += 22"]}
    )
    assert "buy nothing" in player.tries("advance").error
    player.types("earn", "advance", "skill:lore")
    assert "gift:old_campaigner" not in player.ids
    player.resumed().types("attribute:wits", "gift:orator", "gift:old_campaigner")
    player = player.resumed()
    assert (player.hero["xp"], player.hero["xp_spent"], player.prompt) == (0, 22, "choice")
    assert player.hero["gifts"] == ["orator", "old_campaigner"]
    assert "Lore +5" in player.option("try")["note"]


@rule("C32")
def test_a_drive_in_the_heros_own_words_earns_effort_once_between_rests():
    hero = 'effort = 0\ndrives = { kind = "ambition", text = "Be rich." }'
    player = check(LORE, hero=hero, effects={"sleep": ["rest('full')"]}).types(
        "drive", "I pocket the spoons."
    )
    assert (player.hero["effort"], "each of your drives" in player.tries("drive").error) == (
        1,
        True,
    )
    assert player.types("sleep", "drive", "And the forks.").hero["effort"] == 2


def test_an_opponents_gifts_count_in_a_check():
    def odds(gifts):
        more = f'[gift.glib]\nadvantage = "persuade"\n[foe.rival]\ngifts = [{gifts}]'
        return check('skill = "persuade", against = "rival"', more=more).option("try")["odds"]

    assert odds('"glib"') < odds("")
