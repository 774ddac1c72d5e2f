"""Solo as a library: `load` an adventure, and play it in a `Session`. See docs/embedding.md.

A name is imported when it is first used, since `solo check` has no need of a database.
"""

TYPE_CHECKING = False  # importing `typing` would be most of the time before Ctrl-C is caught
if TYPE_CHECKING:
    from rules.events import Voice
    from rules.prompts import LONGEST_LINE, Bearing, Boost
    from rules.rolls import Roll
    from saves.errors import SaveError
    from solo.adventure.model import Adventure
    from solo.adventure.problems import FileProblem, Problem, Unplayable
    from solo.play.completion import Completion
    from solo.play.glance import Glance
    from solo.play.locations import load
    from solo.play.reply import Image, Offer, Option, Passage, Reply, Span
    from solo.play.session import Session
    from solo.story.errors import StoryError, WrongOptions

__all__ = [
    "LONGEST_LINE",
    "Adventure",
    "Bearing",
    "Boost",
    "Completion",
    "FileProblem",
    "Glance",
    "Image",
    "Offer",
    "Option",
    "Passage",
    "Problem",
    "Reply",
    "Roll",
    "SaveError",
    "Session",
    "Span",
    "StoryError",
    "Unplayable",
    "Voice",
    "WrongOptions",
    "load",
]

_HOMES = {
    "rules.events": ("Voice",),
    "rules.prompts": ("LONGEST_LINE", "Bearing", "Boost"),
    "rules.rolls": ("Roll",),
    "saves.errors": ("SaveError",),
    "solo.adventure.model": ("Adventure",),
    "solo.adventure.problems": ("FileProblem", "Problem", "Unplayable"),
    "solo.play.completion": ("Completion",),
    "solo.play.glance": ("Glance",),
    "solo.play.locations": ("load",),
    "solo.play.reply": ("Image", "Offer", "Option", "Passage", "Reply", "Span"),
    "solo.play.session": ("Session",),
    "solo.story.errors": ("StoryError", "WrongOptions"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'solo' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
