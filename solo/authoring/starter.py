"""`solo new`: a small adventure to start from, with a walkthrough and a schema for editors."""

import json
import re
from pathlib import Path

from rules.dice import Dice
from rules.installed import folder_of_ruleset
from rules.names import fold, title
from solo.adventure.model import Source
from solo.authoring.schema import schema_for
from solo.loading.load import load_ruleset, load_sources
from solo.loading.toml import write
from solo.story.recording import Recording
from solo.story.story import Story

SCHEMA_FILE = "_schema.json"
# Tombi would otherwise warn at every scene once a cost or an item stood between two of them.
_FOR_EDITORS = f"""\
#:schema ./{SCHEMA_FILE}
# tombi: lint.rules.tables-out-of-order.disabled = true
"""
_WITH_NO_CHECK = """\
[scene.stairs]
title = "The Stairs"
text = "Six steps are missing, a long way up."
choice.jump = { text = "Jump the gap", goto = "lamp" }
choice.back = { text = "Think better of it", goto = "outside" }
"""


def starter_files(name: str, ruleset: str) -> dict[str, str]:
    """Each file's text, by its path in the new folder."""
    blank = load_ruleset(ruleset)
    rules = blank.header.rules
    adventure_id = re.sub(r"[\W_]+", "-", fold(name)).strip("-") or "adventure"
    heading = title(adventure_id.replace("-", " "))
    keys = {"id": adventure_id, "title": heading, "rules": rules, "start": "door"}
    common = Path(__file__).with_name("starter.toml").read_text(encoding="utf-8")
    own_file = folder_of_ruleset(rules) / "starter.toml"
    if own_file.exists():
        own = own_file.read_text(encoding="utf-8")
        if "[scene.door]" in own:  # a whole story, and not just the stairs
            common = common[: common.index("\n\n") + 2]
    else:  # with no check there is no cost
        own, common = _WITH_NO_CHECK, re.sub(r"\{if paid.*\n", "", common)
    intro, scenes = common.split("\n\n", 1)
    header = write.table("[adventure]", keys)
    text = "\n".join(filter(None, [_FOR_EDITORS, f"{intro}\n", header, scenes, own]))
    return {
        "adventure.toml": text,
        "walkthroughs/first.toml": _walkthrough(text),
        SCHEMA_FILE: json.dumps(schema_for({rules: blank})) + "\n",
    }


def _walkthrough(text: str) -> str:
    story = Story.start(load_sources([Source("adventure.toml", text)]), Dice(1))
    recording = Recording({"seed": 1})
    while options := [option.id for option in story.prompt.options if not option.locked]:
        recording.answer(story, story.prompt.advice or options[0])
    return (
        "# `solo test` plays this. Delete it once you have replaced the starter's story.\n"
        "# In play, `record NAME` writes another.\n" + recording.text()
    )
