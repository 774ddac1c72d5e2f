import re
from html.parser import HTMLParser
from random import Random

import pytest
from markdown_it import MarkdownIt

from rules.events import Voice, Words
from solo.play.journal import as_html, as_markdown
from solo.script.prose import END_SOFT, END_STRONG, SOFT, STRONG, unmarked
from tests.graph.test_map import Tags
from tests.kit import TOLL_BRIDGE, Player, play, run

NAME = "*[bold]{gold}<b>=1+1"


def test_the_journal_reads_as_a_story_with_rolls_costs_flashbacks_and_notes():
    Player(TOLL_BRIDGE, rolls=[5, 6]).types(
        "remember", "rope", "note Kind of her.", "climb", "roll", "cost:pack"
    )
    text = run("journal", TOLL_BRIDGE).stdout
    parts = [
        "# The Toll Bridge",
        "**→ Remember last night**",
        "*Earlier…*",
        "> Note: Kind of her.",
        "- Roll: 5 + 6",
        "- The price: Let your pack fall.",
        "nothing but your clothes",
    ]
    assert [text.index(part) for part in parts] == sorted(text.index(part) for part in parts)
    assert "→ Roll" not in text


def test_a_heros_name_stays_text_in_markdown_and_html(tmp_path):
    player = play(
        f'[hero.h]\nname = "{NAME}"\n[scene.start]\ntext = "*Hail*, {{hero.name}}"\nending = "win"'
    )
    player.path.unlink()
    assert "*Hail*, \\*\\[bold\\]{gold}\\<b\\>=1+1" in run("journal", "test").stdout
    run("journal", "test", "--html", tmp_path / "j.html")
    page = (tmp_path / "j.html").read_text("utf-8")
    assert "<em>Hail</em>, *[bold]{gold}&lt;b&gt;=1+1" in page
    assert "b" not in [tag for tag, _ in Tags(page).found]


def test_an_ending_shows_what_was_paid_and_how_many_endings_have_been_found():
    player = Player(TOLL_BRIDGE, rolls=[5, 6]).types("climb", "roll", "cost:pack")
    assert player.text.endswith(
        "This is what it cost you. You agreed to this: Let your pack fall.\n\n"
        "You have found 1 of 2 endings."
    )
    assert "2 of 2" in player.types("undo", "climb", "roll", "fail").resumed().text


class Page(HTMLParser):
    """The lines that a reader sees, and for each visible character the elements that hold it."""

    def __init__(self, html):
        super().__init__()
        self.open, self.text, self.held = [], "", []
        self.feed(html.rpartition("<body>")[2].partition("</body>")[0])
        self.lines = [line for line in self.text.replace("\u00a0", " ").split("\n") if line.strip()]

    def handle_starttag(self, tag, _):
        self.text += "\n" * (tag in ("p", "li"))
        self.open += [tag] * (tag != "br")

    def handle_endtag(self, tag):
        assert tag == "br" or self.open.pop() == tag

    def handle_data(self, data):
        self.text += data
        self.held += [(char, set(self.open)) for char in data if not char.isspace()]


def rendered(markdown):
    return Page(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("1987. A bad year", ["1987. A bad year"]),
        (">     deep\n> +---+   +---+\n> ===", ["    deep", "+---+   +---+", "==="]),
        ("# One\n\n+ two &amp; <b>\n\n* * *", ["# One", "+ two &amp; <b>", "* * *"]),
        ("\u3000他说*“你好”*了", ["\u3000他说“你好”了"]),
    ],
)
def test_a_journal_shows_the_text_that_was_played(text, lines):
    play(f"[scene.start]\ntext = '''\n{text}'''\nchoice.go.text = 'Go'").types("note *a* _b_ `c`")
    for page in (
        rendered(run("journal", "test").stdout),
        Page(run("journal", "test", "--html").stdout),
    ):
        assert page.lines[2:] == [*lines, "Note: *a* _b_ `c`"]


PIECES = [
    *'aé你*_`#+-=>|~\\&<[]()!."“。$:\u00a0\u3000',
    *["1987.", "1)", "&amp;", "<b>", "---", "===", "```", "[a](b)", "[a]: b", "🙂", "word"],
    *[" ", " ", "    ", "\n", "\n", "\n\n"],
    *[SOFT, END_SOFT, STRONG, END_STRONG] * 3,
]
HOLDERS = {Voice.PROSE: {"p"}, Voice.REFEREE: {"blockquote", "p"}, Voice.ROLL: {"ul", "li"}}


def emphasised(text):
    tags = set()
    for char in text:
        if char in (SOFT, STRONG):
            tags = tags | {"em" if char == SOFT else "strong"}
        elif char in (END_SOFT, END_STRONG):
            tags = tags - {"em" if char == END_SOFT else "strong"}
        elif not char.isspace():
            yield char, tags


@pytest.mark.parametrize("voice", HOLDERS)
def test_any_words_keep_their_text_and_emphasis_in_both_journals(voice):
    random = Random(voice.value)
    for _ in range(400):
        text = "".join(random.choices(PIECES, k=random.randint(1, 14))) + "x"
        story, plain = [Words(voice, text)], unmarked(text).replace("\u00a0", " ")
        markdown, html = rendered(as_markdown("", "", story)), Page(as_html("", "", story))
        for page in markdown, html:
            assert page.lines[1:] == [line for line in plain.split("\n") if line.strip()], text
            held = [
                (char, tags & {"em", "strong"}) for char, tags in page.held[len("Asplayedby") :]
            ]
            assert held == list(emphasised(text)), text
        for _, tags in markdown.held[len("Asplayedby") :]:
            assert tags - {"em", "strong"} == HOLDERS[voice], text


def test_any_title_name_heading_answer_or_notice_stays_text_in_markdown():
    random = Random(1)
    for _ in range(300):
        text = unmarked("".join(random.choices(PIECES, k=6))) + random.choice("x#*\\")
        text = re.sub(r"\s+", " ", text).strip()
        story = [Words(voice, text) for voice in (Voice.HEADING, Voice.ANSWER, Voice.NOTICE)]
        page = rendered(as_markdown(text, text, story))
        assert page.lines == [text, f"As played by {text}", text, f"→ {text}", text]
