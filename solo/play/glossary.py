"""Looking up a word: among an adventure's own things, and then in its rules."""

from collections.abc import Iterator

from rules.events import Voice, Words
from rules.names import capitalised, sentence
from rules.prompts import Refused
from rules.spelling import comparable, unaccented, words_in
from solo.adventure.model import Adventure


def look_up(adventure: Adventure, topic: str) -> list[Words]:
    """Raises Refused if neither knows it."""
    asked = _words(topic)
    own = [
        Words(Voice.DETAIL, f"{capitalised(name)}: {meaning}")
        for name, meaning in dict.fromkeys(_things(adventure))
        if asked - {"a", "an", "the", "of"} and asked <= _words(name)
    ]
    own = [Words(Voice.HEADING, "In this game"), *own] if own else []
    try:
        return adventure.ruleset.explain(adventure.rulebook, topic) + own
    except Refused:
        if not own:
            raise
        return own


def _things(adventure: Adventure) -> Iterator[tuple[str, str]]:
    """Nothing here gives the story away."""
    for clock in adventure.clocks.values():
        if not clock.hidden:
            fills = f"a clock. When it reaches {clock.size}, something happens."
            yield clock.name, f"{fills} {sentence(clock.text)}" if clock.text else fills
    for item in adventure.rulebook.items.values():
        worth = f"of weight {item.weight} in a bargain"
        kind = f"an item, {'not to be bargained away' if item.keep else worth}."
        yield item.name, f"{kind} {sentence(item.text)}" if item.text else kind
    for someone in adventure.characters.values():
        yield someone.name, "someone in the story. Your sheet shows those you have dealings with."


def _words(text: str) -> set[str]:
    return set(words_in(unaccented(comparable(text))))
