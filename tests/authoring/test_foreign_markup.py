import pytest

from solo.authoring.warnings.foreign_markup import foreign_markup
from tests.kit import run, write


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Go [[north->end]].", "Make it a choice"),
        ("[[end<-north]]", "Twine link"),
        ("[[north|end]]", "Twine link"),
        ("[[sic]] [[End]]", "`[[End]]`"),
        ("<<set>>", "do ="),
        ("<<set $gold to 5>>", "do ="),
        ("<<if $gold > 5>>Rich<</if>>", "{if"),
        ("(set: $gold to 5)", "do ="),
        ("Done.\n* [Go north]", "ink choice"),
        ("Done. -> end", "goto ="),
        ("~ gold = 5", "do ="),
        ("*set gold +5", "ChoiceScript"),
        ("*goto end", "goto ="),
        ("* [Yes]\n- She nods.", "gather goes in next"),
        ('* * "Quite sure."', "within a choice"),
        ("* * * [Deeper]", "within a choice"),
        ("** [Deeper]", "within a choice"),
        ("- - She nods.", "next = {"),
        ("=== the_quay ===", "[scene.a_scene]"),
        (":: The Quay [dark]", "[scene.a_scene]"),
        ("We hurried <>\nhome.", "glue"),
        ("We hurried\n<> home.", "glue"),
        ("Hello. #speaker: Ada", "ink tag"),
        ("# IMAGE: quay.png", "image = {"),
        ('<<include "Weather">>', "under [text]"),
        ('(display: "Weather")', "under [text]"),
        ("You have $Gold, yes, $gold.", "Write {Gold}."),
        ("One<br>two", "HTML"),
        ("One\u2028two", "soft line break"),
    ],
)
def test_another_tools_markup_is_named_with_what_to_write(text, said):
    [(message, _)] = foreign_markup(text, {"end"}, {"gold"})
    assert said in message


@pytest.mark.parametrize(
    "text",
    [
        "<<guillemets>>, <<if you like>>, <<set it down>>, <<run!>>",
        "He wrote [[sic]] and [a|b]",
        "*if only*\n*set in stone*\n*finish*\n*set the table,\nshe said*",
        "Dover -> Calais",
        "It costs $5 (if: you pay)",
        "* [ ] rope\n* [x] lamp",
        "* * *\n* * * Later * * *\n* * * Later\n** [sic] **",
        "- Who is it?\n- (sighs) Me.\n- - -\n- - so - -",
        "=== MENU ===\n:: static ::\nIf a <> b, stop.",
        "Room #4, #blessed\n# Chapter One",
        "Ke$ha paid $USD 5 and US$gold.",
        "```\n=== north ===\n* * tree\n$gold\n```",
        "```map\n=== north ===\n$gold\n```",
    ],
)
def test_ordinary_prose_is_not_taken_for_markup(text):
    assert list(foreign_markup(text, {"end"}, {"gold"})) == []


def test_markup_is_found_on_its_own_line():
    text = "~ a = 1\nb [[c->d]]\n*choice"
    assert sorted(offset for _, offset in foreign_markup(text, ())) == [0, 10, 19]


def test_a_tag_in_a_fence_is_pointed_out_whatever_word_opens_it():
    [(message, offset)] = foreign_markup("```letter\nYou owe {gold}.\n```", (), {"gold"})
    assert (message.startswith("Between backticks"), offset) == (True, 18)


def test_check_knows_the_adventures_variables():
    path = write('[vars]\ngold = 1\n[scene.start]\ntext = "You have $gold."\nending = "win"')
    assert "Write {gold}." in run("check", path).output
