"""Seeded stories: garbled ones must still load and play, and sound ones must keep their meaning."""

import random
import re

import pytest

from tests.authoring.twine.stories import HARLOWE, SAMPLES, SUGARCUBE, Import, saved, twee

SEEDS = range(40)

COMMON = [
    *[
        "[[",
        "]]",
        "[",
        "]",
        "|",
        "->",
        "<-",
        "(",
        ")",
        "{",
        "}",
        "{{",
        "}}",
        '"',
        "'",
        "''",
        "//",
        "*",
        "**",
        "\\",
        "`",
        "```",
        "$a",
        "$b",
        "_t",
        "$a.b",
        "&amp;",
        "&#1;",
        "&#123;",
        "<!--",
        "-->",
    ],
    *[
        "[[A]]",
        "[[go->B]]",
        "[[C<-go]]",
        "[[Start]]",
        "[[x|$a]]",
        "[[Nowhere]]",
        "<b>",
        "</b>",
        "<i>",
        "<div>",
        "</div>",
        "<br>",
        "<script>",
    ],
    *(
        "word",
        "two words",
        " ",
        " ",
        "\n",
        "\n",
        "\n\n",
        "> ",
        "你好",
        "é",
        "\u2028",
        "\x1b",
        "\t",
        '"""',
    ),
    *(
        "<img src='x.png'>",
        '<a data-passage="A">',
        "</a>",
        "\n:: A\n",
        "\n:: B [nobr]\n",
        "\n:: C\n",
    ),
]
VALUES = [
    *[
        "1",
        "0",
        "-3",
        "2.5",
        "66",
        "true",
        "false",
        '"A"',
        '"B"',
        '""',
        '"it\'s"',
        '"{|}"',
        '"[[A]]"',
        '"<b>"',
        "$a",
        "$b",
        "$c",
        "_t",
        "$list",
        "999999999999999",
    ],
]
SIGNS = ["+", "-", "*", "/", "%", "is", ">", "<=", "and", "or"]
OWN = {
    HARLOWE: (
        "(if: E)[", "(if: E)[", "(else-if: E)[", "](else:)[", "]", "]", "(unless: E)[", "(set: V to E)",
        "(set: V to E)", "(set: V to it * E)", "(put: E into V)", "(print: E)", "(goto: E)", "(display: E)",
        "(link: E)[", "(link-repeat: E)[", "(link-goto: E, E)", "(link-undo: E)", "(either: E, E)", "|h>[",
        "|h)[", "(show: ?h)", "(click: ?h)[", "(live: 1s)[", "(set: V to (prompt: E))", "(set: $list to it + (a: E))",
        "(dropdown: bind V, E, E)", "(input: bind V)", "(set: V to (dm: 'b', E))", "(", "(x:", "[==",
        "\n:: H [header]\n", "\n:: F [footer]\n", "\n:: S [startup]\n",
    ),
    SUGARCUBE: (
        "<<if E>>", "<<if E>>", "<<elseif E>>", "<<else>>", "<</if>>", "<</if>>", "<<set V to E>>", "<<set V to E>>",
        "<<set V *= E>>", "<<set V++>>", "<<= E>>", "<<goto E>>", "<<include E>>", "<<link E E>>", "<<link E>>",
        "<</link>>", "<<linkreplace E>>", "<</linkreplace>>", "<<back>>", "<<switch E>>", "<<case E>>", "<</switch>>",
        "[[x|A][V to E]]", "<<run $list.push(E)>>", '<<textbox "V" E>>', '<<checkbox "V" E E>>', "<<silently>>",
        "<<timed 1s>>", "<<for>>", "<<w E>>", '\n:: W [widget]\n<<widget "w">>', "_args[0]", "<</widget>>", "<<", ">>",
        "@@", "/*", "*/", "\n:: StoryInit\n", "\n:: PassageFooter\n", "\n:: StoryCaption\n", "<<set V to {b: E}>>",
    ),
}  # fmt: skip
CALLS = {
    HARLOWE: ("(random: E, E)", "(either: E, E)", "($list contains E)", "(history:)'s last", "visits", "(a: E)", "(not E)"),
    SUGARCUBE: ("random(E, E)", "either(E, E)", "$list.includes(E)", "previous()", "visited(E)", "(E ? E : E)", "passage()"),
}  # fmt: skip


def garbled(chance, story_format):
    def filled(pattern, depth=0):
        pattern = re.sub("V", lambda _: chance.choice(["$a", "$b", "$c", "_t"]), pattern)
        return re.sub("E", lambda _: expression(depth), pattern)

    def expression(depth):
        if depth > 2 or chance.random() < 0.65:
            return chance.choice(VALUES)
        return filled(
            chance.choice([f"E {chance.choice(SIGNS)} E", chance.choice(CALLS[story_format])]),
            depth + 1,
        )

    def run():
        pools = chance.choices([COMMON, OWN[story_format]], k=chance.randint(1, 25))
        return "".join(filled(chance.choice(pool)) for pool in pools)

    return f"{run()}[[A]]\n:: A\n{run()}[[B]]\n:: B\n{run()}[[Start]]\n:: C\n{run()}"


@pytest.mark.parametrize("story_format", [HARLOWE, SUGARCUBE])
def test_garbled_markup_still_loads_and_plays(story_format):
    for seed in SEEDS:
        story = Import(saved(twee(garbled(random.Random(seed), story_format), story_format)))
        assert "\x1b" not in story.toml + story.output + story.wander(seed, steps=25)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_story_with_slips_in_it_still_loads_and_plays(sample):
    for seed in SEEDS[:15]:
        chance, text = random.Random(seed), sample.read_text("utf-8")
        for _ in range(12):
            at, start = (chance.randrange(250, len(text)) for _ in range(2))
            text = (
                text[:at]
                + text[start : start + chance.randrange(8)]
                + text[at + chance.randrange(8) :]
            )
        assert "Traceback" not in Import(saved(text)).wander(seed, steps=25)


class Program:
    """Random logic, written in a story format and run as Twine would run it."""

    def __init__(self, chance, story_format):
        self.chance, self.is_harlowe = chance, story_format == HARLOWE
        self.words = 0

    def block(self, depth=0):
        steps = [self.step(depth) for _ in range(self.chance.randint(1, 6 - depth * 2))]

        def run(state):
            for _, act in steps:
                act(state)

        return " ".join(text for text, _ in steps), run

    def step(self, depth):
        kind = self.chance.choice(
            ["set", "set", "print", "word", "link", *["if"] * 2 * (depth < 2)]
        )
        name, other = self.chance.choices("abc", k=2)
        number = self.chance.randint(-2, 3)
        self.words += 1
        word = f"w{self.words}"
        if kind == "set":
            code = f"${name} to {number} - ${other}"
            text = f"(set: {code})" if self.is_harlowe else f"<<set {code}>>"
            return text, lambda state: state.update({name: number - state[other]})
        if kind == "print":
            return f"is${name}", lambda state: state["text"].append(f"is{state[name]}")
        if kind == "link":
            return f"[[{word}->Start]]", lambda state: (
                state["text"].append(word),
                state["links"].append(word),
            )
        if kind == "word":
            return word, lambda state: state["text"].append(word)
        return self.branches(depth)

    def branches(self, depth):
        text, branches = "", []
        for at in range(self.chance.randint(1, 3)):
            name, limit, sign = (
                self.chance.choice("abc"),
                self.chance.randint(-1, 2),
                self.chance.choice([">", "is"]),
            )
            is_else = at and self.chance.random() < 0.4
            body, run = self.block(depth + 1)
            word, test = (
                ("else", "") if is_else else ("elseif" if at else "if", f" ${name} {sign} {limit}")
            )
            text += (
                f"({word}:{test})[ {body} ]\n" if self.is_harlowe else f"<<{word}{test}>> {body}\n"
            )
            branches.append((is_else, name, sign, limit, run))
            if is_else:
                break

        def act(state):
            for is_else, name, sign, limit, run in branches:
                if is_else or (state[name] > limit if sign == ">" else state[name] == limit):
                    return run(state)
            return None

        return text + "<</if>>" * (not self.is_harlowe), act


@pytest.mark.parametrize("story_format", [HARLOWE, SUGARCUBE])
def test_each_visit_shows_and_offers_what_twine_would(story_format):
    for seed in SEEDS:
        text, run = Program(random.Random(seed), story_format).block()
        zeros = "$a to 0, $b to 0, $c to 0"
        setup = (
            f":: S [startup]\n(set: {zeros})"
            if story_format == HARLOWE
            else f":: StoryInit\n<<set {zeros}>>"
        )
        story = Import(saved(twee(f"Begin {text} [[again->Start]] and end\n{setup}", story_format)))
        reader, state = story.play(), dict.fromkeys("abc", 0)
        for _ in range(4):
            run(state := state | {"text": [], "links": []})
            assert reader.text.partition("Begin")[2].split() == [
                *state["text"],
                "again",
                "and",
                "end",
            ], seed
            assert reader.labels == [*state["links"], "again", "End the story"], seed
            reader.takes("again")
