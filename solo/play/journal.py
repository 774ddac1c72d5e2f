"""A playthrough as a story. It needs only the save."""

from rules.events import Voice, Words
from rules.prompts import CHOICE, HERO
from saves.store import Store
from solo.play.turns import lineage

NOTE = "Note: "


def story_so_far(store: Store, turn_id: int) -> list[Words]:
    """Of the answers, only a scene's choices are kept: the rest show in what came of them."""
    notes, words, asked = store.notes(), [], CHOICE
    for found, turn in reversed(list(lineage(store, turn_id))):
        words += [w for w in turn.words if w.voice is not Voice.ANSWER or asked in (CHOICE, HERO)]
        words += [Words(Voice.DETAIL, NOTE + text) for text in notes.get(found, ())]
        asked = turn.prompt
    return words
