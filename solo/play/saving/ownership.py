"""Whose game a slot holds. Saves go by an adventure's id, and two adventures can have one."""

import os
from itertools import count
from pathlib import Path

from attrs import frozen

from rules.names import fold
from saves.store import Slot, Store
from solo.adventure.model import Header
from solo.loading.sources import bundled, find_adventure
from solo.play.saving.slots import About, find_slot

TABLE = "table:"  # before a ruleset's name, it stands where an adventure's path would


@frozen(eq=False)
class Seat:
    """Where an adventure plays, when asked for some slot."""

    name: str
    slot: Slot | None  # its own game there
    taken: Slot | None  # the slot that was asked for, if that is another's


def seat_for(store: Store, header: Header, source: str, name: str) -> Seat:
    """A slot that holds another's game is passed over for `NAME (2)`, and so on."""
    asked = find_slot(store, header.id, name)
    if asked is None or _is_own(About.of(asked), header, source):
        return Seat(asked.name if asked else name, asked, None)
    for number in count(2):
        slot = store.find(header.id, other := f"{asked.name} ({number})")
        if slot is None or _is_own(About.of(slot), header, source):
            break
    return Seat(other, slot, asked)


def is_a_version_of(about: About, header: Header) -> bool:
    return (about.title, about.rules) == (header.title, header.rules)


def passed_over(seat: Seat, header: Header) -> str:
    assert seat.taken is not None
    about = About.of(seat.taken)
    if about.rules != header.rules:
        whose = f"a game under other rules ({about.rules})"
    else:
        whose = f'a game of {about.title} from {about.source}, which also has the id "{header.id}"'
    return (
        f'The slot "{seat.taken.name}" holds {whose}. '
        f'That game is left as it is, and you are playing in "{seat.name}".'
    )


def lasting(source: str) -> str:
    """A name by which the adventure can be found again from any folder."""
    if source.startswith(TABLE):
        return TABLE + fold(source.removeprefix(TABLE))
    path = os.path.realpath(find_adventure(source))
    return next((name for name, own in bundled().items() if os.path.realpath(own) == path), path)


def can_be_found(source: str) -> bool:
    return source in bundled() or source.startswith(TABLE) or os.path.lexists(source)


def _is_own(about: About, header: Header, source: str) -> bool:
    if about.rules != header.rules:
        return False
    moved = not can_be_found(about.source) and about.title == header.title
    return about.source == source or moved or _same_files(about.source, source)


def _same_files(one: str, other: str) -> bool:
    paths = [bundled().get(source, Path(source)) for source in (one, other)]
    return can_be_found(one) and os.path.realpath(paths[0]) == os.path.realpath(paths[1])
