import os
import subprocess
import sys

import pytest

from tests.kit import TOLL_BRIDGE, solo

SLOW = {"icepool", "jinja2", "markdown_it", "prompt_toolkit", "rapidfuzz", "toml_rs", "wcwidth"}
PROGRAM = """
import sys
from solo.cli import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize(
    ("command", "unused"),
    [
        (["check"], {"sqlite_utils", "solo.story.story", "solo.playtest"}),
        (["play", "--json"], {"solo.authoring.review", "solo.playtest"}),
    ],
)
def test_a_command_does_not_wait_for_what_it_does_not_use(command, unused):
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, *command, str(TOLL_BRIDGE)],
        input="",
        capture_output=True,
        text=True,
    )
    imported = set(done.stderr.split())
    assert "solo.loading.load" in imported
    assert imported & (SLOW | unused) == set()


@pytest.mark.parametrize("module", ["click", "sqlite_utils"])
def test_ctrl_c_while_an_import_makes_a_class_leaves_no_traceback(tmp_path, module):
    pressed = "class Key:\n def __set_name__(*_): raise KeyboardInterrupt\nclass Any:\n key = Key()"
    (tmp_path / f"{module}.py").write_text(pressed)
    done = solo("saves", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, done.stderr.strip()) in ((130, ""), (1, "Aborted!"))
