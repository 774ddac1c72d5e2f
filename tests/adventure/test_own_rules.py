"""House rules that add to the rulebook's lists."""

import json
import re

import pytest
from jsonschema import Draft7Validator

from solo import load
from solo.authoring.warnings.unused import unnamed_entries
from solo.loading.load import read_all
from solo.loading.sources import read_sources
from tests.kit import ROOT, Player, check, edit, fight, play, problems, run, write

BELLS = 'skills.Campanology = "wits"\n'
DEAF = 'conditions.deafened = { text = "ringing ears", major = ["campanology"] }\n'
OPEN = '[scene.start.choice.wait]\ntext = "Wait"\ngoto = "start"\n'
END = '[scene.start]\nending = "win"\n'


def rules_file(text, name="rules.toml"):
    return write(f"[house_rules]\n{text}", header="", name=name)


def test_entries_that_one_file_adds_are_not_taken_for_slips_of_each_other():
    rules = rules_file("difficulties.gale_8 = 20\ndifficulties.gale_9 = 22")
    done = run("play", write(END), "--house-rules", rules)
    assert (done.exit_code, "Did you mean" in done.output) == (0, False)


def warnings(body):
    adventure, errors = read_all(read_sources(write(body)), keep_manuscript=True)
    assert errors == []
    return adventure.manuscript.locate(unnamed_entries(adventure))


def test_new_entries_work_in_sheets_checks_effects_and_each_other():
    rules = f"[house_rules]\n{DEAF}{BELLS}difficulties.fiendish = 20"
    terms, hero = 'skill = "campanology", difficulty = "fiendish"', "skills.campanology = 3"
    effects = ["inflict('deafened')", "flag = hero.campanology == 3"]
    player = check(terms, hero=hero, before=effects, more=rules).resumed()
    assert player.option("try")["note"] == "Campanology +3 against Fiendish 20, major disadvantage"
    assert (player.vars["flag"], player.hero["conditions"]) == (True, ["deafened"])
    assert "Campanology 3" in player.types("sheet").text


def test_a_new_tag_sways_a_roll():
    more = '[house_rules]\ntags.smitten.advantage = "persuade"\n[person.ada]\ntags = "Smitten"'
    player = check('skill = "persuade", difficulty = 18, toward = "ada"', more=more)
    assert "Ada is Smitten" in player.types("odds").text


def test_new_tactics_armour_morale_terrain_and_items_work_in_a_fight():
    more = """[house_rules]
        tactics.lazy = { text = "attacks once", attacks = 1 }
        armour.plate = { absorbs = 9, safe_uses = 9 }
        items.plate_mail.armour = "plate"
        morale.mad = 200
        fight.terrain.bog = 3"""
    foe = 'tactics = "lazy"\nmorale = "mad"\nitems = "plate_mail"'
    player = fight([12, 12, 1, 1], foe=foe, terms='terrain = "bog"', more=more)
    assert "armour takes 3" in player.types("first", "attack").text


def test_the_other_game_takes_new_entries_too():
    more = '[house_rules]\nattributes.luck = "mental"\nfoundations.gambling = "luck"\nspecializations.cards = "gambling"'
    hero = "attributes.luck = 2\nfoundations.gambling = 3\nxp = 9"
    player = check('foundation = "gambling"', hero=hero, more=more, header='rules = "d6"')
    assert "Gambling 5d6" in player.option("try")["note"]
    assert "specialization:cards" in player.types("advance").ids


def test_a_files_entries_reach_the_rules_the_table_the_builder_and_the_odds():
    file = rules_file(f"{BELLS}{DEAF}difficulties.fiendish = 25")
    assert "ringing ears" in run("rules", "kaernest", "conditions", "--house-rules", file).stdout
    table = Player("table:kaernest", file, hero="random", seed=1)
    assert "Campanology" in table.types("check campanology fiendish").text
    built = run("hero", "kaernest", "--house-rules", file, "-o", "-", lines=[""] * 40)
    assert "campanology" in built.output
    assert run("odds", "kaernest", "--difficulty", "fiendish", "--house-rules", file).exit_code == 0


def test_a_new_skill_can_be_bought():
    player = play(f"[house_rules]\n{BELLS}[hero.h]\nxp = 2\n{OPEN}")
    assert "Campanology is now 1" in player.types("advance", "skill:campanology").text


def test_a_file_changes_an_entry_that_the_adventure_added():
    path = write(f"[house_rules]\n{BELLS}{DEAF.replace('text', 'Text')}{END}")
    rulebook = load(path, house_rules=rules_file('conditions.Deafened.text = "deaf"')).rulebook
    rule = rulebook.conditions["deafened"]
    assert (rule.text, rule.major) == ("deaf", ("campanology",))


def test_the_schema_allows_new_entries():
    validator = Draft7Validator(json.loads(run("schema", "kaernest").stdout))
    rules = {"skills": {"campanology": "wits"}, "conditions": {"deafened": {"text": "deaf"}}}
    assert validator.is_valid({"house_rules": rules, "hero": {"h": {"skills": {"campanology": 1}}}})
    assert not validator.is_valid({"house_rules": {"effort": {"mots": 1}}})


@pytest.mark.parametrize(
    ("rule", "code", "said"),
    [
        ("conditions.Shakn.weight = 1", "missing-key", '"shaken"'),
        ('conditions.deaf = { text = "x", minr = "notice" }', "unknown-key", '"minor"'),
        ("harm.physical.days.lihgt = 1", "unknown-key", '"light"'),
        ('difficulties.fiendish = "very"', "wrong-type", "whole number"),
        ("skills.bells = { a = 1 }", "wrong-type", "text in quotes"),
        ("conditions.deaf = 3", "wrong-type", "a table"),
        ('skills.effort = "will"', "duplicate", "hero.effort"),
        ('skills.coin = "will"', "duplicate", "hero.coin"),
        ('skills.d20 = "will"', "syntax", "letters"),
        ('difficulties."" = 3', "syntax", "An id"),
    ],
)
def test_a_wrong_entry_is_one_error_at_its_line(rule, code, said):
    level = "fiendish" if "fiendish" in rule else "hard"
    scene = f'check = {{ skill = "lore", difficulty = "{level}" }}\nsuccess = "start"\nfailure = "start"'
    [problem] = problems(write(f"[house_rules]\n{rule}\n{OPEN.replace('goto', '#')}{scene}"))
    assert (problem.line, problem.code, said in problem.message) == (6, code, True), problem


@pytest.mark.parametrize(
    "rule",
    ['origins.star = ["the Plough"]', 'attributes = { a = "mental", b = "mental", c = "mental" }'],
)
def test_an_entry_that_the_builder_could_not_use_is_an_error(rule):
    [problem] = problems(write(f'rules = "d6"\n[house_rules]\n{rule}\n{END}'))
    assert problem.line == 7


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("difficulties.moderat = 17", 'Did you mean "moderate"?'),
        ('tags.loyl.minor = "deceive"', 'Did you mean "loyal"?'),
        (BELLS, "Use it, or remove it."),
    ],
)
def test_an_entry_that_nothing_names_gets_a_warning(rule, said):
    [warning] = warnings(f"[house_rules]\n{rule}\n{END}")
    assert (warning.line, warning.code, said in warning.message) == (6, "unused", True)


@pytest.mark.parametrize(
    ("rule", "use"),
    [
        (BELLS, "[hero.h]\nskills.campanology = 1"),
        (BELLS, 'text = "{hero.campanology}"'),
        ('tags.smitten.minor = "deceive"', '[person.ada]\ntags = "smitten"'),
        ('tags.smitten.minor = "deceive"', "enter = \"tag('ada', 'Smitten')\"\n[person.ada]"),
        ('conditions.winded = { text = "x", track = "physical", weight = 1 }', ""),
    ],
)
def test_an_entry_that_can_come_up_gets_none(rule, use):
    assert warnings(f"[house_rules]\n{rule}\n{END}{use}") == []


@pytest.mark.parametrize(
    "brought", ["", 'conditions.deafened.weight = 1\ncriticals.success = "deafened"']
)
def test_a_save_opens_after_its_skill_and_condition_are_removed(brought):
    curse = "do = \"inflict('deafened')\"\n"
    body = f"[house_rules]\n{BELLS}{DEAF}[hero.h]\nxp = 2\n{OPEN}{curse}"
    player = play(body, house_rules=rules_file(brought)).types(
        "advance", "skill:campanology", "wait"
    )
    edit(player.path, BELLS + DEAF, "")
    edit(player.path, curse, "")
    player = player.resumed()
    for notice in ('skill "campanology"', 'condition "deafened"', "conditions.deafened is gone"):
        assert notice in player.text
    assert player.hero["conditions"] == []
    assert "Campanology" not in player.types("wait", "sheet").text


def test_a_carried_hero_brings_the_entries_that_they_need():
    rules = 'attributes.luck = "mental"\nskills.dice = "luck"\narmour.plate = { absorbs = 3, safe_uses = 1 }\n'
    hero = '[hero.h]\nskills.dice = 2\nitems = "mail"\n[item.mail]\narmour = "plate"\n'
    player = play(f"[house_rules]\n{rules}{DEAF}{BELLS}{hero}{END}")
    text = run("hero", "kaernest", "--from", player.path, "-o", "-").stdout
    assert "deafened" not in text
    file = write(text, header="", name="hero.toml")
    own = "[house_rules]\narmour.plate = { absorbs = 1, safe_uses = 7 }\n"
    sheet = play(f"custom_heroes = true\n{own}{OPEN}", hero=str(file)).resumed().types("sheet").text
    assert ("Dice 2" in sheet, "Luck 0" in sheet, "safe uses left: 7" in sheet) == (
        True,
        True,
        True,
    )


def test_a_hero_who_was_built_with_house_rules_plays_without_their_file():
    ringers = "".join(
        f"backgrounds.{name}.skills.campanology = 1\n"
        for name in load(write(END)).rulebook.backgrounds
    )
    file = rules_file(f"{BELLS}{DEAF}{ringers}")
    text = run("hero", "kaernest", "--random", "--seed", 1, "--house-rules", file, "-o", "-").stdout
    assert "deafened" not in text
    hero = write(text, header="", name="hero.toml")
    assert (
        "Campanology" in play(f"custom_heroes = true\n{OPEN}", hero=str(hero)).types("sheet").text
    )


def test_a_heros_file_cannot_change_a_rule():
    file = write("[hero.h]\n[house_rules]\neffort.most = 99", header="", name="hero.toml")
    done = run("play", write(f"custom_heroes = true\n{OPEN}"), "--hero", file)
    assert (done.exit_code, "cannot change a rule" in done.stderr) == (1, True)


@pytest.mark.parametrize("rules", ["kaernest", "d6"])
def test_a_whole_rulebook_can_be_given_again_as_house_rules(rules):
    printed = (ROOT / "rules" / rules / "rulebook.toml").read_text(encoding="utf-8")
    again = "[house_rules]\n" + re.sub(r"(?m)^\[(\[?)(?=\w)", r"[\1house_rules.", printed)
    assert problems(write(f'rules = "{rules}"\n[scene.start]\nending = "win"\n{again}')) == []
