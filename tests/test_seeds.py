import re

from tests.kit import ROOT

RULE = re.compile(r"^- \*\*([A-Z]\d+)\. (\w+)\.\*\*", re.MULTILINE)
STATED = [
    rule
    for page in sorted(ROOT.glob("seeds/*.md"))
    for rule in RULE.findall(page.read_text("utf-8"))
]
NUMBERS = [number for number, _ in STATED]


def test_each_rule_has_a_number_of_its_own_and_says_whose_it_is():
    assert len(set(NUMBERS)) == len(NUMBERS) > 40
    assert {whose for _, whose in STATED} == {"Source", "Ours"}


def test_each_rule_has_a_test_and_each_test_names_a_real_rule():
    code = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/**/test_*.py"))
    named = {
        n for marks in re.findall(r"^@rule\((.*)\)", code, re.M) for n in re.findall(r"\w+", marks)
    }
    assert named == set(NUMBERS)
