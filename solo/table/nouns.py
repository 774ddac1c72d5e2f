"""The player's own people, foes and items: bringing them in, changing them and forgetting them."""

import re
from collections.abc import Collection
from functools import partial

from rules import inventory, people
from rules.events import Voice
from rules.names import capitalised, fold, listed, sentence
from rules.prompts import Refused
from rules.schema import Ref, ref
from rules.spelling import ARTICLES, called, comparable
from solo.adventure.lookup import id_called, shown_names
from solo.story.notebook import FOE, ITEM, PERSON, THREAD, USUAL_RANK, Entry, table_rules
from solo.story.state import State
from solo.table.deeds import AS_STORY, Deed, Noted, at_colon
from solo.table.finding import bare_words, fitting, id_for, the_one

LONGEST_NAME = 80  # characters
FEELINGS = {"friendly": 2, "neutral": 0, "hostile": -2}
WEIGHTS = {"trifling": 0, "useful": 1, "valuable": 2, "precious": 3}
_EXAMPLES = {
    PERSON: "person Hobb: keeps the harbour",
    FOE: "foe wrecker, tough",
    ITEM: "item a harbour ledger: one page is cut out",
}


def ranks(state: State) -> list[str]:
    return list(table_rules(state.adventure.header.rules)["rank"])


def character(kind: str, state: State, line: str) -> Deed:
    name, traits, like, text = _parts(kind, line, [*ranks(state), *FEELINGS])
    if name.islower() and name.split()[0] not in ARTICLES:
        name = f"the {name}" if kind == FOE else name
    elif kind == FOE:
        name = re.sub("^an? ", "the ", name)
    if like:
        like = _model(state, ref(FOE, PERSON), like)
    like = like or next((trait for trait in traits if trait not in FEELINGS), "")
    was = _called(state, name, PERSON, FOE)
    start = was or Entry(kind, _new_id(state, name, PERSON, FOE), name, like=USUAL_RANK)
    entry = start._replace(kind=kind, text=text or start.text, like=like or start.like)
    if not (was or like) and (
        written := called(name, shown_names(state.adventure, ref(FOE, PERSON)))
    ):
        entry = entry._replace(like=written)

    def bring_in() -> None:
        if was and was.kind != kind:
            state.notebook.put(was._replace(gone=True))
            state.open_notebook()
        _enter(state, entry, is_new=not was)
        for feeling in filter(FEELINGS.__contains__, traits):
            people.relate(state, entry.id, FEELINGS[feeling] - people.relationship(state, entry.id))

    return bring_in


def item(state: State, line: str) -> Deed:
    name, traits, like, text = _parts(ITEM, line, WEIGHTS)
    was, written = _called(state, name, ITEM), called(name, shown_names(state.adventure, ref(ITEM)))
    if written and not (was or traits or like or text):
        return partial(inventory.give, state, written)
    like = _model(state, ref(ITEM), like) if like else "" if was else written or ""
    start = was or Entry(ITEM, _new_id(state, name, ITEM), name, size=WEIGHTS["useful"])
    weight = max(1, state.adventure.rulebook.items[like].weight) if like else start.size
    entry = start._replace(
        text=text or start.text,
        like=like or start.like,
        size=WEIGHTS[traits[0]] if traits else weight,
    )

    def pick_up() -> None:
        count = _put_down(state, entry.id)  # since it may be turning into armour, or out of it
        _enter(state, entry, is_new=not was)
        state.hero.carry(state.rulebook, entry.id, max(1, count))

    return pick_up


def rename(state: State, line: str) -> Deed:
    old, new = at_colon(line)
    if not bare_words(new):
        raise Refused(f"Give both names, as in: rename Hobb: Captain Hobb. {AS_STORY}")
    entry = _any_entry(state, old)
    if entry.kind != THREAD:
        _check_name(entry.kind, new)
        kinds = (ITEM,) if entry.kind == ITEM else (PERSON, FOE)
        if _called(state, new, *kinds) not in (None, entry):
            raise Refused(f'"{new}" is the name of another already.')

    def change() -> None:
        state.take_up(entry._replace(name=new))
        told = sentence(f"{entry.name} is now {new}")
        state.events.append(Noted("renamed", told, told, Voice.ROLL))

    return change


def forget(state: State, name: str) -> Deed:
    notebook = state.notebook
    clock = called(name, {key: own for key, (own, _) in notebook.clocks.items()})
    entry = None if clock else _any_entry(state, name)

    def strike_out() -> None:
        if entry is None:
            shown, _ = notebook.clocks.pop(str(clock))
            state.ticks.pop(str(clock), None)
            state.rung = [other for other in state.rung if other != clock]
        else:
            shown, hero = entry.name, state.hero
            if entry.kind == ITEM:
                _put_down(state, entry.id)
            elif entry.kind != THREAD:
                hero.party = [other for other in hero.party if other != entry.id]
                hero.relationships.pop(entry.id, None)
                hero.tags.pop(entry.id, None)
            notebook.put(entry._replace(gone=True))
        state.open_notebook()
        what = "thread_dropped" if entry and entry.kind == THREAD else "forgotten"
        state.events.append(Noted(what, f"Forgotten: {shown}", voice=Voice.ROLL))

    return strike_out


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
    return _with_text(entry.name + (f" ({', '.join(facts)})" if facts else ""), entry.text)


def _with_text(name: str, text: str) -> str:
    return capitalised(name) + (f": {text}" if text else "")


def _enter(state: State, entry: Entry, *, is_new: bool) -> None:
    state.take_up(entry)
    heading = f"New {entry.kind}" if is_new else "Changed"
    aside = sentence(_with_text(entry.name, entry.text)) if entry.text else ""
    if is_new and entry.kind == ITEM:
        aside = sentence(f"You have {entry.name}" + (f": {entry.text}" if entry.text else ""))
    told = f"{heading}. {sentence(described(state, entry))}"
    state.events.append(Noted(entry.kind if is_new else "changed", told, aside))


def _put_down(state: State, item_id: str) -> int:
    if count := inventory.has(state, item_id):
        state.hero.carry(state.rulebook, item_id, 0)
    return count


def _parts(kind: str, line: str, known: Collection[str]) -> tuple[str, list[str], str, str]:
    """The name, its traits, what it is like, and its text. `Hobb, tough: …` or `Hobb: tough`."""
    head, text = at_colon(line)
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
    _check_name(kind, name)
    return name, traits, like, ", ".join(filter(None, [*others, text]))


def _check_name(kind: str, name: str) -> None:
    if not bare_words(name) or len(name) > LONGEST_NAME:
        raise Refused(
            f"Give a name of up to {LONGEST_NAME} characters, and the rest after a colon, "
            f"as in: {_EXAMPLES[kind]}"
        )


def _model(state: State, kinds: Ref, typed: str) -> str:
    """To be like one of the player's own is to be like what that is like."""
    own = _called(state, typed, *kinds.kinds)
    return own.like if own else id_called(state.adventure, kinds, typed)


def _called(state: State, name: str, *kinds: str) -> Entry | None:
    words = bare_words(name)
    entries = (entry for kind in kinds for entry in state.notebook.latest(kind))
    return next((entry for entry in entries if bare_words(entry.name) == words), None)


def _new_id(state: State, name: str, *kinds: str) -> str:
    """One who was renamed keeps their id, so a newcomer may need another."""
    key = fold(id_for(name))
    while any(key in state.notebook.pages[kind] for kind in kinds):
        key += "_2"
    return key


def _any_entry(state: State, name: str) -> Entry:
    """A thread is often about someone, so the someone comes first."""
    entries = state.notebook.entries()
    nouns = [entry for entry in entries if entry.kind != THREAD]
    among = nouns if fitting(nouns, name) else entries
    return the_one(among, name, "person, foe, item or thread of yours", AS_STORY)
