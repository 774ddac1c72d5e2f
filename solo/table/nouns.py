"""The player's own people, foes and items: bringing them in, and changing them."""

import re
from collections.abc import Collection
from functools import partial

from rules import inventory, people
from rules.names import capitalised, fold, listed, sentence
from rules.prompts import Option, Procedure, Prompt, Refused
from rules.schema import Ref, ref
from rules.spelling import ARTICLES, called, comparable, first_word, words_in
from solo.adventure.lookup import shown_names
from solo.script.plurals import one_of, without_article
from solo.script.scope import suggestion
from solo.story.notebook import FOE, ITEM, PERSON, USUAL_RANK, Entry, table_rules
from solo.story.state import State
from solo.table.deeds import Deed, Noted, advise, at_colon
from solo.table.finding import (
    MOST_LISTED,
    bare_words,
    best_known,
    id_for,
    is_owner,
    stems,
)
from solo.table.grammar import quoted, with_article

LONGEST_NAME = 80  # characters
FEELINGS = {"friendly": 2, "neutral": 0, "hostile": -2}
FATES = {"dead": "dead", "gone": "gone", "alive": ""}
WEIGHTS = {"trifling": 0, "useful": 1, "valuable": 2, "precious": 3}
INSTEAD = "instead"  # a trait: the text takes the place of what was known
ANOTHER = "another "  # before a name that is like a known one
_EXAMPLES = {
    PERSON: "person Hobb: keeps the harbour",
    FOE: "foe wrecker, tough",
    ITEM: "item a harbour ledger: one page is cut out",
}


def ranks(state: State) -> list[str]:
    return list(table_rules(state.adventure.header.rules)["rank"])


def newcomer(state: State, kind: str, name: str) -> Entry:
    """One who has the name of a foe in the rulebook is like that foe."""
    check_name(kind, name)
    if kind == FOE and (name.islower() or first_word(name)[0] in ARTICLES):
        name = f"the {without_article(name)}"
    written = called(name, shown_names(state.adventure, ref(FOE, PERSON)))
    return Entry(kind, _new_id(state, name, PERSON, FOE), name, like=written or USUAL_RANK)


def character(kind: str, state: State, line: str) -> Deed:
    name, traits, like, text = _parts(kind, line, [*ranks(state), *FEELINGS, *FATES, INSTEAD])
    if several := re.fullmatch(r"(.+) [x×] ?(\d+)", name):
        name = one_of(several[1])
    like = _model(state, ref(FOE, PERSON), like) if like else ""
    like = like or next((trait for trait in traits if trait in ranks(state)), "")
    fates = [FATES[trait] for trait in traits if trait in FATES]
    is_sure = state.notebook.reads_loosely and (kind == PERSON or bool(fates))

    def bring_in() -> Procedure[None]:
        was = yield from _which(state, name, PERSON, FOE, is_sure=is_sure)
        start = was or newcomer(state, kind, name.removeprefix(ANOTHER))
        entry = start._replace(
            kind=kind,
            text=_added(start.text, text, traits),
            like=like or start.like,
            fate=[start.fate, *fates][-1],
        )
        if was and was.kind != kind:
            state.notebook.put(was._replace(gone=True))
            state.open_notebook()
        feelings = [trait for trait in traits if trait in FEELINGS]
        for feeling in feelings:
            most = state.rulebook.people.most
            state.hero.relationships[entry.id] = max(-most, min(FEELINGS[feeling], most))
        enter(state, entry, was, "".join(feelings[-1:]))
        if entry.fate or kind == FOE:
            people.part(state, entry.id)
        if was and not fates and id_for(name) != id_for(entry.name) and is_sure:
            advise(state, f"If you meant someone new, undo and type: {kind} {ANOTHER}{name}")
        if several:
            advise(state, f"Give their number when they fight: fight {several[2]} {several[1]}")

    return bring_in


def item(state: State, line: str) -> Deed:
    name, traits, like, text = _parts(ITEM, line, [*WEIGHTS, INSTEAD])
    written = called(name, shown_names(state.adventure, ref(ITEM)))
    if written and not (own_called(state, name, ITEM) or traits or like or text):
        return partial(inventory.give, state, written)
    like = _model(state, ref(ITEM), like) if like else ""

    def pick_up() -> Procedure[None]:
        was = yield from _which(state, name, ITEM)
        model = like or ("" if was else written or "")
        start = was or Entry(ITEM, _new_id(state, name, ITEM), name, size=WEIGHTS["useful"])
        weight = max(1, state.adventure.rulebook.items[model].weight) if model else start.size
        entry = start._replace(
            text=_added(start.text, text, traits),
            like=model or start.like,
            size=next((WEIGHTS[trait] for trait in traits if trait in WEIGHTS), weight),
        )
        count = put_down(state, entry.id)  # since it may be turning into armour, or out of it
        enter(state, entry, was)
        state.hero.carry(state.rulebook, entry.id, max(1, count))

    return pick_up


def _added(known: str, text: str, traits: Collection[str]) -> str:
    """New words go after what is known, unless they say it again."""
    old, new = (f" {' '.join(words_in(comparable(each)))} " for each in (known, text))
    if not known or (text and (INSTEAD in traits or old in new)):
        return text
    if not text or new in old:
        return known
    return f"{known}{'' if known[-1] in '.!?' else '.'} {capitalised(text)}"


def described(state: State, entry: Entry) -> str:
    facts = []
    if entry.kind == ITEM:
        facts += [word for word, weight in WEIGHTS.items() if weight == entry.size != 1]
        model = state.adventure.rulebook.items.get(entry.like)
        facts += [f"like {model.name}"] if model else []
    elif entry.like not in ranks(state) and entry.like in state.adventure.characters:
        facts.append(f"like {state.adventure.characters[entry.like].name}")
    elif entry.kind == FOE or entry.like != USUAL_RANK:
        facts.append(entry.like)
    if entry.kind != ITEM and (regard := state.hero.relationships.get(entry.id)):
        feelings = [word for word, number in FEELINGS.items() if number == regard]
        facts += feelings or [f"relationship {regard:+}"]
    facts += [entry.fate] if entry.fate else []
    return _with_text(entry.name + (f" ({', '.join(facts)})" if facts else ""), entry.text)


def _with_text(name: str, text: str) -> str:
    return capitalised(name) + (f": {text}" if text else "")


def enter(state: State, entry: Entry, was: Entry | None, feeling: str = "") -> None:
    """A journal in prose tells only what is news."""
    state.take_up(entry)
    aside = ""
    if entry.kind == ITEM and not was:
        aside = f"You have {with_article(entry.name)}" + (f": {entry.text}" if entry.text else "")
    elif entry.text != (was.text if was else ""):
        news = entry.text.removeprefix(was.text if was else "")
        aside = _with_text(entry.name, news.lstrip(". ") if news[:1] in ". " else entry.text)
    elif was and entry.fate != was.fate:
        aside = f"{entry.name} is {entry.fate or 'back'}"
    elif was and feeling:
        aside = f"{entry.name} is {feeling} now"
    told = f"{'Changed' if was else f'New {entry.kind}'}. {sentence(described(state, entry))}"
    what = "changed" if was else entry.kind
    state.events.append(Noted(what, told, aside and sentence(aside), about=entry.id))


def _which(state: State, name: str, *kinds: str, is_sure: bool = False) -> Procedure[Entry | None]:
    """The one of this name. If it is only like a known name, the player is asked.

    With `is_sure`, they are not asked about a part of a name that only one has.
    """
    if was := own_called(state, name, *kinds):
        return was
    entries = (entry for kind in kinds for entry in state.notebook.latest(kind))
    found = [each for each in entries if may_be(name, each)][:MOST_LISTED]
    if not found or first_word(name)[0] in ("a", "an") or name.startswith(ANOTHER):
        return None
    if is_sure and len(found) == 1 and len(stems(name)) <= len(stems(found[0].name)):
        return found[0]
    by_id = {f"change:{each.id}": each for each in found}
    options = [Option(key, f"Change {each.name}") for key, each in by_id.items()]
    options.append(Option("another", f"Bring in another, called {name}"))
    question = f"Which do you mean by {quoted(name)}?"
    was = by_id.get((yield Prompt("which", options, question=question, default=options[0].id)))
    is_fuller = was and len(stems(name)) > len(stems(was.name))
    return was._replace(name=name) if was and is_fuller else was


def may_be(name: str, entry: Entry) -> bool:
    """`Hobb` may be Old Hobb, and `Old Hobb` may be Hobb, but neither is Hobb's wife."""
    typed, known = stems(name), stems(entry.name)
    if set(typed) > set(known):
        return entry.kind == PERSON and not is_owner(entry.name, name)
    is_alike = not name.islower() or entry.kind == PERSON or typed[-1] == known[-1]
    return set(typed) <= set(known) and is_alike and not is_owner(name, entry.name)


def put_down(state: State, item_id: str) -> int:
    if count := inventory.has(state, item_id):
        state.hero.carry(state.rulebook, item_id, 0)
    return count


def _parts(kind: str, line: str, known: Collection[str]) -> tuple[str, list[str], str, str]:
    """The name, its traits, what it is like, and its text. `Hobb, tough: …` or `Hobb: tough`."""
    head, text = at_colon(line)
    if not text:
        joint = " [-–—] |—" if kind == ITEM else " [-–—] |—| is "
        head, text = [*re.split(joint, head, maxsplit=1), ""][:2]
    if comparable(text) in known or (kind == FOE and re.fullmatch(r"like( \S+){1,3}", text)):
        head, text = f"{head}, {text}", ""
    name, *rest = (part.strip() for part in re.split("[,()\uff0c]", head))
    name, _, like = name.partition(" like ")
    traits, others = list[str](), list[str]()
    while (words := name.rsplit(maxsplit=1))[1:] and words[1] in known:
        name, traits = words[0], [*traits, words[1]]
    for part in filter(None, rest):
        if part.startswith("like "):
            like = part.removeprefix("like ")
        elif comparable(part) in known:
            traits.append(comparable(part))
        elif kind == FOE and " " not in part:
            raise Refused(f'"{part}" is not a rank. Use {listed(list(known), "or")}, or like FOE.')
        else:
            others.append(part)
    check_name(kind, name)
    return name, traits, like, ", ".join(filter(None, [*others, text]))


def check_name(kind: str, name: str) -> None:
    if not bare_words(name) or len(name) > LONGEST_NAME:
        raise Refused(
            f"Give a name of up to {LONGEST_NAME} characters, and the rest after a colon, "
            f"as in: {_EXAMPLES[kind]}"
        )


def _model(state: State, kinds: Ref, typed: str) -> str:
    """To be like one of the player's own is to be like what that is like."""
    names = shown_names(state.adventure, kinds)
    means = table_rules(state.adventure.header.rules)["means"].get(id_for(typed))
    own = [entry for kind in kinds.kinds for entry in state.notebook.latest(kind)]
    if same := own_called(state, typed, *kinds.kinds):
        return same.like
    if written := called(typed, names) or (means if means in names else None):
        return written
    known = own + [Entry("", key, name or key, like=key) for key, name in names.items()]
    if len(found := best_known(known, typed)) == 1:
        return found[0].like
    shown = [" ".join(bare_words(name or key)) for key, name in names.items()]
    hint = suggestion(typed, shown, f"The rulebook has {listed(shown)}.")
    raise Refused(f'There is no {listed(kinds.kinds, "or")} called "{typed}". {hint}')


def own_called(state: State, name: str, *kinds: str) -> Entry | None:
    words = bare_words(name)
    entries = (entry for kind in kinds for entry in state.notebook.latest(kind))
    return next((entry for entry in entries if bare_words(entry.name) == words), None)


def _new_id(state: State, name: str, *kinds: str) -> str:
    """One who was renamed keeps their id, so a newcomer may need another."""
    key = fold(id_for(name))
    while any(key in state.notebook.pages[kind] for kind in kinds):
        key += "_2"
    return key
