from tests.graph.test_map import Tags
from tests.kit import TOLL_BRIDGE, Player, play, run

NAME = "*[bold]{gold}<b>=1+1"


def test_the_journal_reads_as_a_story_with_rolls_costs_flashbacks_and_notes():
    Player(TOLL_BRIDGE, rolls=[5, 6]).types(
        "remember", "rope", "note Kind of her.", "climb", "roll", "cost:pack"
    )
    text = run("journal", TOLL_BRIDGE).stdout
    parts = [
        "# The Toll Bridge",
        "**→ Remember last night**",
        "*Earlier…*",
        "> Note: Kind of her.",
        "- Roll: 5 + 6",
        "- Cost paid: Let your pack fall",
        "nothing but your clothes",
    ]
    assert [text.index(part) for part in parts] == sorted(text.index(part) for part in parts)
    assert "→ Roll" not in text


def test_a_heros_name_stays_text_in_markdown_and_html(tmp_path):
    player = play(
        f'[hero.h]\nname = "{NAME}"\n[scene.start]\ntext = "*Hail*, {{hero.name}}"\nending = "win"'
    )
    player.path.unlink()
    assert "*Hail*, \\*\\[bold\\]{gold}\\<b\\>=1+1" in run("journal", "test").stdout
    run("journal", "test", "--html", tmp_path / "j.html")
    page = (tmp_path / "j.html").read_text("utf-8")
    assert "<em>Hail</em>, *[bold]{gold}&lt;b&gt;=1+1" in page
    assert "b" not in [tag for tag, _ in Tags(page).found]


def test_an_ending_shows_what_was_paid_and_how_many_endings_have_been_found():
    player = Player(TOLL_BRIDGE, rolls=[5, 6]).types("climb", "roll", "cost:pack")
    assert player.text.endswith(
        "What it cost you: Let your pack fall.\n\nYou have found 1 of 2 endings."
    )
    assert "2 of 2" in player.types("undo", "climb", "roll", "fail").resumed().text
