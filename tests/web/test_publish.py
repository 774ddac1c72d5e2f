"""`solo publish` and its runtime, with no browser and no network."""

import gzip
import re
from base64 import b64decode
from contextlib import nullcontext
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

import solo
from solo.web import runtime
from solo.web.engine import ROOT
from solo.web.needed import needed
from tests import kit

FILES = {"pyodide.mjs": b"export {}", runtime.STANDARD_LIBRARY: runtime.zipped({"os.py": b""})}
PACKED = gzip.compress(FILES["pyodide.mjs"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A small stand-in for Pyodide, on a machine with no npm and no Node."""
    pinned = {name: (len(data), sha256(data).hexdigest()) for name, data in FILES.items()}
    monkeypatch.setattr(runtime, "PINNED", pinned)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("SOLO_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "runtime").mkdir()
    for name, data in FILES.items():
        (folder / name).write_bytes(data)
    return folder


class Host(SimpleHTTPRequestHandler):
    """Like Pyodide's own, it may send a file compressed."""

    def end_headers(self):
        file = Path(self.translate_path(self.path))
        if file.is_file() and file.read_bytes().startswith(b"\x1f\x8b"):
            self.send_header("Content-Encoding", "gzip")
        super().end_headers()


@pytest.fixture
def fetch(folder):
    handler = partial(Host, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        yield partial(runtime.cached, lambda _: nullcontext(lambda _: None), address)
        server.shutdown()


def test_the_runtime_is_downloaded_once_and_again_if_the_cache_is_damaged(fetch, folder):
    (folder / "pyodide.mjs").write_bytes(PACKED)
    assert fetch() == FILES
    next(runtime.cache_folder().rglob("pyodide.mjs")).write_text("damaged")
    assert fetch() == FILES
    (folder / "pyodide.mjs").unlink()
    assert fetch() == FILES


@pytest.mark.parametrize(
    "sent",
    [b"export{ }", b"exp", b"export {}" * 100_000, None, PACKED[:-9], PACKED[:10] + b"\xff" * 9],
    ids=["altered", "short", "long", "missing", "short gzip", "altered gzip"],
)
def test_a_bad_download_is_explained_and_not_kept(fetch, folder, sent):
    file = folder / "pyodide.mjs"
    file.write_bytes(sent) if sent else file.unlink()
    with pytest.raises(solo.FileProblem, match=r"(checksum is wrong|not be downloaded).*--runtime"):
        fetch()
    assert not runtime.cache_folder().exists()


def test_a_runtime_folder_must_hold_the_pinned_files(folder):
    (folder / "pyodide.mjs").write_text("other")
    with pytest.raises(solo.FileProblem, match="is altered"):
        runtime.from_folder(folder)


def test_the_pin_is_the_version_that_the_browser_tests_install():
    assert f'"pyodide": "{runtime.VERSION}"' in (ROOT / "package.json").read_text()


def test_a_page_has_the_story_and_notices_but_nothing_private(folder, tmp_path):
    texts = (r'"Plover \"#1\"."', r"'Plover #2.'", '"""Plover "\n#3.""""', "'''It's\n#4.'''")
    choices = "".join(
        f"[scene.start.choice.c{at}] # Mum's idea\ntext = 'Way {at}'\ngoto = 'end'\n"
        f"say = {text} # Mum's \"best\n"
        for at, text in enumerate(texts)
    )
    story = kit.write(f'[scene.start]\ntext = "Go."\n{choices}[scene.end]\nending = "win"')
    (story.parent / "walkthroughs").mkdir()
    (story.parent / "walkthroughs/secret.toml").write_text("# A spoiler")
    out = tmp_path / "out.html"
    result = kit.run("publish", str(story), "--out", str(out), "--runtime", str(folder))
    assert result.exit_code == 0, result.output
    page = out.read_text("utf-8")
    packed = gzip.decompress(b64decode(re.search('id="payload">([^<]*)', page)[1]))
    everything = page + packed.decode(errors="ignore")
    assert [each for each in texts if each not in everything] == []
    terms = ("Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION LICENSE", "Seward")
    assert [each for each in ("Hynek Schlawack", *terms) if each not in page] == []
    private = ("Mum's", "A spoiler", "secret.toml", str(story.parent), f"{ROOT}/solo")
    assert [each for each in private if each in everything] == []


@pytest.mark.parametrize(
    ("choice", "code"),
    [('goto = "nowhere"', "unknown-name"), ('goto = "end", do = "n = 1 / n"', "fails")],
)
def test_an_error_of_either_check_stops_publishing(folder, tmp_path, choice, code):
    scenes = f'[scene.start]\nchoice.on = {{ text = "On", {choice} }}\n[scene.end]\nending = "win"'
    story, out = kit.write(f"[vars]\nn = 0\n{scenes}"), tmp_path / "out.html"
    result = kit.run("publish", str(story), "--out", str(out), "--runtime", str(folder))
    assert (result.exit_code, out.exists()) == (1, False)
    assert f"error[{code}]" in result.output


@pytest.mark.parametrize(
    "source",
    [
        "import os, mail.post as post",
        "def later():\r\n    from mail import (  # (a remark)\r\n        other,\r\n        post)",
        "try: from mail.post import send",
        "from mail import other, \\\n    post",
    ],
)
def test_a_page_keeps_of_the_library_whatever_can_be_imported(source):
    kept = {
        "site-packages/game.py": source.encode(),
        "mail/__init__.py": b"",
        "mail/post/__init__.py": b"from . import stamp\nif testing:\n    import doctest",
        "mail/post/stamp.py": b"type Ink[T] = T\nfrom ..glue import *",
        "mail/glue.py": b"",
    }
    assert needed(kept | {"mail/unused.py": b"", "doctest.py": b"", "stamp.py": b""}) == kept


def test_an_exported_game_is_taken_in_and_the_game_left_is_kept(tmp_path):
    adventure, file = solo.load("low-water"), tmp_path / "save.json"
    with solo.Session(adventure) as game, solo.Session(adventure) as other:
        game.send("1")
        file.write_text(game.export_save())
        assert other.import_save(file).options == game.reply.options
        assert {save.name for save in other.glance().saves} == {"main", "main-1", "imported"}
