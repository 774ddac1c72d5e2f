"""`solo new`: a small adventure to start from, with a walkthrough and a schema for editors."""

import json
import re
from pathlib import Path

from rules.dice import Dice
from rules.installed import rulebooks
from rules.names import fold, title
from solo.authoring.schema import schema_for
from solo.loading.load import NO_EXTRAS, load_ruleset, load_sources
from solo.loading.sources import Source
from solo.loading.toml import write
from solo.story.recording import Recording
from solo.story.story import Story

SCHEMA_FILE = "_schema.json"
# Tombi would otherwise warn at every scene once a cost or an item stood between two of them.
_FOR_EDITORS = f"""\
#:schema ./{SCHEMA_FILE}
# tombi: lint.rules.tables-out-of-order.disabled = true
"""


def starter_files(name: str, ruleset: str) -> dict[str, str]:
    """Each file's text, by its path in the new folder."""
    blank = load_ruleset(ruleset)
    rules = blank.header.rules
    adventure_id = re.sub(r"[\W_]+", "-", fold(name)).strip("-") or "adventure"
    heading = title(adventure_id.replace("-", " "))
    keys = {"id": adventure_id, "title": heading, "rules": rules, "start": "door"}
    common = Path(__file__).with_name("starter.toml").read_text(encoding="utf-8")
    own = rulebooks()[rules].with_name("starter.toml").read_text(encoding="utf-8")
    intro, scenes = common.split("\n\n", 1)
    header = write.table("[adventure]", keys)
    text = "\n".join([_FOR_EDITORS, intro, "", header, scenes, own])
    return {
        "adventure.toml": text,
        "walkthroughs/first.toml": _walkthrough(text),
        SCHEMA_FILE: json.dumps(schema_for({rules: blank})) + "\n",
    }


def _walkthrough(text: str) -> str:
    story = Story.start(load_sources([Source("adventure.toml", text)], [], NO_EXTRAS), Dice(1))
    recording = Recording({"seed": 1})
    while options := [option.id for option in story.prompt.options if not option.locked]:
        recording.answer(story, story.prompt.advice or options[0])
    return (
        "# `solo test` plays this. Delete it once you have replaced the starter's story.\n"
        "# In play, `record NAME` writes another.\n" + recording.text()
    )
