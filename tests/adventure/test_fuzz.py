"""Whatever a file holds, the result is an adventure that plays or a clean report of problems."""

import json
import random
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Dice
from solo.authoring.review import review
from solo.playtest.bots.simple import random_bot
from solo.story.errors import StoryError
from solo.story.story import Story
from tests.kit import DATA, ROOT, guide_so_far, write

SCRIPT = [
    *(
        "n",
        "s",
        "b",
        "hero",
        ".",
        "coin",
        "name",
        "0",
        "1",
        "99999999",
        "'a'",
        '"',
        "'",
        "true",
        "(",
        ")",
        ",",
        " ",
        "\n",
    ),
    *(
        "+",
        "-",
        "*",
        "/",
        "%",
        "**",
        "==",
        "<",
        "=",
        "+=",
        " and ",
        " or ",
        " not ",
        " if ",
        " else ",
        "[",
        "]",
        ":",
        "\\",
    ),
    *(
        "min",
        "has",
        "roll",
        "'1d6'",
        "give",
        "'bow'",
        "wound",
        "lambda",
        "f'{n}'",
        "é",
        "1e9",
        "1j",
        "...",
        "@",
        "#",
        ";",
    ),
]
MARKUP = [
    "{",
    "}",
    "{if ",
    "{elif ",
    "{else}",
    "{end}",
    "{cycle ",
    "{random ",
    "|",
    "*",
    "**",
    "> ",
    "\n\n",
    "{n}",
    "{s}",
]
SAMPLES = [
    *(file.read_text("utf-8") for file in sorted(DATA.glob("*.toml"))),
    "\n".join(re.findall(r"```toml\n(.*?)```", (ROOT / "docs/format.md").read_text("utf-8"), re.S)),
    guide_so_far()[-1],
]
VALUES = [
    '""',
    "0",
    "-1",
    "1.5",
    "true",
    "[]",
    "{}",
    "[[]]",
    "[{}]",
    '["x", 1]',
    "1979-05-27",
    '"start"',
    '{ draw = "x" }',
    "9" * 20,
]


def survives(path):
    found = review(path)
    lines = path.read_text("utf-8").count("\n") + 1
    assert found.adventure or found.problems
    assert all(
        1 <= problem.line <= lines for problem in found.problems if problem.file == str(path)
    )
    with suppress(StoryError):
        story, chance = (
            found.adventure and Story.start(found.adventure, Dice(1)),
            random.Random(1).random,
        )
        for _ in range(30 if story else 0):
            if not story.state.ending:
                story.answer(random_bot(story.prompt, story.state, chance))
            assert all(
                isinstance(words.text, str)
                for event in story.take_events()
                for words in event.words()
            )


@settings(max_examples=150)
@given(
    key=st.sampled_from(["if", "do", "say"]),
    pieces=st.lists(st.sampled_from(SCRIPT + MARKUP), max_size=12),
)
def test_any_expression_effect_or_template(key, pieces):
    survives(
        write(
            f'[vars]\nn = 0\ns = "x"\nb = true\n[scene.start.choice.go]\ntext = "Go"\n{key} = {json.dumps("".join(pieces))}'
        )
    )


def mutated(text, rng):
    lines = text.split("\n")
    for _ in range(rng.randint(1, 3)):
        at, how = rng.randrange(len(lines)), rng.randrange(6)
        line, cut = lines[at], rng.randint(0, len(lines[at]))
        words = re.findall(r"\w+", rng.choice(lines)) or ["x"]
        lines[at] = [
            "",
            rng.choice(lines),
            line[:cut] + rng.choice("\"'[]{}=.,\\#“\n") + line[cut:],
            line[:cut] + line[cut + 1 :],
            re.sub(r'= (?:"[^"]*"|\w+|\[.*\]|\{.*\})', f"= {rng.choice(VALUES)}", line, count=1),
            re.sub(r"\w+", lambda word: rng.choice(words) if rng.random() < 0.3 else word[0], line),  # noqa: B023
        ][how]
    return "\n".join(lines)


@settings(max_examples=300)
@given(sample=st.sampled_from(SAMPLES), seed=st.integers(0, 10**9))
def test_any_mangled_adventure(sample, seed):
    survives(write(mutated(sample, random.Random(seed)), header=""))
