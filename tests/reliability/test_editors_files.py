"""The files that go beside an adventure, as Windows and editors write them."""

import json
import shutil

import pytest

from tests.kit import TOLL_BRIDGE, Player, run

HERO = '[hero.eda]\nname = "Éda"\ncoin = 7\n'
HOUSE_RULES = "[house_rules]\n# Très dur\ndifficulties.moderate = 21\n"
TABLES = '[table.weather]\nrows = ["""\nRain,\ntrès fort"""]\n'
WALKTHROUGH = '# Départ\nrolls = [5, 6]\n[[step]]\nanswer = ["climb", "roll"]\nprompt = "bargain"\n'

WAYS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("]\n", "] \t\n").encode() + b"  \n\n",
    "no final newline": lambda text: text.rstrip().encode(),
}


def playing(option, *lines):
    def use(file):
        return run("play", TOLL_BRIDGE, option, file, "--seed", 1, lines=lines)

    return use


def at_the_table(file):
    hero = file.with_name("hero.toml")
    hero.write_text(HERO, "utf-8")
    return run("table", "kaernest", "--hero", hero, "--tables", file, lines=["idea weather"])


def walking(file):
    return run("test", shutil.copy(TOLL_BRIDGE, file.parent.parent))


kinds = pytest.mark.parametrize(
    ("text", "use", "shown"),
    [
        pytest.param(HERO, playing("--hero", "sheet"), "\nÉda\n", id="hero"),
        pytest.param(
            HOUSE_RULES, playing("--house-rules", "rules difficulties"), "Moderate 21", id="rules"
        ),
        pytest.param(TABLES, at_the_table, "Rain, très fort", id="tables"),
        pytest.param(WALKTHROUGH, walking, "1 passed, 0 failed", id="walkthrough"),
    ],
)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "walkthroughs").mkdir()
    return tmp_path / "walkthroughs" / "my fïle.toml"


@kinds
@pytest.mark.parametrize("way", WAYS)
def test_a_toml_file_means_the_same_however_it_was_saved(text, use, shown, way, file):
    file.write_bytes(WAYS[way](text))
    done = use(file)
    assert (done.exit_code, shown in done.stdout) == (0, True), done.output


@kinds
@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_toml_file_in_another_encoding_is_named_with_the_cure(text, use, shown, encoding, file):
    file.write_text(text, encoding)
    done = use(file)
    assert (done.exit_code, shown in done.output) == (1, False)
    assert file.name in done.output
    assert "choosing the encoding UTF-8" in done.output


SAVE_WAYS = WAYS | {
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),  # PowerShell's >
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
}


@pytest.mark.parametrize("way", SAVE_WAYS)
def test_an_exported_save_means_the_same_however_it_was_saved(way, file):
    player = Player("while-she-lives", seed=1).types("odile", "lise", "better", "note Très froid.")
    assert player.hero["items"] != sorted(player.hero["items"])
    exported = json.loads(run("saves", "export", "while-she-lives", "main").stdout)
    file.write_bytes(SAVE_WAYS[way](json.dumps(exported, indent=2, ensure_ascii=False) + "\n"))
    assert run("saves", "import", file, "--slot", "copy").exit_code == 0
    copy = player.resumed(slot="copy")
    assert copy.state == player.state
    assert "Très froid." in copy.types("journal").text
