"""Whom a check or a fight means. Someone who is new is brought in, and the player is told so."""

import re

from attrs import Factory, define, evolve

from rules.names import fold, listed, nearest
from rules.prompts import Refused
from rules.schema import Ref
from rules.spelling import ARTICLES
from solo.adventure.lookup import shown_names
from solo.script.numerals import in_words
from solo.script.plurals import one_of, without_article
from solo.story.notebook import FOE, PERSON, USUAL_RANK, Entry, with_entries
from solo.story.state import State
from solo.table import nouns
from solo.table.deeds import AS_STORY, advise
from solo.table.finding import bare_words, best_known, could_mean, take_known

SURELY_A_SLIP = 82  # how near a name must be to a known one, out of 100
LONGEST_NEW_NAME = 4  # words
MOST_OF_ONE = 1000  # far more than a fight allows, so that it is the fight that refuses
_COUNTS = {in_words(count): str(count) for count in range(1, 21)}
# A line with one of these where a name should be is more likely a sentence.
_NO_NAME = {
    *("i", "me", "my", "myself", "you", "your", "him", "his", "her", "it", "its", "them", "their"),
    *("us", "our", "this", "that", "these", "those", "who", "back", "off", "on", "for", "to", "at"),
    *("through", "against", "with", "until", "like", "down", "over", "by", "out", "again", "all"),
    *("some", "several", "many", "few", "more", "both", "pair", "couple", "dozen", "is", "are"),
}


@define(eq=False)
class Casting:
    """It changes nothing until `bring_in`, since the line may yet be refused."""

    state: State
    changes: dict[str, Entry] = Factory(dict)  # by id
    is_talk: bool = False  # then a newcomer is a person, and no foe

    def take(self, kinds: Ref, words: list[str], length: int) -> str:
        """Take a known name off the front of `words`, or else the first `length` as a name."""
        rest = words[1:] if words[1:] and words[0].lower() in ARTICLES else list(words)
        known = self.take_known(kinds, rest)
        if known and len(words) - len(rest) >= length:
            words[:] = rest
            return self.able(known)
        if not length:
            raise Refused(f'"{words[0]}" is nobody. Give a name or a number.')
        named, words[:] = words[:length], words[length:]
        is_counted = _COUNTS.get(named[0], named[0]).isdecimal() and take_count(named)
        name, rank = self.ranked(named) if self.state.notebook.reads_loosely else (None, "")
        name = name or " ".join(named)
        return self.called(kinds, name, rank=rank, many=bool(is_counted) or name.islower())

    def ranked(self, words: list[str]) -> tuple[str, str]:
        """A name, and any rank that is among its words."""
        rank = next((word for word in words if words[1:] and word in nouns.ranks(self.state)), "")
        return " ".join(word for word in words if word != rank), rank

    def all_known(self, kinds: Ref, words: list[str]) -> str | None:
        """Take a name off the front of `words`, if it is of someone known."""
        known = self.take_known(kinds, words)
        return known and self.able(known)

    def called(self, kinds: Ref, name: str, *, rank: str = "", many: bool = False) -> str:
        """The one whom all of these words mean."""
        written = shown_names(self.state.adventure, kinds)
        own = [each for kind in kinds.kinds for each in self.state.notebook.latest(kind)]
        known = [*self.changes.values(), *(each for each in own if each.id not in self.changes)]
        others = [Entry(FOE, key, shown, like=key) for key, shown in written.items()]
        found = best_known(known, name) or best_known(others, name)
        if found[1:]:
            raise could_mean(name, [each.name for each in found])
        entry = found[0] if found else self._new(kinds, name, known + others, many=many)
        if not found or rank not in ("", entry.like):
            self.changes[entry.id] = entry._replace(like=rank or entry.like)
        return self.able(entry.id)

    def trial(self) -> State:
        """A state to read from, which knows the newcomers."""
        state = self.state
        if not self.changes:
            return state
        known = with_entries(state.known, state.adventure, self.changes.values())
        return evolve(state, known=known, rulebook=known.rulebook)

    def bring_in(self) -> None:
        for entry in self.changes.values():
            was = self.state.notebook.pages[entry.kind].get(entry.id)
            nouns.enter(self.state, entry, was)
            if not was and entry.like == USUAL_RANK:
                ranks = listed(
                    [rank for rank in nouns.ranks(self.state) if rank != USUAL_RANK], "or"
                )
                line = f"{entry.kind} {without_article(entry.name)}, RANK"
                advise(
                    self.state,
                    f"Solo takes {entry.name} to be {USUAL_RANK}. For {ranks}, type: {line}",
                )

    def take_known(self, kinds: Ref, words: list[str]) -> str | None:
        try:
            name = take_known(self.state, kinds, words)
        except Refused:  # its first word fits several, but the whole may not
            return None
        return name if name in self.state.known.characters else None

    def _new(self, kinds: Ref, name: str, known: list[Entry], *, many: bool) -> Entry:
        words = bare_words(name)
        is_proper = name[:1].isupper() and not many
        kind = PERSON if is_proper or self.is_talk or FOE not in kinds.kinds else FOE
        name = one_of(name) if many else name
        unknown = f'There is no foe or person called "{name}".'
        advice = f"To bring in someone new, type: {kind} {without_article(name)}"
        names = {" ".join(bare_words(each.name)): each.name for each in known}
        names |= {word: each.name for each in known for word in bare_words(each.name)}
        slip = nearest(" ".join(bare_words(name)), names, SURELY_A_SLIP)
        fuller = (each.name for each in known if is_proper and nouns.may_be(name, each))
        if near := names[slip] if slip else next(fuller, None):
            raise Refused(f'{unknown} Did you mean "{without_article(near)}"? {advice}')
        is_sentence = not _NO_NAME.isdisjoint(words) or len(words) > LONGEST_NEW_NAME
        if is_sentence or not words or words[0].isdecimal() or words[0] in ARTICLES:
            raise Refused(f"{unknown} Give only a name, with a number for several. {AS_STORY}")
        if not many and name.islower() and one_of(name) != name:
            raise Refused(f"How many? Give a number, as in: 3 {without_article(name)}")
        name = name if is_proper else f"the {without_article(name)}"
        return nouns.newcomer(self.state, kind, name)

    def able(self, key: str) -> str:
        pages = self.state.notebook.pages
        if (entry := pages[PERSON].get(key) or pages[FOE].get(key)) and entry.fate:
            line = f"{entry.kind} {entry.name}, alive"
            raise Refused(f"You marked {entry.name} as {entry.fate}. If that has changed: {line}")
        return key


def take_count(words: list[str]) -> int | None:
    """Take what comes before the next name, if there is one."""
    while words and fold(words[0]) in ("and", "&", *ARTICLES):
        del words[0]
    if words[1:] and re.fullmatch("[0-9]{1,9}", number := _COUNTS.get(fold(words[0]), words[0])):
        del words[0]
        return min(int(number), MOST_OF_ONE)
    return 1 if words else None
