"""The TOML that we ship, teach and write is 1.0, and opens clean in an editor."""

import json
import re
import shutil
import subprocess
import sysconfig
import tomllib

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.installed import ruleset_names
from solo.loading.sources import bundled
from solo.loading.toml.write import key_of, table
from tests.kit import DATA, ROOT, TOLL_BRIDGE, Player, edit, problems, run, write

TOMBI = shutil.which("tombi", path=sysconfig.get_path("scripts"))
CONFIG = """
toml-version = "v1.0.0"
schema.catalog.paths = []
schemas = [{ path = "_schema.json", include = ["adventure-*.toml"] }]
"""
AWKWARD = 'Zoë "Z" O\'Hara \\ 李'


def tombi(folder, *files):
    """What Tombi objects to."""
    (folder / "tombi.toml").write_text(CONFIG, encoding="utf-8")
    command = [TOMBI, "lint", "--offline", "--no-cache", "--error-on-warnings", "--quiet", *files]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return done.stderr if done.returncode else None


@pytest.fixture
def complaints(tmp_path):
    """Of texts by their names, as TOML 1.0. Those of adventures must also fit the schema."""

    def lint(adventures, others):
        folder = tmp_path / "editor"
        folder.mkdir()
        schema = json.loads(run("schema").stdout) | {"x-tombi-toml-version": "v1.0.0"}
        (folder / "_schema.json").write_text(json.dumps(schema), encoding="utf-8")
        files = {
            f"{kind}-{re.sub(r'[^a-z0-9]+', '-', str(name))}.toml": text
            for kind, texts in (("adventure", adventures), ("other", others))
            for name, text in texts.items()
        }
        assert files
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        return tombi(folder, *files)

    return lint


def texts(files):
    return {"/".join(file.parts[-3:]): file.read_text("utf-8") for file in files}


def examples(language):
    return {
        f"{page.stem} {number}": block
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        for number, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL), 1
        )
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[scene.a]\nchoice.b = {\n  text = "B",\n}\n', "v1.0.0"),
        ('[scene.a]\ngotoo = "b"\n', "gotoo"),
        ('[scene.a]\n[cost.b]\ntext = "B"\n[scene.c]\n', "out-of-order"),
    ],
)
def test_tombi_objects_to_newer_toml_a_wrong_key_and_poor_style(complaints, text, said):
    assert said in complaints({"wrong": text}, {})


def test_what_we_ship_opens_clean(complaints):
    adventures = [file for folder in [DATA, *bundled().values()] for file in folder.glob("*.toml")]
    others = [
        file for name in ("adventures", "rules", "solo") for file in (ROOT / name).rglob("*.toml")
    ]
    assert complaints(texts(adventures), texts(set(others) - set(adventures))) is None


def test_what_we_teach_opens_clean(complaints):
    assert complaints(examples("toml"), examples("ini")) is None


def test_what_we_write_opens_clean(complaints):
    heroes = {
        f"{ruleset} {seed}": run(
            "hero", ruleset, "--random", "--seed", seed, "--name", AWKWARD, "--out", "-"
        ).stdout
        for ruleset in ruleset_names()
        for seed in range(5)
    }
    assert all(text.startswith("[hero.") for text in heroes.values())
    bridge = write(TOLL_BRIDGE.read_text("utf-8"), header="", name="bridge/adventure.toml").parent
    Player(bridge, rolls=[2, 6, 9]).types(
        "remember", "rope", "climb", "", "flashback", AWKWARD, "record typed"
    )
    run("playtest", bridge, "--bot", "explorer", "--runs", 20, "--jobs", 1, "--record")
    walkthroughs = texts(bridge.glob("walkthroughs/*.toml"))
    assert len(walkthroughs) > 1
    assert complaints(heroes, walkthroughs) is None
    assert run("test", bridge).exit_code == 0


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_a_new_adventure_opens_clean_and_its_schema_takes_newer_toml(ruleset, tmp_path):
    folder = tmp_path / "tale"
    run("new", folder, "--rules", ruleset)
    file = folder / "adventure.toml"
    assert tomllib.loads(file.read_text("utf-8"))["adventure"]["rules"] == ruleset
    assert tombi(folder, file, "walkthroughs/first.toml") is None
    edit(file, "= { text", "= {\ntext")
    assert (problems(file), tombi(folder, file)) == ([], None)
    edit(file, "once =", "onse =")
    assert "onse" in tombi(folder, file)


def test_a_mistake_in_a_dotted_key_is_given_its_own_line():
    text = TOLL_BRIDGE.read_text("utf-8").replace("has('rope')\" }]", "has('rop')\" }]")
    [problem] = problems(write(text, header=""))
    assert text.split("\n")[problem.line - 1].startswith("check.advantages")


VALUES = st.recursive(
    st.booleans() | st.integers(-(10**15), 10**15) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None)
@given(st.text(), VALUES)
@example("\x1b.\n", ["\x1b\x7f\x00\r\n", '"""', "'''", " \x85\u2028"])
def test_any_key_and_value_is_read_back_as_it_was_written(key, value):
    text = table(f"[{key_of(key)}]", {key: [value]})
    assert tomllib.loads(text) == {key: {key: [value]}}


def test_an_undecodable_byte_is_written_as_the_replacement_character():
    assert table("", {"a\udcff": "b\udcff"}) == '"a\ufffd" = "b\ufffd"\n'
