"""Putting an imported adventure in a folder that is new or empty."""

import shutil
from pathlib import Path

from solo.authoring.twine.adventure import Imported
from solo.loading.files import all_or_none, explained, refuse_if_taken, write_in

TAKEN = "Name a new folder with --out."


def write_folder(adventure: Imported, folder: Path) -> None:
    refuse_if_taken(folder, TAKEN)
    with all_or_none(folder, [*adventure.files, *adventure.pictures]):
        for name, text in adventure.files.items():
            write_in(folder, name, text)
        for name, picture in adventure.pictures.items():
            _write_picture(folder / name, picture)


def _write_picture(path: Path, picture: Path | bytes) -> None:
    with explained("written", path):
        path.parent.mkdir(exist_ok=True)
        if isinstance(picture, Path):
            shutil.copyfile(picture, path)
        else:
            path.write_bytes(picture)
