"""Deleting a save in the browser, as `solo saves delete` does: beside the game, not within it."""

from contextlib import closing
from pathlib import Path

from solo.play.saving.slots import existing_slot, open_store


def delete_save(saves: Path, adventure: str, name: str) -> None:
    """Raises SaveError."""
    with closing(open_store(saves)) as store:
        store.delete(existing_slot(store, adventure, name))
