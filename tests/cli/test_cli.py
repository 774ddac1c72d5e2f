import json
import os
import signal
import subprocess

import pytest

from tests.kit import SOLO, TOLL_BRIDGE, Player, home, run, solo, write


def saves():
    return {save["slot"]: save["turn"] for save in json.loads(run("saves", "--json").stdout)}


def test_json_prints_one_line_at_the_start_and_one_for_each_line_read():
    done = solo(
        "play", TOLL_BRIDGE, "--json", "--rolls", "5, 6", lines=["\ufeffclimb\r", "", "x", "why"]
    )
    first, prepare, bargain, refused, why = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (0, "")
    assert [first["prompt"], prepare["prompt"], bargain["prompt"]] == [
        "choice",
        "prepare",
        "bargain",
    ]
    assert first["options"][0] == {
        "id": "pay",
        "text": "Pay the toll",
        "locked": "The toll is five.",
    }
    assert first["hero"]["wounds"] == dict.fromkeys(
        ["minor", "light", "moderate", "serious", "critical"], 0
    )
    assert (bool(refused["error"]), refused["options"]) == (True, bargain["options"])
    assert (why["error"], "Wet stone" in why["text"]) == (None, True)


def test_piped_play_is_plain_and_the_same_under_lang_c():
    path = write(
        '[scene.start]\ntext = "*Café* 橋"\nchoice."é" = { text = "Été", say = "Oui" }',
        name="a é/b.toml",
    )
    env = {**os.environ, "LANG": "C", "LC_ALL": "C"}
    clean = solo("play", path, "--slot", "a", lines=["été"]).stdout
    assert solo("play", path, "--slot", "b", lines=["été"], env=env).stdout == clean
    assert ("Café 橋" in clean, "Oui" in clean, "\x1b" in clean) == (True, True, False)


@pytest.mark.skipif(os.name == "nt", reason="needs a signal")
def test_ctrl_c_at_a_plain_prompt_is_a_quiet_exit():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    reset = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen(
        [*SOLO, "play", TOLL_BRIDGE, "--json"], preexec_fn=reset, **pipes
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_check_and_play_report_problems_in_the_same_words():
    path = write('[scene.start]\ngoto = "strat"')
    checked, played, as_json = (
        run("check", path),
        run("play", path, "--json"),
        run("check", path, "--json"),
    )
    assert (checked.exit_code, played.exit_code, as_json.exit_code, played.stdout) == (1, 1, 1, "")
    message = 'There is no scene called "strat". Did you mean "start"?'
    assert f'{path}:6: error[unknown-name]: {message}\n    goto = "strat"\n' in checked.stdout
    assert played.stderr == checked.stdout
    assert json.loads(as_json.stdout) == [
        {
            "file": str(path),
            "line": 6,
            "severity": "error",
            "code": "unknown-name",
            "message": message,
        }
    ]
    assert not home().exists()


@pytest.mark.parametrize(
    ("args", "status", "said"),
    [
        (["play", "lowwater"], 1, '"low-water"'),
        (["play", TOLL_BRIDGE, "--hero", "isa"], 2, '"ysa"'),
        (["play", TOLL_BRIDGE, "--rolls", "7,x"], 2, "7,7,3"),
        (["play", TOLL_BRIDGE, "--rolls", "0"], 2, "7,7,3"),
        (["play", TOLL_BRIDGE, "--slot", " "], 2, "name"),
        (["play", TOLL_BRIDGE, "--house-rules", "missing.toml"], 1, "missing.toml"),
        (["play", TOLL_BRIDGE, "--house-rules", TOLL_BRIDGE], 1, "house_rules"),
        (["saves", "delete", "toll-bridge", "main"], 1, "no saves"),
        (["saves", "import", TOLL_BRIDGE], 1, "not a whole save"),
    ],
)
def test_bad_input_gets_a_message_and_the_right_status(args, status, said):
    done = run(*args)
    assert (done.exit_code, said in done.stderr) == (status, True), done.stderr


def test_a_save_holds_the_content_of_its_house_rules_file():
    rules = write("[house_rules]\ndifficulties.moderate = 2", header="", name="house.toml")
    run("play", TOLL_BRIDGE, "--house-rules", rules)
    rules.unlink()
    assert Player(TOLL_BRIDGE).option("climb")["odds"] == 1


def test_saves_are_listed_renamed_and_deleted():
    Player(TOLL_BRIDGE).types("remember", "save '); DROP TABLE slots; --", "rope")
    odd = "'); DROP TABLE slots; --"
    assert saves() == {"main": 2, odd: 1}
    assert "turn 2, The Toll Bridge" in run("saves").stdout
    assert run("saves", "rename", "toll-bridge", odd, "MAIN").exit_code == 1
    run("saves", "rename", "Toll Bridge", odd, "night")
    run("saves", "delete", "toll-bridge", "main")
    assert saves() == {"night": 1}
    assert Player(TOLL_BRIDGE, slot="night").types("undo").scene == "bridge"


def test_an_exported_save_is_imported_whole_even_after_an_editor_saved_it(monkeypatch, tmp_path):
    player = Player(TOLL_BRIDGE, rolls=[5, 6]).types("note Cold.", "climb", "roll")
    file = tmp_path / "save.json"
    run("saves", "export", "toll-bridge", "main", file)
    assert run("saves", "export", "toll-bridge", "main", file).exit_code == 1  # never overwritten
    file.write_text(json.dumps(json.loads(file.read_text()), indent=2), "utf-8-sig", newline="\r\n")
    monkeypatch.setenv("SOLO_HOME", str(tmp_path / "elsewhere"))
    assert run("saves", "import", file).exit_code == 0
    assert player.resumed().state == player.state
    assert "Cold." in player.resumed().types("undo", "journal").text
    file.write_bytes(file.read_bytes().replace(b"Ysa", b"Isa"))
    assert "changed or damaged" in run("saves", "import", file).stderr


def test_bare_solo_continues_a_game_or_starts_an_adventure():
    assert "Low Water" in run(lines=["low water"]).stdout
    Player(TOLL_BRIDGE).types("remember")
    shown = run(lines=["99", ""]).stdout
    assert "1. Continue The Toll Bridge" in shown
    assert "ferryman's widow" in shown
