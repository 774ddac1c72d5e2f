"""`--watch`: noticing that an adventure's files were saved, and going on with the new version."""

from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from rules.events import Voice, Words
from solo.adventure.problems import FileProblem, Unplayable
from solo.loading.load import load_adventure
from solo.loading.sources import files_of
from solo.play.commands import Reply
from solo.play.playthrough import Playthrough
from solo.story.errors import StoryError


class Watch:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamp = self._stamp_now()

    def changed(self) -> bool:
        return self._stamp_now() != self._stamp

    def reload(self, game: Playthrough) -> Reply | None:
        """None if nothing has been saved since the last time."""
        if not self.changed():
            return None
        self._stamp = self._stamp_now()
        try:
            return Reply(game.reload(cache(partial(load_adventure, self._path))), moved=True)
        except (Unplayable, FileProblem, StoryError) as error:
            notice = Words(Voice.NOTICE, "Playing on with the last good version.")
            return Reply([Words(Voice.LOSS, str(error)), notice])

    def _stamp_now(self) -> list[tuple[Path, int, int]]:
        with suppress(OSError, FileProblem):  # an editor may be halfway through saving
            stats = {file: file.stat() for file in files_of(self._path)}
            return [(file, stat.st_mtime_ns, stat.st_size) for file, stat in stats.items()]
        return []
