import pytest

from solo.adventure.problems import FileProblem
from tests.kit import HEADER, TOLL_BRIDGE, Player, check, home, play, problems, write

START = '[scene.start]\ngoto = "The End"\n'
END = '[scene.the-end]\ntext = "Café {x}"\nending = "win"\n'


def folder(**files):
    for name, text in files.items():
        write(text, header="", name=f"my adventuré/{name}")
    return home().parent / "my adventuré"


def test_a_folder_merges_every_toml_file_but_walkthroughs_and_hidden_ones():
    path = folder(
        **{
            "z.toml": HEADER + START + "[vars]\ny = 2",
            "deep/er/a.TOML": END + "[vars]\nx = 1",
            "walkthroughs/w.toml": "broken",
            "_drafts/d.toml": "broken",
            ".backup.toml": "broken",
            "notes.txt": "broken",
        }
    )
    player = Player(path)
    assert (player.scene, player.vars) == ("the-end", {"x": 1, "y": 2})


def test_an_id_in_two_files_names_both():
    [problem] = problems(
        folder(**{"a.toml": HEADER + START + END + "[vars]\nx = 1", "b.toml": "#\n" + END})
    )
    assert (problem.file[-6:], problem.line, problem.code) == ("b.toml", 2, "duplicate")
    assert "a.toml:7" in problem.message


def test_a_link_out_of_the_folder_is_not_followed():
    path = folder(**{"a.toml": HEADER + START})
    (path / "b.toml").symlink_to(write(END, header="", name="secret.toml"))
    with pytest.raises(FileProblem, match="out of the adventure"):
        problems(path)


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\n"), ("utf-8", "\r\n"), ("utf-8-sig", "\r\n")]
)
def test_a_bom_or_crlf_changes_nothing(encoding, newline):
    path = home().parent / "saved by windows é.toml"
    path.write_text(TOLL_BRIDGE.read_text("utf-8"), encoding, newline=newline)
    assert Player(path, seed=1).line == Player(TOLL_BRIDGE, seed=1, slot="clean").line


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 6), ("utf-16", 1)])
def test_a_file_that_is_not_utf_8_is_named(encoding, line):
    path = write("")
    path.write_text(HEADER + END, encoding)
    [problem] = problems(path)
    assert (problem.line, problem.code, "UTF-8" in problem.message) == (line, "syntax", True)


def test_too_much_toml_is_refused_unread():
    path = write("")
    with path.open("ab") as file:
        file.truncate(100_000_001)
    assert [problem.code for problem in problems(path)] == ["too-large"]


def test_keys_and_names_match_in_any_case():
    player = play('[Hero.H]\nName = "Bo"\nItems = "Light Armour"\n[Scene.START]\nEnding = " Win "')
    assert (player.hero["items"], player.ending) == (["light_armour"], "win")


def test_an_adventure_can_rename_an_item_of_the_rulebook():
    player = play("""
        [item.light_armour]
        name = "a quilted coat"
        [hero.h]
        items = "light_armour"
        [scene.start]
        enter = "wound(1)"
        ending = "win"
    """)
    assert player.option("absorb")["text"] == "Let a quilted coat take it"


def test_a_house_rules_file_overrides_the_adventure_which_overrides_the_rulebook():
    own = "[house_rules]\neffort = { start = 5, most = 9 }\ndifficulties.Moderate = 2"
    file = write("[house_rules]\neffort.start = 8\nroll.sides = 6", "", "house.toml")
    terms = 'skill = "lore", difficulty = "moderate"'
    assert check(terms, hero="", more=own).hero["effort"] == 5
    player = check(terms, hero="", more=own, house_rules=file).resumed()
    assert (player.hero["effort"], player.option("try")["odds"]) == (8, 1)
    assert "2d6" in player.types("odds").text


@pytest.mark.parametrize(
    ("rule", "code", "said"),
    [
        ("efort.most = 8", "unknown-key", '"effort"'),
        ("effort.mots = 8", "unknown-key", '"most"'),
        ('skills.juggling = "agilty"', "unknown-name", '"agility"'),
        ('effort.most = "8"', "wrong-type", "whole number"),
        ("effort = 8", "wrong-type", "table"),
        ("roll.sides = 0", "wrong-type", "2 to 20"),
        ("harm.boxes = [[1, 2]]", "wrong-type", "five numbers"),
        ('criticals.success = "posed"', "unknown-name", '"poised"'),
    ],
)
def test_a_wrong_house_rule_is_an_error_at_its_line(rule, code, said):
    [problem] = problems(write(f'[house_rules]\n{rule}\n[scene.start]\nending = "win"'))
    assert (problem.line, problem.code, said in problem.message) == (6, code, True), problem
