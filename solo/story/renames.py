"""Following the ids that a writer has renamed with `was`."""

from collections.abc import Iterable

from rules.names import fold


class Renames:
    def __init__(self, renames: Iterable[tuple[str, str, str]]) -> None:
        self.by_old = {(kind, old): new for kind, old, new in renames}

    def now(self, kind: str, name: str) -> str:
        return self.by_old.get((kind, fold(name)), fold(name))

    def counts(self, saved: dict[str, int]) -> dict[str, int]:
        return {self.key(key): saved[key] for key in saved} if self.by_old else saved.copy()

    def key(self, key: str) -> str:
        """A key of the counts: a scene, perhaps after a purpose and before a choice."""
        if not self.by_old or key.startswith("paid:"):
            return key
        purpose, colon, place = key.rpartition(":")
        scene, *rest = place.split(".")
        scene = self.now("scene", scene)
        rest[:1] = [self.now(f"choice of {scene}", choice) for choice in rest[:1]]
        return purpose + colon + ".".join([scene, *rest])

    def surviving(
        self, kind: str, saved: Iterable[str], defined: Iterable[str], notices: list[str]
    ) -> dict[str, str]:
        """Each saved id that is still defined, with its present spelling. Notes the others."""
        known, kept = {fold(name): name for name in defined}, {}
        for name in saved:
            if found := known.get(self.now(kind, name)):
                kept[name] = found
            elif (notice := f'The adventure no longer has the {kind} "{name}".') not in notices:
                notices.append(notice)
        return kept
