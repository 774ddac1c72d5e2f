import json
import subprocess

from tests.kit import SOLO, TOLL_BRIDGE, Player, edit, home, run, write

ROOM = '[vars]\nn = 0\n[scene.start]\ntext = "Old."\nchoice.up = { text = "Up", do = "n += 1" }'


def test_watch_keeps_the_place_and_a_broken_edit_keeps_the_last_good_version():
    path = write(ROOM)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*SOLO, "play", path, "--watch", "--json"], **pipes) as process:

        def send(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        process.stdout.readline()
        send("up")
        edit(path, "Old.", "Brand new.")
        reloaded = send("up")
        edit(path, "n += 1", "m += 1 ")
        broken = send("up")
    assert ("Brand new." in reloaded["text"], reloaded["vars"]["n"]) == (True, 2)
    assert ("test.toml:9: error" in broken["text"], broken["vars"]["n"]) == (True, 3)
    assert not home().exists()


def test_at_starts_anywhere_and_a_writer_can_set_jump_and_force():
    player = Player(TOLL_BRIDGE, at="Last Night").types(
        "set warden_angry true", "set give('rope')", "jump bridge"
    )
    assert "warden_angry = true" in player.types("vars").text
    assert '"bridge"' in player.tries("jump brige").error
    assert "no variable" in player.tries("set nothing = 1").error
    assert "7 + 7" in player.types("climb", "force 7 7", "roll").text
    assert player.types("jump downstream").ending == "loss"
    assert run("play", TOLL_BRIDGE, "--at", "nowhere").exit_code == 2
    assert Player(TOLL_BRIDGE, slot="real").tries("jump bridge").error


def test_a_scene_that_is_started_at_or_jumped_to_returns_to_one_that_calls_it():
    path = write("""
[scene.start]
choice.shop = { text = "Shop", call = "shop" }
choice.past = { text = "Recall", flashback = "past" }
[scene.shop]
choice.back = { text = "Back", return = true }
[scene.past]
text = "Long ago."
return = true
""")
    player = Player(path, at="past")
    assert ("Long ago." in player.text, player.scene) == (True, "start")
    assert player.types("jump shop", "back").scene == "start"
