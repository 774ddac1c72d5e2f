import pytest

from solo.authoring.foreign_markup import foreign_markup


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
        ("One<br>two", "HTML"),
        ("One\u2028two", "soft line break"),
    ],
)
def test_another_tools_markup_is_named_with_what_to_write(text, said):
    [(message, _)] = foreign_markup(text, {"end"})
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
    ],
)
def test_ordinary_prose_is_not_taken_for_markup(text):
    assert list(foreign_markup(text, {"end"})) == []


def test_markup_is_found_on_its_own_line():
    text = "~ a = 1\nb [[c->d]]\n*choice"
    assert sorted(offset for _, offset in foreign_markup(text, ())) == [0, 10, 19]
