"""Why a story cannot start, or cannot go on."""

from rules.prompts import Fault


class WrongOptions(Exception):
    """The options do not fit the adventure, or the game that is being resumed."""


class StoryError(Exception):
    """A fault in the adventure stopped an answer. The Story that raised it cannot go on."""

    def __init__(self, scene: str, error: Exception) -> None:
        cause = str(error) if isinstance(error, Fault) else "a number was divided by zero"
        super().__init__(f'In the scene "{scene}", {cause.rstrip(".")}.')
        self.scene = scene
        self.kind = getattr(error, "kind", "error")
