import subprocess
import sys

import pytest

from tests.kit import TOLL_BRIDGE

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
