"""As much English as the table needs: articles, and telling "you" as "I" or as "she"."""

import re
from typing import NamedTuple

from rules.names import capitalised, does
from solo.script.numerals import in_words


class Pronouns(NamedTuple):
    subject: str
    object: str
    owner: str
    own: str
    self: str


YOU = "you"
PERSONS = {
    "I": Pronouns("I", "me", "my", "mine", "myself"),
    YOU: Pronouns("you", "you", "your", "yours", "yourself"),
    "she": Pronouns("she", "her", "her", "hers", "herself"),
    "he": Pronouns("he", "him", "his", "his", "himself"),
    "they": Pronouns("they", "them", "their", "theirs", "themselves"),
}

_DETERMINERS = {
    *("a", "an", "the", "my", "your", "his", "her", "its", "our", "their", "some", "this", "that"),
    *map(in_words, range(1, 21)),
}
_YOU = re.compile(r"“[^”]*”|\b([Yy]our(?:s|self)?)\b|\b([Yy]ou)\b(?: ([a-z]+))?")
# After any other word, "you" is its object.
_BEFORE_A_SUBJECT = re.compile(
    r"(?:^|[.,:;!?] |\b(?:and|but|that|what|when|where|than|while|before|until|if|as|so|which|"
    r"though|although|because|someone|something|everything|all|now|then) )$",
    re.IGNORECASE,
)
_SECOND_VERB = re.compile(r"(?:(?<=, and )|(?<=, and partly ))(?:succeed|fail)\b(?![ \w])")
_UNCHANGING = re.compile(
    r"\w*[^e]ed|can|cannot|could|will|would|must|may|might|should|had|did|took|came|thought|"
    r"knew|made|left|went|saw|gave|paid|told|lost|said|and|partly|only"
)


def quoted(name: str) -> str:
    """For a name that may be a whole sentence, as a thread's or a clock's is."""
    return f"“{name.rstrip('.')}”"


def definite(name: str) -> str:
    """For what has been mentioned before."""
    return with_article(re.sub("^[Aa]n? ", "the ", name))


def with_article(name: str) -> str:
    """`brass key` needs one. `Sting`, `my key`, `three keys` and `the guard's key` do not."""
    first = name.partition(" ")[0]
    is_bare = first.isalpha() and first.islower() and first not in _DETERMINERS
    return f"the {name}" if is_bare else name


def retold(text: str, person: str) -> str:
    """A sentence of ours, which is worded for "you", in another person. Quotations stay."""
    pronouns = PERSONS[person]

    def swap(found: re.Match[str]) -> str:
        owner, you, verb = found.groups("")
        if owner:
            own = {"your": pronouns.owner, "yours": pronouns.own}.get(owner.lower(), pronouns.self)
            return capitalised(own) if owner.istitle() else own
        if not you:
            return found[0]
        if not (verb and _BEFORE_A_SUBJECT.search(text, 0, found.start())):
            return f"{pronouns.object} {verb}".rstrip()
        words = _agreeing(pronouns.subject, verb)
        return capitalised(words) if you.istitle() else words

    def agree(found: re.Match[str]) -> str:
        return _agreeing(pronouns.subject, found[0]).partition(" ")[2]

    return text if person == YOU else _SECOND_VERB.sub(agree, _YOU.sub(swap, text))


def _agreeing(subject: str, verb: str) -> str:
    if subject == "they" or _UNCHANGING.fullmatch(verb):
        return f"{subject} {verb}"
    if verb == "were":
        return f"{subject} was"
    if subject == "I":
        return f"I {'am' if verb == 'are' else verb}"
    return f"{subject} {verb[:-1]}ies" if re.search("[^aeiou]y$", verb) else does(subject, verb)
