"""One slot as a file, to carry to another computer."""

import json
from pathlib import Path
from typing import Any
from zlib import crc32

from saves.errors import SaveError
from saves.store import Json, Slot, Store, encode

FORMAT = 2
MOST_BYTES = 1_000_000_000  # about half a million turns


def export_slot(store: Store, slot: Slot) -> str:
    notes = store.notes()
    # Each turn goes as text, which a tool that sorts keys leaves alone. Their order is part of
    # the game: it is the order of the hero's items, for one.
    turns = [
        {"turn": encode(body), "notes": notes.get(turn, [])}
        for turn, body in store.lineage(slot.head)
    ]
    save = {
        "adventure": slot.adventure,
        "slot": slot.name,
        "about": slot.about,
        "turns": turns[::-1],
        "marks": sorted(store.marks(slot.adventure)),
    }
    return json.dumps({"solo_save": FORMAT, "checksum": _checksum(save), "save": save}) + "\n"


def import_slot(
    store: Store, path: Path, name: str | None = None, *, only: str | None = None
) -> tuple[Slot, str | None]:
    """Gives the new slot, and the name under which any slot of that name is kept.

    With `only`, a save of any other adventure is refused.
    """
    try:
        save = _read(path)
        turns = [
            (dict(json.loads(turn["turn"])), list(map(str, turn["notes"])))
            for turn in save["turns"]
        ]
        adventure, about = str(save["adventure"]), dict(save["about"])
        name, marks = name or str(save["slot"]), [*map(str, save.get("marks", ()))]
        if not turns:
            raise ValueError
    except OSError as error:
        raise SaveError(f"{path} cannot be read: {error.strerror}.") from None
    except MemoryError:
        raise SaveError(f"There is not enough memory to read {path}.") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise SaveError(f"{path} is not a whole save made by `solo saves export`.") from None
    if only is not None and not store.is_same(adventure, only):
        raise SaveError(f'{path} is a save of another adventure, "{adventure}".')
    return store.begin(adventure, name, about, turns, marks)


def _read(path: Path) -> Any:
    data, size = bytearray(), path.stat().st_size
    with path.open("rb") as file:  # a pipe has no size until it is read, and may have no end
        while size <= MOST_BYTES and (lot := file.read(1 << 20)):
            data += lot
            size = len(data)
    if size > MOST_BYTES:
        limit = f"{MOST_BYTES // 10**9} GB"
        raise SaveError(f"{path} is over {limit}, which is more than a save holds.")
    archive = json.loads(data)
    if archive["solo_save"] > FORMAT:
        raise SaveError(f"{path} was exported by a newer version of Solo. Update Solo.")
    if _checksum(archive["save"]) != archive["checksum"]:
        raise SaveError(f"{path} has been changed or damaged since it was exported.")
    return archive["save"]


def _checksum(save: Json) -> int:
    """Of the content, so that an editor's spacing or order of keys makes no difference."""
    return crc32(json.dumps(save, sort_keys=True).encode())
