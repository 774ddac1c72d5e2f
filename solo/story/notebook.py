"""What free play has made up, and the adventure as it is with all that in it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import tomli
from attrs import Factory, define, evolve, frozen

from rules.caches import SOME
from rules.installed import folder_of_ruleset
from rules.sheet import Item, Profile
from solo.adventure.model import Adventure
from solo.loading.load import read_value
from solo.loading.toml.documents import Toml

PERSON, FOE, ITEM, THREAD = KINDS = ("person", "foe", "item", "thread")
CLOCK, SETTING = "clock", "setting"  # a clock is not kept as an entry, but is looked up as one
USUAL_RANK = "ordinary"
FIRST_UNREST = 3
# A save may stop halfway through a line, and that line must mean what it did. So a campaign notes
# which edition of the table last read one.
EDITION = "edition"
UNNAMED = "unnamed_"  # before the id of a rank's weapon


class Entry(NamedTuple):
    """A person, foe, item or thread. A save holds these fields in this order."""

    kind: str
    id: str
    name: str
    text: str = ""
    like: str = ""  # a rank, or the id of the foe or item whose numbers it has
    size: int = 0  # a thread's steps, or an item's weight in a bargain
    progress: int = 0
    seen: int = 0  # when it last came up
    gone: bool = False  # a checkpoint can change a key, but cannot remove one
    fate: str = ""  # of someone who is out of the story, such as "dead"


class Proposal(NamedTuple):
    """What the referee suggests, until the player's next line."""

    cause: str
    text: str
    does: str = ""
    kind: str = ""  # of the thing that it is about
    id: str = ""


@define(eq=False)
class Notebook:
    clocks: dict[str, tuple[str, int]] = Factory(dict)  # each one's name and size
    flashback: str = ""  # an advantage that waits for the next check
    pages: dict[str, dict[str, Entry]] = Factory(lambda: {kind: {} for kind in (*KINDS, SETTING)})
    unsaved: dict[str, Entry] = Factory(dict)  # there are too many to compare at every turn
    lines: tuple[str, ...] = ()  # the last few of the story
    proposal: Proposal | None = None
    hints: list[str] = Factory(list)  # for the next prompt, and not saved
    unrest: int = FIRST_UNREST
    fortune: int = 0  # in this scene: what went well, less what went badly
    moment: int = 0  # goes up whenever an entry comes up
    is_open: bool = False  # only at the table
    # Its save is from before opponents chose how to resist, and may be halfway through a check.
    is_old: bool = False

    @property
    def reads_loosely(self) -> bool:
        """Whether a part of a name, or a name anywhere in a check, is taken without more ado."""
        return bool(self.setting(EDITION))

    def put(self, entry: Entry) -> None:
        self.moment += 1
        if entry.seen != self.moment:
            entry = entry._replace(seen=self.moment)
        self.unsaved[f"{entry.kind}:{entry.id}"] = entry
        self.pages[entry.kind].pop(entry.id, None)
        if not entry.gone:
            self.pages[entry.kind][entry.id] = entry

    def latest(self, kind: str) -> Iterable[Entry]:
        """The one that came up last is first."""
        return reversed(self.pages[kind].values())

    def entries(self) -> list[Entry]:
        return [entry for kind in KINDS for entry in self.pages[kind].values()]

    def setting(self, name: str) -> str:
        """A text that belongs to the campaign as a whole."""
        entry = self.pages[SETTING].get(name)
        return entry.text if entry else ""

    def set(self, name: str, text: str) -> None:
        self.put(Entry(SETTING, name, "", text))

    def copy(self) -> "Notebook":
        pages = {kind: dict(page) for kind, page in self.pages.items()}
        clocks, unsaved = dict(self.clocks), dict(self.unsaved)
        return evolve(self, clocks=clocks, pages=pages, unsaved=unsaved, hints=[])


@cache
def table_rules(ruleset: str) -> Toml:
    """A ruleset's `table.toml`, if it has one: its ranks of foe, what resists what, and so on."""
    file = folder_of_ruleset(ruleset) / "table.toml"
    own = tomli.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    keys = ("resists", "means", "aims", "asks", "unopposed", "implied", "effects", "unnamed")
    none: Toml = {key: {} for key in keys}
    return {"rank": {USUAL_RANK: {}}} | none | own


def with_entries(known: Adventure, written: Adventure, entries: Iterable[Entry]) -> Adventure:
    """`known` with more people, foes and items, which may be like those that are `written`."""
    own = dict(known.characters.own if isinstance(known.characters, _Cast) else {})
    items = dict[str, Item]()
    kinds = {kind: dict(known.scope.kinds.get(kind, {})) for kind in (PERSON, FOE, ITEM)}
    for entry in entries:
        if entry.kind == THREAD:
            continue
        kinds[entry.kind][entry.id] = entry.id
        if entry.kind == ITEM:
            item = written.rulebook.items.get(entry.like) or written.ruleset.declares.item(name="")
            items[entry.id] = evolve(
                item, name=entry.name, text=entry.text, weight=entry.size, keep=False
            )
        else:
            own[entry.id] = entry
    # The rules' caches go by the rulebook, so it stays if it can.
    rulebook = (_armed(written) if known is written else known).rulebook
    return evolve(
        known,
        characters=_Cast(written, own),
        rulebook=evolve(rulebook, items={**rulebook.items, **items}) if items else rulebook,
        scope=evolve(known.scope, kinds={**known.scope.kinds, **kinds}),
    )


@frozen(eq=False)
class _Cast(Mapping[str, Profile]):
    """A campaign has hundreds, and a sitting wants few, so each is made when it is asked for."""

    written: Adventure
    own: Mapping[str, Entry]

    def __getitem__(self, key: str) -> Profile:
        if entry := self.own.get(key):
            return _profile(self.written, entry.like, entry.name, entry.text)
        return self.written.characters[key]

    def __iter__(self) -> Iterator[str]:
        return iter({**self.written.characters, **self.own})

    def __len__(self) -> int:
        return len(self.own.keys() | self.written.characters.keys())


@lru_cache(SOME)
def _profile(written: Adventure, like: str, name: str, text: str) -> Profile:
    ranks = _ranks(written)
    model = ranks.get(like) or written.characters.get(like, ranks[USUAL_RANK])
    return evolve(model, name=name, text=text)


@lru_cache(maxsize=4)
def _ranks(adventure: Adventure) -> Mapping[str, Profile]:
    ranks = {}
    for rank, sheet in table_rules(adventure.header.rules)["rank"].items():
        own = {key: value for key, value in sheet.items() if key != "weapon"}
        foe: Profile = read_value(adventure, adventure.ruleset.declares.foe, {"name": rank, **own})
        weapon = (UNNAMED + sheet["weapon"],) if "weapon" in sheet else ()
        ranks[rank] = evolve(foe, items=(*weapon, *foe.items))
    return ranks


@lru_cache(maxsize=4)
def _armed(written: Adventure) -> Adventure:
    """A rank's weapon is only numbers, since the player may have given its bearer any other."""
    rules, items = table_rules(written.header.rules), dict(written.rulebook.items)
    for weapon in filter(None, (sheet.get("weapon") for sheet in rules["rank"].values())):
        items[UNNAMED + weapon] = evolve(items[weapon], **rules["unnamed"])
    return evolve(written, rulebook=evolve(written.rulebook, items=items))
