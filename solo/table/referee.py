"""The referee pushes back: it proposes what comes of a setback, out of the campaign's own nouns."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import tomli

from rules import inventory, people
from rules.events import Voice, Words
from rules.names import capitalised, sentence
from rules.prompts import CHOICE, Option, Procedure, Prompt, Refused, ask
from rules.spelling import comparable, words_in
from solo.adventure import clocks
from solo.story.events import Said
from solo.story.notebook import CLOCK, FOE, ITEM, KINDS, PERSON, THREAD, Proposal
from solo.story.state import State
from solo.table import threads, unrest
from solo.table.deeds import AS_STORY, Mentioned, Noted
from solo.table.finding import bring_up, stems
from solo.table.grammar import definite, quoted
from solo.table.ideas import deal
from solo.table.nouns import FEELINGS

T = TypeVar("T")

ACCEPT, REWRITE, WAVE = ANSWERS = ("accept", "rewrite", "wave")
MISS, TWIST, FULL, FALL = "miss", "twist", "clock", "fall"
ALTERED, INTERRUPTED = "altered", "interrupted"
NOTHING, COMPANION = "nothing", "companion"  # lists in referee.toml that are no kind of entry
AT_HAND = 5  # of each kind, those that came up last
LONG_AGO = 5  # one time in this many, it may be anyone

_LEADS = {
    MISS: "The referee proposes",
    TWIST: "A twist",
    FULL: "The referee proposes",
    FALL: "Now that you are beaten",
    ALTERED: "The scene is not as you expected",
    INTERRUPTED: "The scene is interrupted",
}
_SAID = {
    **dict.fromkeys((ACCEPT, "yes", "y", "yeah", "yep", "ok", "okay", "sure", "agreed"), ACCEPT),
    **dict.fromkeys((WAVE, "no", "n", "nope", "nah", "skip", "reject", "decline", "ignore"), WAVE),
    REWRITE: REWRITE,
}
_FILLERS = {"it", "that", "away", "please", "thanks"}
# The list in referee.toml that each cause draws on.
_MOVES = {MISS: "setback", FULL: "blow", FALL: "blow"}


class Subject(NamedTuple):
    kind: str
    id: str
    name: str


def propose(state: State, cause: str, concerned: Sequence[Subject] = (), clock: str = "") -> None:
    """Two times in three it is about someone or something `concerned`, if there is any.

    What comes of a full `clock` is always about whoever is in its name, and of a FALL about
    whoever won.
    """
    if not state.notebook.unrest:
        return
    moves = _moves()[_MOVES.get(cause, cause)]
    if named := _named_in(state, clock):
        subject = _one_of(state, named)
    elif concerned and (cause == FALL or _one_of(state, range(3)) > 0):
        subject = _one_of(state, concerned)
    else:
        by_kind = [found for kind in moves if (found := _subjects(state, kind))]
        subject = _one_of(state, _one_of(state, by_kind or [[Subject(NOTHING, "", "")]]))
    role = _role(state, subject)
    move = deal(state, f"{_MOVES.get(cause, cause)} {role}", moves[role])
    text, _, does = move.partition(" => ")
    if subject.kind in (THREAD, CLOCK):  # its name may be any part of speech, or a sentence
        text = f"As for {quoted(subject.name)}, {text}"
    name = definite(subject.name) if subject.kind == ITEM else subject.name
    text = capitalised(text.replace("{it}", name))
    pass_over(state)
    state.notebook.proposal = Proposal(cause, text, does, subject.kind, subject.id)
    state.events.append(Noted("proposed", ""))


def answer_in(line: str, proposal: Proposal | None) -> tuple[str, str] | None:
    """Which of the ANSWERS a line is, and any words of the player's. Refused if it half is."""
    if proposal and re.match(r"(?i)instead\b\W+\w", line):
        return REWRITE, line
    first, *rest = words_in(comparable(line)) or [""]
    if first not in _SAID or not line[0].isalpha():
        return None
    answer, is_bare = _SAID[first], _FILLERS.issuperset(rest)
    own = "" if is_bare else line[len(first) :].lstrip(" ,:;.-–—")
    goes_on = answer == ACCEPT and rest[:1] in (["and"], ["but"])
    if proposal and (is_bare or goes_on or line.startswith(REWRITE)):
        return answer, own
    if line[0].isupper() or not (is_bare or proposal or first == REWRITE):
        return None
    if proposal:
        raise Refused(
            f'Type {answer} by itself. To add to it, begin with "yes, and". To put your own words '
            f'in its place, begin with "rewrite". {AS_STORY}'
        )
    raise Refused(f"The referee has proposed nothing to answer. {AS_STORY}")


def pass_over(state: State) -> None:
    """The player has played on, or the referee has thought of something else."""
    if proposal := state.notebook.proposal:
        state.notebook.proposal = None
        state.events.append(Mentioned([Words(Voice.NOTICE, f"Dropped: {proposal.text}")]))


def has_material(state: State) -> bool:
    return bool(state.notebook.unrest) and any(state.notebook.pages[kind] for kind in KINDS)


def new_scene(state: State) -> None:
    """Unrest follows how the last scene went, and then this one is tested against it."""
    notebook = state.notebook
    unrest.stir(state, (notebook.fortune < 0) - (notebook.fortune > 0))
    notebook.fortune = 0
    state.add_one("scenes")
    if state.count("scenes") > 1 and _one_of(state, range(unrest.OUT_OF)) < notebook.unrest:
        propose(state, _one_of(state, (ALTERED, INTERRUPTED)))


def prompt_for(
    state: State, proposal: Proposal, read: Callable[[str], str], is_known: bool
) -> Prompt:
    """One that has been shown already takes less room."""
    note, _ = _effect(state, proposal)
    options = [
        Option(ACCEPT, "Accept it", note=note, brief=is_known),
        Option(REWRITE, "Rewrite it", brief=is_known),
        Option(WAVE, "Wave it away", brief=is_known),
    ]
    lead = "Still proposed" if is_known else _LEADS[proposal.cause]
    return Prompt(CHOICE, options, question=f"{lead}: {proposal.text}", read=read)


def settle(state: State, proposal: Proposal, answer: str, own: str) -> Procedure[None]:
    state.notebook.proposal = None
    if answer == WAVE:
        state.events.append(Noted("waved", f"Waved away: {proposal.text}", voice=Voice.NOTICE))
        return
    if answer == REWRITE and not own:
        own = yield ask("What happens instead?")
    lines = [proposal.text] * (answer == ACCEPT) + [own] * bool(own)
    state.events += [Said(sentence(line)) for line in lines]
    state.events.append(Noted("accepted" if answer == ACCEPT else "rewritten", ""))
    bring_up(state, own)
    if answer == REWRITE:
        return
    if entry := state.notebook.pages.get(proposal.kind, {}).get(proposal.id):
        state.notebook.put(entry)
    _effect(state, proposal)[1]()


def _effect(state: State, proposal: Proposal) -> tuple[str, Callable[[], object]]:
    """What accepting it would do, in words and as a deed. An edit may have removed its subject."""
    key, does = proposal.id, proposal.does
    thread = state.notebook.pages[THREAD].get(key)
    if does == "sour" and key in state.known.characters and state.rulebook.people.most:
        note = f"{capitalised(state.profile(key).name)} thinks less of you"
        return note, lambda: people.relate(state, key, -1)
    if does == "lose" and inventory.has(state, key):
        return f"You lose {inventory.item_name(state, key)}", lambda: inventory.take(state, key)
    if does == "tick" and key in state.clocks:
        note = f"{quoted(state.clocks[key].name)} ticks"
        return note, lambda: clocks.tick(state, key)
    if does == "slip" and thread and thread.progress:
        return "It loses a step", lambda: threads.advance(state, thread, -1)
    if does == "stir" and state.notebook.unrest < unrest.MOST:
        return "Unrest rises", lambda: unrest.stir(state, 1)
    return "", lambda: None


def _role(state: State, subject: Subject) -> str:
    """A companion cannot arrive or send word, and an enemy does not act like a let-down friend."""
    if subject.kind != PERSON:
        return subject.kind
    if people.along(state, subject.id):
        return COMPANION
    return FOE if state.hero.relationships.get(subject.id, 0) <= FEELINGS["hostile"] else PERSON


def _subjects(state: State, kind: str) -> list[Subject]:
    if kind == CLOCK:
        running = [key for key in state.clocks if key not in state.rung]
        return [Subject(kind, key, state.clocks[key].name) for key in running]
    if kind not in (PERSON, FOE, ITEM, THREAD):
        return []
    entries = (
        each
        for each in state.notebook.latest(kind)
        if (each.id in state.hero.items if kind == ITEM else not each.fate)
    )
    most = AT_HAND if _one_of(state, range(LONG_AGO)) else None
    return [Subject(kind, each.id, each.name) for each in islice(entries, most)]


def _named_in(state: State, clock: str) -> list[Subject]:
    """By any word of a proper name, or by the last of another."""
    words = set(stems(clock))
    return [
        Subject(kind, each.id, each.name)
        for kind in ((PERSON, FOE) if clock else ())
        for each in state.notebook.latest(kind)
        if not each.fate and words.intersection(stems(each.name)[-1 if kind == FOE else 0 :])
    ]


def _one_of(state: State, things: Sequence[T]) -> T:
    state.add_one("referee")
    return things[state.dice.pick(f"referee:{state.count('referee')}", len(things))]


@cache
def _moves() -> dict[str, dict[str, list[str]]]:
    return tomli.loads(Path(__file__).with_name("referee.toml").read_text(encoding="utf-8"))
