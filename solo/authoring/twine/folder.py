"""Putting an imported adventure in a folder that is new or empty."""

import shutil
from contextlib import suppress
from pathlib import Path

from solo.adventure.problems import FileProblem
from solo.authoring.twine.adventure import Imported
from solo.loading.files import explained, write_in


def refuse_if_taken(folder: Path) -> None:
    with explained("written", folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise FileProblem(f"{folder} exists already. Name a new folder with --out.")


def write_folder(adventure: Imported, folder: Path) -> None:
    """Whole or not at all, so that the folder is free for another try."""
    refuse_if_taken(folder)
    try:
        for name, text in adventure.files.items():
            write_in(folder, name, text)
        for name, picture in adventure.pictures.items():
            _write_picture(folder / name, picture)
    except BaseException:
        for name in (*adventure.files, *adventure.pictures):
            with suppress(OSError):
                (folder / name).unlink(missing_ok=True)
                if (folder / name).parent != folder:
                    (folder / name).parent.rmdir()
        raise


def _write_picture(path: Path, picture: Path | bytes) -> None:
    with explained("written", path):
        path.parent.mkdir(exist_ok=True)
        if isinstance(picture, Path):
            shutil.copyfile(picture, path)
        else:
            path.write_bytes(picture)
