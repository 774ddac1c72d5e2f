"""What can be checked only once every scene is read: includes, places, snippets and pictures."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import count, islice
from pathlib import Path

from rules.names import fold
from rules.schema import Code, Flaw
from solo.adventure.choices import Choice, Trial
from solo.adventure.model import Adventure
from solo.adventure.problems import FileProblem
from solo.adventure.reach import gathered
from solo.adventure.rounds import Round
from solo.adventure.scenes import Scene, included, shared_menus
from solo.loading.files import file_inside
from solo.loading.merge import Entries
from solo.loading.reader import Reader
from solo.script.text import Text

DEEPEST_SNIPPET = 10  # each may have tags 50 deep, and Python's stack must hold them all
MOST_SNIPPETS = 10_000
MOST_GUESSES = 100  # at the picture that was meant, since each looks through a whole folder
MOST_CLASHES = 50  # scenes reported: one slip in a menu is a slip in all that include it


def check_includes(scenes: Mapping[str, Scene], reader: Reader) -> None:
    for name in islice(_with_a_clash(scenes), MOST_CLASHES):
        choices: dict[str, Choice] = {}
        for choice in (each for own in included(scenes, [name]) for each in own.choice.values()):
            if (first := choices.setdefault(fold(choice.id), choice)) is not choice:
                message = f'The scene "{name}" would have two choices called "{choice.id}".'
                reader.note(Code.DUPLICATE, message, choice.origin, first.origin)


def check_places(scenes: Mapping[str, Scene], rounds: Sequence[Round], reader: Reader) -> None:
    """A dot in an id, or an id that is a key, could make two places share their count and dice."""
    if not rounds and not any("." in name for name in scenes):
        return
    sets = [*filter(None, scenes.values()), *(each.route for each in rounds)]
    trials = [*filter(None, scenes.values()), *(c for own in sets for c in own.choice.values())]
    for things in (trials, rounds):
        places: dict[str, Trial | Round] = {}
        for each in things:
            if (first := places.setdefault(each.place, each)) is not each:
                message = f'Two scenes or choices are both known as "{each.place}". Rename one.'
                reader.note(Code.DUPLICATE, message, each.origin, first.origin)


def check_snippets(snippets: Mapping[str, Text | None], where: Entries, reader: Reader) -> None:
    """None may use itself, or others so deeply or so often that showing it would hang."""
    uses = {name: text.snippets if text else () for name, text in snippets.items()}
    for name, entry in where.items():
        if not name.isidentifier():
            message = "A snippet's name is letters, digits and _, and does not start with a digit."
            reader.note(Code.SYNTAX, message, entry.path)
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        message = f"These snippets go round in a circle: {', which uses '.join(circle[:9])}."
        reader.note(Code.SYNTAX, message, where[circle[0]].path)
        return
    depth, size = dict[str, int](), dict[str, int]()
    for name in order:
        depth[name] = 1 + max([depth[each] for each in uses[name]], default=0)
        size[name] = 1 + sum([size[each] for each in uses[name]])
        if depth[name] > DEEPEST_SNIPPET or size[name] > MOST_SNIPPETS:
            limits = f"{DEEPEST_SNIPPET} deep, or {MOST_SNIPPETS:,} in all"
            message = f"This snippet holds others more than {limits}, which is the limit."
            reader.note(Code.TOO_LARGE, message, where[name].path)
            return


def missing_pictures(adventure: Adventure, folder: Path) -> Iterator[Flaw]:
    pictures, missing = adventure.pictures(), dict[str, str]()
    for file in dict.fromkeys(picture.file for picture in pictures):
        try:
            file_inside(folder, file, guess=len(missing) < MOST_GUESSES)
        except FileProblem as error:
            missing[file] = str(error)
    for picture in pictures:
        if picture.file in missing:
            yield Flaw(Code.UNKNOWN_NAME, missing[picture.file], (*picture.origin, "file"))


def _with_a_clash(scenes: Mapping[str, Scene]) -> Iterator[str]:
    """The scenes that would offer more choices than ids. Only an id in use twice is counted."""
    includes = {name: scene.include for name, scene in scenes.items() if scene and scene.include}
    menus = {name for name in shared_menus(scenes) if scenes[name]}
    ids = {name: list(map(fold, scenes[name].choice)) for name in includes.keys() | menus}
    uses = Counter(each for own in ids.values() for each in own)
    at_risk = {each for name in menus for each in ids[name] if uses[each] > 1}
    numbers, serial = dict(zip(at_risk, count())), count()
    held = {name: at_risk.intersection(own) for name, own in ids.items()}
    all_ids = gathered(includes, {n: sum(1 << numbers[each] for each in held[n]) for n in held})
    choices = gathered(includes, {n: sum(1 << next(serial) for _ in held[n]) for n in held})
    return (name for name in includes if choices[name].bit_count() > all_ids[name].bit_count())
