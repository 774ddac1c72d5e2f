import json
import re

import jsonschema
import pytest
import tomli

from rules.installed import ruleset_names
from solo.loading.sources import bundled
from tests.kit import DATA, ROOT, TOLL_BRIDGE, Player, edit, run, write

IN_THE_DOCS = re.search(
    r"## Walkthroughs.*?```ini\n(.*?)```", (ROOT / "docs/workshop.md").read_text("utf-8"), re.DOTALL
)[1]


@pytest.fixture
def bridge():
    return write(TOLL_BRIDGE.read_text("utf-8"), header="", name="bridge/adventure.toml").parent


def test_the_walkthrough_in_the_docs_passes(bridge):
    write(IN_THE_DOCS, header="", name="bridge/walkthroughs/climb.toml")
    assert run("test", bridge).stdout.endswith("1 passed, 0 failed.\n")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            'scene = "far_bank"',
            'scene = "bridge"',
            'climb.toml:8: step 2 failed.\n    expected scene: "bridge"\n    actual scene: "far_bank"',
        ),
        ("2 short", "3 short", "You are 2 short"),
        ("warden_angry = false", "warden_angry = true", "actual warden_angry: false"),
        ('"cost:pack"', '"cost:seen"', "with options: fail"),
        ("ending =", "endin =", 'Did you mean "ending"'),
    ],
)
def test_a_failure_names_the_step_and_shows_expected_against_actual(bridge, old, new, said):
    write(IN_THE_DOCS.replace(old, new), header="", name="bridge/walkthroughs/climb.toml")
    done = run("test", bridge)
    assert (done.exit_code, said in done.stdout) == (1, True), done.stdout


def test_a_walkthrough_that_is_out_of_date_says_where_and_what_to_do():
    path = write('[scene.start]\nwas = "door"\nending = "win"', name="tale/adventure.toml")
    write('[[step]]\n[[step]]\nscene = "door"', header="", name="tale/walkthroughs/a.toml")
    said = run("test", path.parent).stdout
    assert 'a.toml:3: error[unknown-name]: The scene "door" is now called "start".' in said
    assert "delete this file" in said


def test_a_game_is_recorded_as_a_walkthrough_that_notices_a_change(bridge):
    player = Player(bridge, rolls=[2, 6, 9]).types(
        "remember", "coin", "undo", "rope", "climb", "", "flashback", 'My "chalk"', "record chalk"
    )
    assert "exists already" in player.tries("record chalk").error
    assert player.tries("record ../escape").error
    assert run("test", bridge).exit_code == 0
    edit(bridge / "adventure.toml", 'success = "far_bank"', 'success = "downstream"')
    assert run("test", bridge).exit_code == 1


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_a_new_adventure_passes_check_and_test_and_its_own_schema(ruleset, tmp_path):
    folder = tmp_path / "My Tale"
    assert run("new", folder, "--rules", ruleset).exit_code == 0
    assert run("check", folder, "--json").stdout == "[]\n"
    assert "1 passed" in run("test", folder).stdout
    text = (folder / "adventure.toml").read_text("utf-8")
    schema = json.loads((folder / re.match(r"#:schema (.*)", text)[1]).read_text("utf-8"))
    jsonschema.validate(tomli.loads(text), schema)
    assert run("new", folder).exit_code == 1


def test_a_new_story_with_no_rules_has_no_word_of_dice(tmp_path):
    run("new", tmp_path / "tale", "--rules", "none")
    text = (tmp_path / "tale/adventure.toml").read_text("utf-8")
    assert "discover(" in text
    assert re.findall(r"\b(?:dice|roll|hero|cost|skill|check ?[=.])", text) == []
    assert "searched everything" in run("check", tmp_path / "tale", "--deep").stdout


def test_the_schema_takes_every_bundled_file_and_refuses_a_wrong_key():
    schema = json.loads(run("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for file in [
        *DATA.glob("*.toml"),
        *(file for folder in bundled().values() for file in folder.glob("*.toml")),
    ]:
        validator.validate(tomli.loads(file.read_text("utf-8")))
    assert validator.is_valid({"house_rules": {"effort": {"most": 8}}})
    assert not validator.is_valid({"scene": {"a": {"gotoo": "b"}}})
