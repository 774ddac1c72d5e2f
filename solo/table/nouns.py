"""The player's own people, foes and items: bringing them in, changing them and forgetting them."""

import re
from collections.abc import Collection
from functools import partial

from rules import inventory, people
from rules.events import Voice
from rules.names import capitalised, fold, listed, sentence
from rules.prompts import Option, Procedure, Prompt, Refused
from rules.schema import Ref, ref
from rules.spelling import ARTICLES, called, comparable, first_word
from solo.adventure.lookup import shown_names
from solo.script.scope import suggestion
from solo.story.notebook import CLOCK, FOE, ITEM, PERSON, THREAD, USUAL_RANK, Entry, table_rules
from solo.story.state import State
from solo.table.deeds import AS_STORY, Deed, Noted, at_colon
from solo.table.finding import (
    MOST_LISTED,
    bare_words,
    best_known,
    clock_entries,
    fitting,
    id_for,
    is_owner,
    stems,
    the_one,
)
from solo.table.grammar import quoted

LONGEST_NAME = 80  # characters
FEELINGS = {"friendly": 2, "neutral": 0, "hostile": -2}
FATES = {"dead": "dead", "gone": "gone", "alive": ""}
WEIGHTS = {"trifling": 0, "useful": 1, "valuable": 2, "precious": 3}
HERO = "hero"  # a kind of entry, for `rename`
_EXAMPLES = {
    PERSON: "person Hobb: keeps the harbour",
    FOE: "foe wrecker, tough",
    ITEM: "item a harbour ledger: one page is cut out",
}


def ranks(state: State) -> list[str]:
    return list(table_rules(state.adventure.header.rules)["rank"])


def newcomer(state: State, kind: str, name: str) -> Entry:
    """One who has the name of a foe in the rulebook is like that foe."""
    _check_name(kind, name)
    if kind == FOE and (name.islower() or first_word(name)[0] in ARTICLES):
        name = f"the {re.sub('^(an?|the) ', '', name)}"
    written = called(name, shown_names(state.adventure, ref(FOE, PERSON)))
    return Entry(kind, _new_id(state, name, PERSON, FOE), name, like=written or USUAL_RANK)


def character(kind: str, state: State, line: str) -> Deed:
    name, traits, like, text = _parts(kind, line, [*ranks(state), *FEELINGS, *FATES])
    like = _model(state, ref(FOE, PERSON), like) if like else ""
    like = like or next((trait for trait in traits if trait in ranks(state)), "")
    fates = [FATES[trait] for trait in traits if trait in FATES]

    def bring_in() -> Procedure[None]:
        was = yield from _which(state, name, PERSON, FOE)
        start = was or newcomer(state, kind, name)
        entry = start._replace(
            kind=kind,
            text=text or start.text,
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

    return bring_in


def item(state: State, line: str) -> Deed:
    name, traits, like, text = _parts(ITEM, line, WEIGHTS)
    written = called(name, shown_names(state.adventure, ref(ITEM)))
    if written and not (_called(state, name, ITEM) or traits or like or text):
        return partial(inventory.give, state, written)
    like = _model(state, ref(ITEM), like) if like else ""

    def pick_up() -> Procedure[None]:
        was = yield from _which(state, name, ITEM)
        model = like or ("" if was else written or "")
        start = was or Entry(ITEM, _new_id(state, name, ITEM), name, size=WEIGHTS["useful"])
        weight = max(1, state.adventure.rulebook.items[model].weight) if model else start.size
        entry = start._replace(
            text=text or start.text,
            like=model or start.like,
            size=WEIGHTS[traits[0]] if traits else weight,
        )
        count = _put_down(state, entry.id)  # since it may be turning into armour, or out of it
        enter(state, entry, was)
        state.hero.carry(state.rulebook, entry.id, max(1, count))

    return pick_up


def rename(state: State, line: str) -> Deed:
    hero = Entry(HERO, "me", state.hero.name)
    old, new = _both_names(state, line, hero)
    entry = hero if old in ("hero", "myself") else _any_entry(state, old, hero)
    if entry.kind in _EXAMPLES:
        _check_name(entry.kind, new)
        kinds = (ITEM,) if entry.kind == ITEM else (PERSON, FOE)
        if _called(state, new, *kinds) not in (None, entry):
            raise Refused(f'"{new}" is the name of another already.')
    elif entry is hero:
        _check_name(PERSON, new)

    def change() -> None:
        if entry is hero:
            state.hero.name = new
        elif entry.kind == CLOCK:
            state.notebook.clocks[entry.id] = new, entry.size
            state.open_notebook()
        else:
            state.take_up(entry._replace(name=new))
        told = sentence(f"{entry.name} is now {new}")
        aside = told if entry.kind in (PERSON, FOE) else ""
        state.events.append(Noted("renamed", told, aside, Voice.ROLL))

    return change


def forget(state: State, name: str) -> Deed:
    notebook, entry = state.notebook, _any_entry(state, name)

    def strike_out() -> None:
        hero = state.hero
        if entry.kind == CLOCK:
            del notebook.clocks[entry.id]
            state.ticks.pop(entry.id, None)
            state.rung = [other for other in state.rung if other != entry.id]
        else:
            notebook.put(entry._replace(gone=True))
        if entry.kind == ITEM:
            _put_down(state, entry.id)
        elif entry.kind in (PERSON, FOE):
            hero.party = [other for other in hero.party if other != entry.id]
            hero.relationships.pop(entry.id, None)
            hero.tags.pop(entry.id, None)
        state.open_notebook()
        what = "thread_dropped" if entry.kind == THREAD else "forgotten"
        told = sentence(f"Forgotten: the {entry.kind} {quoted(entry.name)}")
        state.events.append(Noted(what, told, voice=Voice.ROLL))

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
        aside = f"You have {entry.name}" + (f": {entry.text}" if entry.text else "")
    elif entry.text != (was.text if was else ""):
        aside = _with_text(entry.name, entry.text)
    elif was and entry.fate != was.fate:
        aside = f"{entry.name} is {entry.fate or 'back'}"
    elif was and feeling:
        aside = f"{entry.name} is {feeling} now"
    told = f"{'Changed' if was else f'New {entry.kind}'}. {sentence(described(state, entry))}"
    what = "changed" if was else entry.kind
    state.events.append(Noted(what, told, aside and sentence(aside), about=entry.id))


def _which(state: State, name: str, *kinds: str) -> Procedure[Entry | None]:
    """The one of this name. A part of a name may be a newcomer's, so the player is asked."""
    if was := _called(state, name, *kinds):
        return was
    entries = [entry for kind in kinds for entry in state.notebook.latest(kind)]
    found = [
        each
        for each in fitting(entries, name)
        if not is_owner(name, each.name)
        and (not name.islower() or each.kind == PERSON or stems(name)[-1] == stems(each.name)[-1])
        and set(stems(name)) <= set(stems(each.name))
    ][:MOST_LISTED]
    if not found or first_word(name)[0] in ("a", "an"):
        return None
    by_id = {f"change:{each.id}": each for each in found}
    options = [Option(key, f"Change {each.name}") for key, each in by_id.items()]
    options.append(Option("another", f"Bring in another, called {name}"))
    question = f"Which do you mean by {quoted(name)}?"
    return by_id.get((yield Prompt("which", options, question=question, default=options[0].id)))


def _both_names(state: State, line: str, hero: Entry) -> tuple[str, str]:
    """They are parted by a colon, or else by the last `to` or `as` that follows a known name."""
    old, new = at_colon(line)
    known = [hero, *state.notebook.entries(), *clock_entries(state)]
    joins = [] if new else list(re.finditer(" (?:to|as|->|=) ", line))
    for join in [each for each in joins if fitting(known, line[: each.start()])] or joins[:1]:
        old, new = line[: join.start()], line[join.end() :]
    if not bare_words(new):
        raise Refused(f"Give both names, as in: rename Hobb: Captain Hobb. {AS_STORY}")
    return old, new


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
    _check_name(kind, name := name.removesuffix(" is"))
    return name, traits, like, ", ".join(filter(None, [*others, text]))


def _check_name(kind: str, name: str) -> None:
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
    if same := _called(state, typed, *kinds.kinds):
        return same.like
    if written := called(typed, names) or (means if means in names else None):
        return written
    known = own + [Entry("", key, name or key, like=key) for key, name in names.items()]
    if len(found := best_known(known, typed)) == 1:
        return found[0].like
    shown = [" ".join(bare_words(name or key)) for key, name in names.items()]
    hint = suggestion(typed, shown, f"The rulebook has {listed(shown)}.")
    raise Refused(f'There is no {listed(kinds.kinds, "or")} called "{typed}". {hint}')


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


def _any_entry(state: State, name: str, *others: Entry) -> Entry:
    """A clock or a thread is often about someone, so the someone comes first.

    The name may begin with its kind, as in `clock riders`.
    """
    clocks = [each for each in clock_entries(state) if each.id in state.notebook.clocks]
    entries, (kind, rest) = [*others, *state.notebook.entries(), *clocks], first_word(name)
    if fitting(of_kind := [each for each in entries if each.kind == kind], rest):
        entries, name = of_kind, rest
    found = best_known(entries, name)
    entries = [each for each in found if each.kind not in (THREAD, CLOCK)] or entries
    return the_one(entries, name, "person, foe, item, thread or clock of yours", AS_STORY)
