"""Whose game a slot holds. Saves go by an adventure's id, and two adventures can have one."""

from itertools import count
from pathlib import Path

from attrs import frozen

from saves.store import Slot, Store
from solo.adventure.model import Adventure, Header
from solo.loading.sources import can_be_found, location_of
from solo.play.saving.slots import About, find_slot


@frozen(eq=False)
class Seat:
    """Where an adventure plays, when asked for some slot."""

    name: str
    slot: Slot | None  # its own game there
    taken: Slot | None  # the slot that was asked for, if that is another's


def seat_for(store: Store, adventure: Adventure, name: str) -> Seat:
    """A slot that holds another's game is passed over for `NAME (2)`, and so on."""
    header, source = adventure.header, adventure.location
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


def _is_own(about: About, header: Header, source: str) -> bool:
    if about.rules != header.rules:
        return False
    moved = not can_be_found(about.source) and about.title == header.title
    return moved or source in (about.source, location_of(Path(about.source)))
