"""The docs say what is true: their examples load, and nothing that users can write is left out."""

import re

import click
import pytest

from rules import conditions, fight
from rules.fight_terms import FightTerms
from rules.installed import find_ruleset, games
from rules.schema import Code
from rules.sheet import Drive, Item, Profile
from solo.adventure import choices, clocks, functions, lore, model, pictures, scenes, tables, ways
from solo.adventure.choices import Choice
from solo.adventure.keys import keys_of
from solo.cli import main
from solo.loading.sources import find_adventure
from solo.play.commands import COMMANDS, DEBUGGING
from solo.table.verbs import VERBS
from solo.terminal.layout import Layout
from tests.kit import HEADER, ROOT, Player, guide_so_far, problems, write

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("seeds/*.md"))]
TEXT = {page: page.read_text("utf-8") for page in PAGES}
RULESETS = {name: find_ruleset(name) for name in games()}


def missing_from(names, *pages):
    text = "".join(TEXT[ROOT / "docs" / f"{page}.md"] for page in pages)
    in_code = re.findall(r"[\w-]+", " ".join(re.findall(r"`+([^`]+)`+", text)))
    return set(names) - set(in_code)


def adventures_in(page):
    """A block with an [adventure] starts one, and the blocks after it add to it."""
    if page.name == "writing.md":
        return guide_so_far()
    blocks = re.findall(r"```toml\n(.*?)```", TEXT[page], re.DOTALL)
    if blocks and "[adventure]" not in blocks[0]:
        blocks.insert(0, HEADER + '[scene.start]\nending = "win"\n')
    return re.split(r"(?=^\[adventure\])", "\n".join(blocks), flags=re.MULTILINE)[1:]


@pytest.mark.parametrize(
    "example", [pytest.param(text, id=page.name) for page in PAGES for text in adventures_in(page)]
)
def test_each_example_loads(example):
    assert problems(write(example, header="")) == []


def test_the_guides_story_can_be_won_before_it_has_rules():
    *_, story = (text for text in guide_so_far() if 'rules = "none"' in text)
    route = ["scullery", "pie", "grand", "back", "larder", "door", "jar", "hook"]
    assert "It is pork." in Player(write(story, header="")).types(*route).text


@pytest.mark.parametrize(("they", "column"), [("she", 1), ("they", 2)])
def test_the_pronouns_read_as_the_guide_says(they, column):
    rows = re.findall(r"\| `(\{They.*)` \| (.*) \| (.*) \|", TEXT[ROOT / "docs/writing.md"])
    text = " ".join(row[0] for row in rows)
    scene = f"""[scene.start]\nenter = "they = '{they}'"\ntext = "{text}"\nending = "end"\n"""
    story = write(scene + (ROOT / "docs/pronouns.toml").read_text("utf-8"))
    assert rows
    assert " ".join(row[column] for row in rows) in Player(story).text


def test_a_weave_takes_at_most_a_fifth_more_lines_than_in_ink():
    page = TEXT[ROOT / "docs/from-ink.md"]
    ink, ours = (
        len(list(filter(None, block.split("\n"))))
        for block in re.findall(r"```(?:ink|toml)\n(.*?)```", page, re.DOTALL)
    )
    assert ours <= 1.2 * ink
    assert f"{ink} lines of ink and {ours} of Solo" in page


def test_the_readmes_excerpt_is_real_play():
    game = Player(find_adventure("low-water"), rolls=[5, 4]).types("boots", "boots").game
    layout = Layout(styled=True)
    lines = layout.prompt(game.reply)
    lines += layout.passages(game.send("1").passages) + layout.prompt(game.reply)
    shown = iter(re.sub(r"\x1b\[\d*m", "", line) for line in lines)
    excerpt = re.search(r"```text\n(.*?)\n```", TEXT[ROOT / "README.md"], re.DOTALL)[1]
    assert all(line in shown for line in excerpt.split("\n"))


def test_each_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^#)]+)", TEXT[page])]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_the_architecture_page_names_real_files_and_functions():
    text = TEXT[ROOT / "docs/architecture.md"]
    assert [path for path in re.findall(r"`(\w+/.*?)`", text) if not (ROOT / path).exists()] == []
    named = re.findall(r"(\w+)`,? in `(\S+\.py)`", text)
    assert named
    assert [name for name, path in named if name not in (ROOT / path).read_text("utf-8")] == []


def commands(group, context):
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield command
        if isinstance(command, click.Group):
            yield from commands(command, context)


PAGE_OF = {
    **dict.fromkeys(("play", "hero", "journal", "rules"), ("playing",)),
    **dict.fromkeys(("new", "check", "map", "test", "script", "schema"), ("workshop", "json")),
    **dict.fromkeys(("saves", "rename", "delete", "export"), ("saves",)),
    **dict.fromkeys(("odds", "fight", "playtest", "stats"), ("playtesting",)),
    "import": ("saves", "from-twine"),
    "publish": ("publishing",),
    "table": ("table", "playing"),
}


def test_each_command_and_option_has_help_and_is_on_its_page():
    for command in commands(main, click.Context(main)):
        options = [param for param in command.params if isinstance(param, click.Option)]
        assert all(each.help for each in (command, *options)), command.name
        names = [command.name, *(option.opts[0] for option in options)]
        assert missing_from(names, *PAGE_OF[command.name]) == set(), command.name


def test_each_command_at_a_prompt_is_on_its_page():
    own = [name for ruleset in RULESETS.values() for name in ruleset.commands]
    assert missing_from([*COMMANDS, *own], "playing") == set()
    assert missing_from(DEBUGGING, "workshop") == missing_from(VERBS, "table") == set()


def test_each_key_and_function_of_the_format_is_on_its_page():
    declared = [
        choices.Branch,
        choices.WrittenCost,
        choices.WrittenFlashback,
        choices.Question,
        Choice,
    ]
    declared += [scenes.Scene, model.Header, clocks.Clock, ways.Draw, pictures.Picture]
    declared += [lore.Fact, lore.Achievement, lore.Screen]
    declared += [tables.Table, tables.Row, Profile, Item, Drive, FightTerms]
    common = {key for each in declared for key in keys_of(each)}
    common |= {*functions.FUNCTIONS, *lore.FUNCTIONS, *conditions.FUNCTIONS, *fight.FUNCTIONS}
    common |= {"rest", *Code}
    assert missing_from(common, "format") == set()
    for name, ruleset in RULESETS.items():
        own = ruleset.declares
        declared = [own.check, own.hero, own.foe, own.item, own.fight]
        declared += [table for _, table in own.extends.values()]
        names = {*ruleset.functions, *(key for each in declared for key in keys_of(each))}
        assert missing_from(names - common, name) == set(), name


def test_no_writers_command_can_hide_one_of_ours():
    assert set(lore.COMMANDS) == {*COMMANDS, *DEBUGGING}
