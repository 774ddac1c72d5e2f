import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.kit import ROOT, solo


def test_the_wheel_made_from_the_sdist_plays_a_bundled_adventure_from_any_folder(
    tmp_path, monkeypatch
):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        assert not [name for name in archive.namelist() if name.startswith("tests")]
        assert "adventures/number-please/art/cover.svg" in archive.namelist()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    where = [sys.executable, "-c", "import adventures; print(adventures.__file__)"]
    assert (
        str(tmp_path) in subprocess.run(where, cwd=tmp_path, capture_output=True, text=True).stdout
    )
    done = solo("play", "low-water", lines=["1"], cwd=tmp_path)
    assert (done.returncode, "You chose" in done.stdout) == (0, True)


# As Debian's Python does, this leaves half a .venv when it lacks python3-venv.
PYTHON = """#!/bin/sh
[ "$1" = -c ] && exec test "$BROKEN" != python
mkdir -p .venv/bin && touch .venv/pyvenv.cfg
[ "$BROKEN" != venv ] && cp pip .venv/bin
"""
PIP = """#!/bin/sh
[ "$BROKEN" != pip ] && echo 'echo "$@"' > .venv/bin/solo && chmod +x .venv/bin/solo
"""


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(
    ("broken", "advice"), [("python", "3.11"), ("venv", "python3-venv"), ("pip", "network")]
)
def test_make_play_says_what_is_missing_and_works_once_it_is_there(tmp_path, broken, advice):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    for name, script in (("python", PYTHON), ("pip", PIP)):
        (tmp_path / name).write_text(script, encoding="utf-8")
        (tmp_path / name).chmod(0o755)

    def make(broken):
        command, env = ["make", "play", "PYTHON=./python"], os.environ | {"BROKEN": broken}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    first = make(broken)
    assert (first.returncode, advice in first.stderr) == (2, True)
    assert "play low-water" in make("").stdout
