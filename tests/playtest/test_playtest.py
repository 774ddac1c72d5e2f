import csv
import json
import os
import pty
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.kit import DATA, ROOT, SOLO, TOLL_BRIDGE, Player, check, home, run, solo, write

GUIDE = (ROOT / "docs/playtesting.md").read_text("utf-8")
IN_THE_GUIDE = re.findall(r"^\$ solo (.*)\n((?:[^$`].*\n)*)", GUIDE, re.MULTILINE)
ENDS = '[scene.won]\nending = "win"\n[scene.lost]\nending = "loss"\n'


def data(*args):
    return json.loads(run(*args, "--json").stdout)


def playtest(path, *args):
    return data("playtest", path, "--jobs", 1, *args)


@pytest.mark.parametrize(("command", "expected"), IN_THE_GUIDE)
def test_each_command_in_the_guide_prints_what_the_guide_says(command, expected, tmp_path):
    (tmp_path / "fall.toml").write_text(re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1])
    (tmp_path / "eager.toml").write_text(re.search(r"```ini\n(.*?)```", GUIDE, re.DOTALL)[1])
    done = solo(*shlex.split(command), cwd=tmp_path)
    printed = " ".join(done.stdout.split())
    assert (done.returncode, [line for line in expected.splitlines() if line not in printed]) == (
        0,
        [],
    ), done.stdout


def test_odds_as_json_have_just_the_outcomes():
    assert data("odds", "kaernest", "--bonus", 6, "--difficulty", 18, "--birth-month", 5) == {
        "critical_failure": 1 / 144, "failure": 53 / 144, "success": 84 / 144, "critical_success": 6 / 144, "near_miss": 18 / 144,
    }  # fmt: skip
    assert data("odds", "d6", "--dice", 6, "--tn", 4, "--successes", 1)["partial"] == pytest.approx(
        0.037305763
    )
    assert len(data("odds", "kaernest", "--bonus", "-2..2", "--against", "0,3")) == 10
    assert {each["check"]: each["odds"] for each in data("odds", TOLL_BRIDGE)}[
        "bridge.climb"
    ] == 78 / 144


@pytest.mark.parametrize(
    "args",
    [
        ["kaernest"],
        ["kaernest", "--dice", 3],
        ["d6", "--dice", "x"],
        ["d6", "--dice", 2, "--tn", 9],
        ["kaernest", "--difficulty", "0..9999"],
    ],
)
def test_a_wrong_question_is_wrong_usage(args):
    assert run("odds", *args).exit_code == 2


@pytest.mark.parametrize("path", [TOLL_BRIDGE, DATA / "scree.toml"])
def test_the_bots_rates_agree_with_the_exact_odds(path):
    [hero] = playtest(path, "--runs", 3000)["heroes"].values()
    assert hero["checks"]
    for figures in hero["checks"].values():
        assert abs(figures["by_dice"] - figures["expected"]) < 3.5 * figures["variance"] ** 0.5
    assert not home().exists()


@pytest.mark.parametrize("bot", ["random", "careful", "explorer"])
def test_the_result_does_not_depend_on_the_number_of_jobs(bot):
    outputs = [
        solo("playtest", "low-water", "--bot", bot, "--runs", 200, "--jobs", jobs, "--json").stdout
        for jobs in (1, 3)
    ]
    assert outputs[0] == outputs[1]
    assert sum(json.loads(outputs[0])["endings"].values()) == 200


def test_jobs_need_no_fork():
    spawning = "import multiprocessing, solo.cli; multiprocessing.set_start_method('spawn'); solo.cli.main()"
    args = ["playtest", "low-water", "--runs", "60", "--json"]
    done = subprocess.run(
        [sys.executable, "-c", spawning, *args, "--jobs", "2"], capture_output=True, check=True
    )
    assert json.loads(done.stdout) == json.loads(run(*args, "--jobs", 1).stdout)


def test_the_careful_bot_takes_the_better_odds():
    choices = "".join(
        f'[scene.start.choice.{name}]\ntext = "x"\ncheck = {{ skill = "lore", difficulty = {n} }}\nsuccess = "won"\nfailure = "lost"\n'
        for name, n in (("hard", 22), ("easy", 10))
    )
    path = write(choices + '[scene.start.choice.quit]\ntext = "x"\ngoto = "lost"\n' + ENDS)
    assert (
        playtest(path, "--bot", "careful")["endings"]["won"]
        > 850
        > 450
        > playtest(path)["endings"]["won"]
    )


def test_the_report_says_when_the_careful_bot_could_not_work_out_the_best_play(monkeypatch):
    lose = 'choice.b = { text = "B", goto = "lost" }\n'
    path = write('[scene.start]\nchoice.a = { text = "A", goto = "won" }\n' + lose + ENDS)

    def report(seed):
        return run("playtest", path, "--bot", "careful", "--jobs", 1, "--seed", seed).output

    assert "not perfectly" not in report(1)
    for limit in ("SMALL", "TOO_LARGE"):
        monkeypatch.setattr(f"solo.playtest.bots.careful.{limit}", 0)
    assert "not perfectly" in report(2)


def test_the_explorer_reaches_what_random_play_does_not():
    steps = "".join(
        f's{n}.choice = {{ on = {{ text = "x", goto = "s{n + 1}" }}, a = {{ text = "x", goto = "lost" }} }}\n'
        for n in range(16)
    )
    path = write(f'{ENDS}[scene]\nstart.goto = "s0"\n{steps}s16.goto = "won"')
    assert "won" in playtest(path, "--runs", 300)["scenes_unseen"]
    assert playtest(path, "--runs", 300, "--bot", "explorer")["scenes_unseen"] == []


RARE = """
    [vars]
    die = 0
    cursed = false
    [hero.a]
    [hero.b]
    [scene.start.choice]
    dawdle = { text = "Dawdle" }
    go = { text = "Go", do = "die = roll('1d1000')", then = [{ if = "die == 1", do = "cursed = true", goto = "pit" }, "won"] }
"""


@pytest.mark.parametrize(
    ("pit", "kind"),
    [
        ('choice.x = { text = "X", once = true }', "stuck"),
        ('choice.x = { text = "X", say = "{1 / (die - 1)}", goto = "won" }', "error"),
        ('goto = "pit"', "endless"),
        ('choice.x = { text = "X" }', "endless"),
        (
            'choice.x = { text = "X" }\nchoice.y = { text = "Y", if = "not cursed", goto = "won" }',
            "endless",
        ),
    ],
)
def test_a_soft_lock_behind_a_one_in_a_thousand_roll_is_found_and_replays(pit, kind):
    path = write(f"{RARE}\n{ENDS}[scene.pit]\n{pit}".replace("\n    ", "\n"))
    done = run("playtest", path, "--runs", 4000, "--jobs", 1, "--json")
    [failure] = json.loads(done.stdout)["failures"]
    assert (done.exit_code, failure["kind"], failure["scene"]) == (1, kind, "pit")
    assert len(failure["answers"]) <= 3
    player = (
        Player(path, seed=failure["seed"])
        .types(*failure["answers"][:-1])
        .tries(failure["answers"][-1])
    )
    assert '"pit"' in player.error if player.error else player.scene == "pit"


@pytest.mark.parametrize("way_out", ["n > 99999", "visits('start') > 99999", "luck == 1"])
def test_a_bot_that_merely_wandered_is_not_a_failure(way_out):
    effect = {"n": "n += 1", "v": "n = 0", "l": "luck = min(2, roll('1d1000000'))"}[way_out[0]]
    body = f'[vars]\nn = 0\nluck = 0\n[scene.start.choice]\nx = {{ text = "X", do = "{effect}", goto = "start" }}\ny = {{ text = "Y", if = "{way_out}", goto = "won" }}\n{ENDS}'
    found = playtest(write(body), "--runs", 2)
    assert (found["failures"], found["wandered"]) == ([], 2)


def test_a_hero_taken_out_with_no_scene_for_it_has_an_ending_of_that_name():
    found = playtest(write('[scene.start]\nenter = "take_out()"\nending = "win"'), "--runs", 5)
    assert (found["endings"], found["heroes"]["hero"]["falls"]) == ({"taken_out": 5}, {"start": 5})


def test_versus_says_which_differences_are_within_noise():
    easier = write("[house_rules]\ndifficulties.moderate = 10", header="", name="easy.toml")
    idle = write("[house_rules]\nburn.base = 9", header="", name="idle.toml")
    for file, noise in ((easier, False), (idle, True)):
        assert (
            playtest(TOLL_BRIDGE, "--versus", file)["variants"][file.name]["win"]["within_noise"]
            == noise
        )
    assert "effort" in run("playtest", TOLL_BRIDGE, "--sweep", "efort.most=1,2").stderr
    assert run("playtest", TOLL_BRIDGE, "--sweep", "hero.vigor=1,99").exit_code == 2


def test_no_difference_is_called_real_on_a_handful_of_games():
    args = ["fight", TOLL_BRIDGE, "warden", "--sweep", "hero.melee=0,9", "--runs", 1]
    printed = run(*args).stdout
    assert ("real" in printed, "too few games" in printed) == (False, True)
    assert data(*args)["variants"]["hero.melee=9"]["rounds"]["within_noise"]


@pytest.mark.parametrize(
    "keys",
    [
        """[scene.start.choice.go]\ndo = "inflict('off_balance')" """,
        """[scene.start]\nenter = "inflict('off_balance')"\n[scene.start.choice.go]""",
    ],
)
def test_the_odds_of_a_check_follow_the_effects_that_come_before_it(keys):
    rolled = 'check = { skill = "stealth", difficulty = 14 }\nsuccess = "won"\nfailure = "lost"\n'
    [plain] = data("odds", write(f"[scene.start]\n{rolled}{ENDS}"))
    entered = f"""[scene.start]\nenter = "inflict('off_balance')"\n{rolled}{ENDS}"""
    [on_entering] = data("odds", write(entered))
    path = write(f'{keys}\ntext = "Go"\n{rolled}{ENDS}')
    [chosen] = data("odds", path)
    in_play = Player(path).option("go")["odds"]
    assert plain["odds"] > chosen["odds"] == on_entering["odds"] == pytest.approx(in_play, abs=1e-3)


def test_a_sweep_shows_what_a_point_of_a_skill_is_worth_in_a_fight():
    found = data(
        "fight",
        TOLL_BRIDGE,
        "warden",
        "warden",
        "--sweep",
        "hero.melee=0,9",
        "--runs",
        150,
        "--jobs",
        1,
    )
    weak, strong = found["variants"].values()
    assert weak["win"]["high"] < strong["win"]["low"]
    assert weak["died"]["mean"] == pytest.approx(1 - weak["win"]["mean"])
    assert found["rounds_95"]["mean"] >= found["rounds"]["mean"] > 1
    assert '"warden"' in run("fight", TOLL_BRIDGE, "wardn").stderr


def test_the_html_report_has_charts_and_the_map_shaded_by_traffic():
    page = run("playtest", TOLL_BRIDGE, "--runs", 50, "--html", "-").stdout
    assert ('class="bar"' in page, "100% of games" in page, "http" in page) == (True, True, False)


@pytest.mark.skipif(os.name == "nt", reason="needs a signal")
def test_ctrl_c_reports_what_there_is():
    command = [*SOLO, "playtest", "low-water", "--runs", "300000", "--jobs", "2", "--json"]
    reset = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    screen, terminal = pty.openpty()  # so that there is a progress bar to wait for
    pipes = {"stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen(command, **pipes, preexec_fn=reset, start_new_session=True) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb" [1-9][0-9]*%", shown):
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        found = json.loads(process.communicate()[0])
    with suppress(OSError):  # which is how a terminal ends
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert (found["interrupted"], sum(found["endings"].values())) == (True, found["runs"])
    assert b"Traceback" not in shown


def test_stats_count_real_play_once_with_luck_notes_and_inert_csv():
    hero = 'name = "=1+1"\neffort = 0'
    player = check('skill = "lore", difficulty = 14', [6, 7, 12, 2, 2, 3], hero=hero)
    player.types("try", "cost:offer", "note @close", "save early", "try", "try", "undo")
    found = data("stats")
    assert found["luck"] == {
        "rolls": 2,
        "passed": 1,
        "expected": 2 * 66 / 144,
        "within_noise": True,
    }
    [tally] = found["adventures"]["test"]["heroes"].values()
    assert (tally["runs"], tally["checks"]["start.try"]["passed"]) == (0, 2)
    assert "rolled 6 7, failure. @close" in run("stats", player.path).stdout
    first, _ = csv.DictReader(run("stats", "test", "--csv", "-").stdout.splitlines())
    assert (first["hero"], first["notes"], first["faces"]) == ("'=1+1", "'@close", "6 7")
    player.path.unlink()
    assert data("stats")["luck"] == found["luck"]


def test_a_bot_reports_a_broken_always_with_a_replay():
    body = 'always = ["pence >= 0"]\n[vars]\npence = 0\n[scene.start.choice]\npay = { text = "Pay", do = "pence -= 1" }\ngo = { text = "Go", goto = "end" }\n[scene.end]\nending = "win"'
    [failure] = json.loads(run("playtest", write(body), "--runs", 20, "--json").output)["failures"]
    assert (failure["kind"], failure["answers"]) == ("always", ["pay"])
