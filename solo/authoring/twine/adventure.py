"""A whole story as the files of an adventure, with a list of what was not carried over."""

import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from attrs import evolve, frozen

from solo.adventure.problems import FileProblem
from solo.authoring.twine import prose
from solo.authoring.twine.as_toml import MARK, comment, noted, scene_text, table
from solo.authoring.twine.drafts import Draft
from solo.authoring.twine.endings import offer_endings
from solo.authoring.twine.ids import slug
from solo.authoring.twine.nodes import Include, Lost, every_node, literal_of, source_of
from solo.authoring.twine.passages import Passages
from solo.authoring.twine.pictures import Pictures
from solo.authoring.twine.prose import Shared, Snippets, has_words
from solo.authoring.twine.reading import HARLOWE, SUGARCUBE
from solo.authoring.twine.routes import Routes
from solo.authoring.twine.scenes import Drafter, Setting
from solo.authoring.twine.story import TwineStory
from solo.authoring.twine.variables import Value, Variables
from solo.loading.files import all_or_none, explained, file_name, refuse_if_taken, write_in
from solo.loading.toml.write import key_of
from solo.script.prose import harmless, one_line

MAIN, ASIDE, LIST = "adventure.toml", "left-out.toml", "not-imported.txt"
TAKEN = "Name a new folder with --out."
LINES_IN_A_FILE = 600
LONGEST_EXCERPT = 70  # characters of code, in the list

_WORD = re.compile(r"\w+")
_COMMENT = re.compile(r"^# [^{\n]*$", re.MULTILINE)


@frozen
class Omission:
    passage: str
    why: str
    excerpt: str

    def __str__(self) -> str:
        return f"{self.passage}: {self.excerpt}\n    {self.why[:1].upper()}{self.why[1:]}."


@frozen
class Imported:
    id: str
    files: dict[str, str]
    pictures: dict[str, Path | bytes]
    scenes: int
    omissions: list[Omission]


def imported(story: TwineStory, beside: Path) -> Imported:
    """`beside` is the folder in which its pictures are looked for. Raises FileProblem."""
    if story.format not in (HARLOWE, SUGARCUBE):
        message = f'"{story.title}" is written in {story.format}.'
        raise FileProblem(f"{message} Solo imports stories in {HARLOWE} or {SUGARCUBE}.")
    passages = Passages.of(story)
    if not passages.ordinary:
        raise FileProblem(f'"{story.title}" has no passage to play.')
    variables = Variables(node for nodes in passages.parts.values() for node in every_node(nodes))
    routes, pictures = Routes(passages, variables), Pictures(beside, passages.images)
    setting = Setting(passages, variables, routes, pictures)
    start, snippets = _start_of(story, passages), Snippets(variables)
    sidebar = _sidebar(setting, snippets)
    drafts = _drafts(setting, start)
    offer_endings(drafts, routes.scene(start), passages, routes)
    _set_aside_the_unused(setting)
    drafts += routes.finish(drafts)
    end = routes.end() if any(draft.may_run_out for draft in drafts) else ""
    scenes = [(draft.id, scene_text(draft, snippets, end)) for draft in drafts]
    header = _header(story, passages, drafts[0].id)
    texts = (*(text for _, text in scenes), *snippets.texts.values(), *sidebar.values())
    tables: dict[str, Mapping[str, object]] = {
        "[adventure]": header,
        "[vars]": _named_in(texts, variables.first),
        "[text]": snippets.texts,
        "[command.sidebar]": sidebar,
    }
    opening = "\n".join(_table(name, keys) for name, keys in tables.items() if keys)
    omissions = list(dict.fromkeys(_omissions(drafts, passages)))
    files = _split(opening, scenes) | _records(passages, omissions)
    return Imported(header["id"], files, pictures.files, len(drafts), omissions)


def write_folder(adventure: Imported, folder: Path) -> None:
    refuse_if_taken(folder, TAKEN)
    with all_or_none(folder, [*adventure.files, *adventure.pictures]):
        for name, text in adventure.files.items():
            write_in(folder, name, text)
        for name, picture in adventure.pictures.items():
            _write_picture(folder / name, picture)


def _write_picture(path: Path, picture: Path | bytes) -> None:
    with explained("written", path):
        path.parent.mkdir(exist_ok=True)
        if isinstance(picture, Path):
            shutil.copyfile(picture, path)
        else:
            path.write_bytes(picture)


def _start_of(story: TwineStory, passages: Passages) -> str:
    names = (story.start, "Start", "start", *passages.ordinary)
    return next(name for name in names if name in passages.ordinary)


def _drafts(setting: Setting, start: str) -> list[Draft]:
    """In the story's order, but for the first. A passage that is only included has no scene."""
    routes, passages = setting.routes, setting.passages
    first = routes.scene(start)
    opening = Drafter(setting, routes.ids.new("setup"), "").opening(first)
    nodes = (node for nodes in passages.parts.values() for node in every_node(nodes))
    parts = {literal_of(node.target) for node in nodes if isinstance(node, Include)}
    drafts: dict[str, Draft] = {}
    for name in (start, *sorted(passages.ordinary, key=parts.__contains__)):
        if name not in setting.included:
            routes.scene(name)
        while routes.waiting:
            waiting = routes.waiting.popleft()
            drafts[waiting] = Drafter(setting, routes.scenes[waiting], waiting).scene()
    ordered = [drafts[name] for name in dict.fromkeys([start, *passages.parts]) if name in drafts]
    for draft in ordered:
        draft.heading = _heading(draft, passages)
    outcome = opening.outcome
    if (
        outcome.effects.lines()
        or has_words(outcome.pieces)
        or len(outcome.jumps) > 1
        or opening.offers
    ):
        return [evolve(opening, heading="What the story does before its first passage."), *ordered]
    passages.aside += [(", ".join(passages.roles["startup"]), note) for note in outcome.notes]
    return ordered


def _sidebar(setting: Setting, snippets: Snippets) -> dict[str, str]:
    """SugarCube's caption becomes a command, which can only show text."""
    draft, passages = Drafter(setting, "", "").sidebar(), setting.passages
    notes = [note for outcome in draft.outcomes for note in outcome.notes]
    if not draft.is_ending or draft.outcome.effects.written or draft.image:
        whole = source_of(passages.parts["StoryCaption"])
        notes.append(Lost(whole, "a sidebar becomes a command, which has no links or effects"))
    passages.aside += [("StoryCaption", note) for note in notes]
    pieces = [
        inner
        for piece in draft.outcome.pieces
        if isinstance(piece, Shared)
        for inner in piece.pieces
    ]
    text = "" if draft.outcome.effects.written else prose.text_of(pieces, snippets)
    return {"help": "Shows the story's sidebar", "text": text} if text else {}


def _named_in(texts: Iterable[str], variables: Mapping[str, Value]) -> dict[str, Value]:
    """Some were declared for code that then could not be carried over."""
    words = {word for text in texts for word in _WORD.findall(_COMMENT.sub("", text))}
    return {
        name: first for name, first in variables.items() if words.issuperset(_WORD.findall(name))
    }


def _set_aside_the_unused(setting: Setting) -> None:
    """A widget that nothing calls, or a hidden hook that nothing shows, has no scene to be in."""
    passages = setting.passages
    for key, nodes in passages.parts.items():
        passage, _, part = key.partition("\n")
        if part and key not in setting.included and not part.startswith("?"):
            passages.aside.append((passage or part, Lost(source_of(nodes), "nothing shows this")))


def _heading(draft: Draft, passages: Passages) -> str:
    passage = passages.ordinary.get(draft.passage)
    if passage and passage.tags:
        return f"{passage.name} [{' '.join(passage.tags)}]"
    return "" if draft.id == draft.passage.lower().replace(" ", "_") else draft.passage


def _header(story: TwineStory, passages: Passages, start: str) -> dict[str, str]:
    title = one_line(harmless(story.title))[:1000] or "Story"
    keys = {"title": title, "author": passages.words("author"), "blurb": passages.words("blurb")}
    words = {key: harmless(text)[:1000] for key, text in keys.items() if text}
    return {
        "id": slug(title).replace("_", "-") or "story",
        **words,
        "rules": "none",
        "start": start,
    }


def _table(header: str, keys: Mapping[str, object]) -> str:
    """An empty text is a value here."""
    pairs = (
        table("", {key: value}).lstrip() or f'{key_of(key)} = ""\n' for key, value in keys.items()
    )
    return "".join([f"{header}\n", *pairs])


def _split(opening: str, scenes: list[tuple[str, str]]) -> dict[str, str]:
    """A long story has several files, each named for its first scene."""
    if sum(text.count("\n") + 1 for _, text in scenes) <= LINES_IN_A_FILE:
        return {MAIN: "\n".join([opening, *(text for _, text in scenes)])}
    groups: list[tuple[str, list[str]]] = []
    lines = LINES_IN_A_FILE
    for scene, text in scenes:
        if lines >= LINES_IN_A_FILE:
            groups.append((scene, []))
            lines = 0
        groups[-1][1].append(text)
        lines += text.count("\n") + 1
    digits = max(2, len(str(len(groups))))
    files = {
        f"scenes/{number:0{digits}}-{file_name(scene)}.toml": "\n".join(texts)
        for number, (scene, texts) in enumerate(groups, 1)
    }
    return {MAIN: opening, **files}


def _omissions(drafts: list[Draft], passages: Passages) -> Iterator[Omission]:
    notes = [
        (draft.passage or draft.id, note)
        for draft in drafts
        for outcome in draft.outcomes
        for note in outcome.notes
    ]
    for passage, note in (*notes, *passages.aside):
        if note.why:
            code = one_line(harmless(note.source.strip()[: LONGEST_EXCERPT * 10]))
            excerpt = code if len(code) <= LONGEST_EXCERPT else f"{code[: LONGEST_EXCERPT - 1]}…"
            yield Omission(one_line(harmless(passage)), harmless(note.why), excerpt)


def _records(passages: Passages, omissions: list[Omission]) -> dict[str, str]:
    files = {}
    if passages.aside:
        files[ASIDE] = "\n".join(
            comment(f":: {name}") + noted(note) for name, note in passages.aside
        )
    if omissions:
        lead = f"Each of these is kept whole in a comment. Search the .toml files for {MARK}."
        files[LIST] = "\n\n".join([lead, *map(str, omissions)]) + "\n"
    return files
