import pytest
import tomli

from tests.kit import problems, rule, run, write


@rule("D14", "D15", "D16", "D17")
def test_the_builder_rolls_6d4_again_if_poor_and_takes_any_four():
    answers = [
        "Bo",
        "brawn 4 agility 4 intellect 3 vigor 2",
        "brawn 1 agility 4 int 3 vigor 2",
        *[""] * 30,
    ]
    done = run("hero", "d6", "--rolls", "2,2,2,2,1,1, 4,3,2,2,1,1", "-o", "-", lines=answers)
    assert ("only 8" in done.stderr, "a different one of 4 3 2 2 1 1" in done.stderr) == (
        True,
        True,
    )
    hero = tomli.loads(done.stdout)["hero"]["bo"]
    assert hero["attributes"] == {"brawn": 1, "agility": 4, "intellect": 3, "vigor": 2}
    assert sorted(hero["foundations"].values()) == [1, 1, 2, 2, 3, 3]
    assert (list(hero["specializations"].values()), len(hero["moves"]), len(hero["spells"])) == (
        [1, 1, 1],
        1,
        2,
    )
    assert [drive["kind"] for drive in hero["drives"]] == ["belief", "goal", "bond", "hook"]
    assert hero["ancestry"] and hero["homeland"] and hero["background"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('gift = "fixed"\nspells = "spark"', '"open"'),
        ("coin = 1\nattributes.vigor = 0", "1 to 20"),
        ("coin = 1\nfoundations.combta = 1", '"combat"'),
        ("point_buy = true\nfoundations = { combat = 3, lore = 3, magic = 3 }", "3 3 2 2 1 1"),
    ],
)
def test_an_illegal_hero_is_an_error_at_its_line(keys, said):
    [problem] = problems(write(f'rules = "d6"\n[hero.x]\n{keys}\n[scene.start]\nending = "win"'))
    assert (problem.line, said in problem.message) == (8, True)
