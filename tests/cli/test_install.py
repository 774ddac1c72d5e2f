import subprocess
import sys
import zipfile

from tests.kit import ROOT, solo


def test_the_wheel_plays_a_bundled_adventure_from_any_folder(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        assert not [name for name in archive.namelist() if name.startswith("tests")]
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    where = [sys.executable, "-c", "import adventures; print(adventures.__file__)"]
    assert (
        str(tmp_path) in subprocess.run(where, cwd=tmp_path, capture_output=True, text=True).stdout
    )
    done = solo("play", "low-water", lines=["1"], cwd=tmp_path)
    assert (done.returncode, "You chose" in done.stdout) == (0, True)
