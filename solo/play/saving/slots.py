"""Slots as a player knows them: their names, and what a list of saves says of each."""

from datetime import datetime
from pathlib import Path

from attrs import asdict, fields_dict, frozen

from rules.installed import DEFAULT
from rules.names import fold
from rules.prompts import Refused
from rules.spelling import called, comparable
from saves.database import default_path
from saves.errors import SaveError
from saves.store import Json, Slot, Store
from solo.script.prose import harmless, one_line
from solo.script.scope import suggestion

DEFAULT_SLOT = "main"
LONGEST_NAME = 100


@frozen(kw_only=True, eq=False)
class About:
    """Kept beside a slot, so that listing saves needs neither adventures nor turns."""

    title: str = ""
    source: str = ""  # what to give `solo play`
    hero: str = ""
    scene: str = ""
    turn: int = 0
    ending: str | None = None
    taken_out: bool = False
    rules: str = DEFAULT

    @staticmethod
    def of(slot: Slot) -> "About":
        return About(**{key: slot.about[key] for key in fields_dict(About) if key in slot.about})

    @property
    def progress(self) -> str:
        if self.ending:
            return f"ended ({self.ending}) at turn {self.turn}"
        return f"turn {self.turn}, {self.scene}" if self.scene else "not begun"


def open_store(path: Path | None = None) -> Store:
    return Store(path or default_path(), fold)


def slot_name(typed: str) -> str:
    """For a new slot. One that is kept aside may have a longer name, by its number."""
    name = one_line(harmless(typed))
    if not comparable(name) or not fold(name) or len(name) > LONGEST_NAME:
        raise Refused(f"A save needs a name, of at most {LONGEST_NAME} characters.")
    return name


def find_slot(store: Store, adventure: str, name: str) -> Slot | None:
    """By its name as any keyboard would type it."""
    name = one_line(harmless(name))
    if slot := store.find(adventure, name):
        return slot
    own = store.slots(adventure)
    return next((slot for slot in own if comparable(slot.name) == comparable(name)), None)


def saved_adventure(store: Store, typed: str) -> str | None:
    """The id of the adventure with saves that has this id or title."""
    return called(typed, {slot.adventure: About.of(slot).title for slot in store.slots()})


def existing_slot(store: Store, adventure: str, name: str) -> Slot:
    adventure = saved_adventure(store, adventure) or adventure
    if slot := find_slot(store, adventure, name):
        return slot
    if names := [slot.name for slot in store.slots(adventure)]:
        raise SaveError(f'There is no save called "{name}". {suggestion(name, names)}'.rstrip())
    hint = suggestion(adventure, {slot.adventure for slot in store.slots()})
    raise SaveError(f'There are no saves for "{adventure}". {hint}'.rstrip())


def listing(slot: Slot) -> Json:
    about = asdict(About.of(slot))
    return {"adventure": slot.adventure, "slot": slot.name, **about, "updated": slot.updated}


def last_played(slot: Slot) -> str:
    return f"{datetime.fromisoformat(slot.updated).astimezone():%Y-%m-%d %H:%M}"


def kept_notice(kept: str | None, what: str) -> str:
    return f' {what} is kept as "{kept}".' if kept else ""
