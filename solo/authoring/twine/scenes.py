"""Reading a passage from top to bottom, as Twine would show it, and drafting its scene."""

import re
from pathlib import PurePosixPath

from attrs import Factory, define, evolve, frozen

from rules.names import capitalised
from solo.authoring.twine.drafts import Draft, Image, Jump, Offer, Outcome
from solo.authoring.twine.effects import Effects, Guard
from solo.authoring.twine.expanding import included, plain_pick, printed
from solo.authoring.twine.formulas import (
    FALSE,
    GUESS,
    TRUE,
    Formula,
    Reading,
    all_of,
    call,
    constant,
    negated,
)
from solo.authoring.twine.harlowe import Harlowe
from solo.authoring.twine.ids import slug
from solo.authoring.twine.meaning import Meaning
from solo.authoring.twine.nodes import (
    PREVIOUS,
    Branch,
    Break,
    Const,
    Emphasis,
    Expr,
    Goto,
    If,
    Include,
    Link,
    Lost,
    Node,
    Nodes,
    Op,
    Picture,
    Prompt,
    Set,
    Show,
    Unsupported,
    Var,
    Words,
    as_text,
    every_node,
    every_part,
    expressions_in,
    literal_of,
    source_of,
    words_of,
)
from solo.authoring.twine.passages import Passages
from solo.authoring.twine.pictures import Pictures
from solo.authoring.twine.prose import Cases, Linked, Piece, Shared, has_words
from solo.authoring.twine.routes import Routes
from solo.authoring.twine.variables import Variables

DEEPEST = 40  # conditions, links and included passages within one another
MOST_WORDS = 80_000  # characters in a scene, which leaves room for Solo's escapes
MOST_SHARED = 4  # snippets within one another
MOST_INCLUDED = 9_000  # nodes that a scene takes from other passages
MOST_CASES = 50  # of a chain of conditions that is searched for a shorter form

_MARKS = 2  # characters that a break, an emphasis or a condition adds to a text
_CHANCE = ("random", "either", ".random")


@define(eq=False)
class Setting:
    """What the scenes of one story share."""

    passages: Passages
    variables: Variables
    routes: Routes
    pictures: Pictures
    included: set[str] = Factory(set)
    plain_words: dict[str, tuple[str, bool]] = Factory(dict)  # `as_text` of each value in quotes


@frozen
class _Spot:
    """Where in a scene the next node goes."""

    outcome: Outcome
    pieces: list[Piece]
    guard: Guard = ()
    opened: Guard = ()  # for a link that another link reveals
    within: tuple[str, ...] = ()  # the passages being included
    depth: int = 0

    def inner(self, guard: Guard) -> "_Spot":
        return evolve(self, pieces=[], guard=guard, depth=self.depth + 1)

    def under(self, test: Formula, guard: Guard | None = None) -> Guard:
        return self.outcome.effects.under(self.guard if guard is None else guard, test)

    def note(self, source: str, why: str) -> None:
        self.outcome.notes.append(Lost(source, why))


class Drafter:
    """Each method that takes nodes says whether they are sure to offer a way on."""

    def __init__(self, setting: Setting, scene: str, name: str) -> None:
        self.name = name
        passage = setting.passages.ordinary.get(name)
        self.tags = passage.tags if passage else ()
        self.draft = Draft(scene, name, Outcome(Effects(setting.variables)))
        self._setting, self._routes = setting, setting.routes
        self._top = _Spot(self.draft.outcome, self.draft.outcome.pieces, within=(name,))
        self._characters = self._included = 0
        self._has_spoken = self._spoke_before_goto = False
        self._now: tuple[_Spot, Node] = self._top, Break()

    def scene(self) -> Draft:
        passages = self._setting.passages
        header, footer = (
            _one_by_one(passages.roles.get(role, [])) for role in ("header", "footer")
        )
        own = passages.parts[self.name]
        is_sure = self._nodes((*header, *own, Break(), *footer), self._top)
        if self._spoke_before_goto:
            self._hide_if_gone(own)
        self.draft.may_run_out = not is_sure and not self.draft.is_ending
        return self.draft

    def sidebar(self) -> Draft:
        self._nodes(_one_by_one(self._setting.passages.roles.get("sidebar", [])), self._top)
        return self.draft

    def opening(self, start: str) -> Draft:
        """What the story does before its first passage."""
        self.draft.outcome.effects.starts_game = True
        self._nodes(_one_by_one(self._setting.passages.roles.get("startup", [])), self._top)
        self.draft.outcome.jumps.append(Jump(TRUE, start))
        self.draft.outcome.leaves = True
        return self.draft

    def visits(self, passage: str) -> Formula:
        return call("visits", constant(self._routes.scene(passage)))

    def previous(self) -> Formula:
        variable = self._routes.previous(self._routes.passage(self.name))
        return self._now[0].outcome.effects.read(self._setting.variables.id(variable, str))

    def plain(self, text: str) -> str:
        """Solo never reads a value as markup, so only its words are kept."""
        if text in self._setting.passages.parts:
            return text
        known = self._setting.plain_words
        if text not in known:
            known[text] = as_text(self._read(text))
        words, is_whole = known[text]
        if not is_whole:
            spot, node = self._now
            spot.note(source_of([node]), "text in a variable keeps only its words")
        return words

    def _hide_if_gone(self, own: Nodes) -> None:
        """Twine never shows a passage that goes on at once, not even what is above the goto."""
        top, stays = self._top, tuple[Formula, ...]()
        for jump in top.outcome.jumps:
            stays = top.under(negated(jump.test), stays)
        if (test := all_of(stays)).value is None:
            match top.pieces[-1:]:
                case [Cases([(Formula() as inner, below)])] if inner.parts == test.parts:
                    top.pieces[-1:] = below  # which need not be under the same test twice
            top.pieces[:] = [Cases(((test, top.pieces[:]),))]
        elif not test.value:
            top.pieces.clear()
            if words_of(every_node(own)):
                top.note(source_of(own), "it always goes on at once, so its text was never shown")

    def _read(self, text: str) -> Nodes:
        return self._setting.passages.reader(self.name, text, {}).read()

    def _meaning(self, spot: _Spot) -> Meaning:
        return Meaning(spot.outcome.effects, spot.guard, self)

    def _nodes(self, nodes: Nodes, spot: _Spot) -> bool:
        if spot.depth > DEEPEST:
            spot.note(source_of(nodes), f"it is nested more than {DEEPEST} deep")
            return False
        first, jumps = spot, spot.outcome.jumps
        is_sure, earlier, stays = False, list[Formula](), tuple[Formula, ...]()
        for at, node in enumerate(nodes):
            if isinstance(node, Prompt):
                node = Link(node.question, nodes[at + 1 :], in_prose=False, ask=node.name)
            if isinstance(node, If) and not node.continues:
                earlier = []
            self._now, before = (spot, node), len(jumps)
            try:
                is_sure |= self._node(node, earlier, spot)
            except Unsupported as error:  # the scene goes on without it
                if (source := source_of([node])).strip():
                    spot.note(source, str(error))
            if isinstance(nodes[at], Prompt) or at + 1 == len(nodes):
                break
            if jumps[before:] and FALSE not in stays:
                for jump in jumps[before:]:
                    is_certain = jump.test == all_of(spot.guard)
                    stays = spot.under(FALSE if is_certain else negated(jump.test), stays)
                spot = self._unless_gone(all_of(stays), first, nodes[at + 1 :])
        return is_sure

    def _unless_gone(self, stays: Formula, spot: _Spot, rest: Nodes) -> _Spot:
        """Nothing after a goto is shown. In Harlowe, nor is it run."""
        after = evolve(spot, pieces=[])
        if stays.value is None:
            spot.pieces.append(Cases(((stays, after.pieces),)))
        elif len(spot.within) == 1 and words_of(every_node(rest)):
            spot.note(source_of(rest), "it comes after a goto, so it was never shown")
        if self._setting.passages.reader is Harlowe:
            return evolve(after, guard=spot.under(evolve(stays, spares_links=True)))
        return after

    def _node(self, node: Node, earlier: list[Formula], spot: _Spot) -> bool:
        self._has_spoken |= isinstance(node, Show) or bool(words_of([node]))
        match node:
            case Words(text):
                self._count(len(text) if text.strip() else 1)
                spot.pieces.append(node)
            case Break() | Emphasis():
                self._count(_MARKS)
                spot.pieces.append(node)
            case Lost():
                spot.outcome.notes.append(node)
            case Show():
                return self._show(node, spot)
            case Set(name, value):
                self._meaning(spot).assign(name, value)
                self._remember(name, value)
            case Picture(address, alt):
                self._picture(address, alt, spot)
            case If(branches):
                self._count(_MARKS * len(branches))
                return self._if(node, earlier, spot)
            case Link():
                return self._link(node, spot)
            case Goto(target):
                return self._goto(target, self._meaning(spot), spot)
            case Include(Const(name)):
                return self._part(self._routes.passage(str(name)), spot)
            case Include():
                nodes = included(node, self._setting.variables, self._routes)
                return self._nodes(nodes, evolve(spot, depth=spot.depth + 1))
        return False

    def _count(self, characters: int) -> None:
        if self._characters + characters > MOST_WORDS:
            raise Unsupported(f"a scene holds at most {MOST_WORDS:,} characters")
        self._characters += characters

    def _remember(self, name: str, value: Expr) -> None:
        """A variable that is given a passage's name may be used to go back to it."""
        if value == PREVIOUS:
            self._setting.variables.given[name].append(Var(self._routes.previous(self.name)))
        elif value in (Op("passage"), Op("passage.name"), Op("State.passage")):
            self._setting.variables.given[name].append(Const(self.name))

    def _show(self, show: Show, spot: _Spot) -> bool:
        variables = self._setting.variables
        if pick := plain_pick(show.value, variables):
            self._count(max(map(len, pick.options)))
            spot.pieces.append(pick)
        elif (nodes := printed(show, variables, self._read)) is not None:
            return self._nodes(nodes, evolve(spot, depth=spot.depth + 1))
        else:
            spot.pieces.append(self._meaning(spot).of(show.value))
        return False

    def _picture(self, address: str, alt: str, spot: _Spot) -> None:
        file = self._setting.pictures.bring(address)
        if self.draft.image or spot.outcome is not self.draft.outcome or spot.guard:
            raise Unsupported(f"a scene has one picture, which is always shown. This is {file}")
        self.draft.image = Image(file, " ".join(alt.split())[:1000] or _described(file))

    def _if(self, node: If, earlier: list[Formula], spot: _Spot) -> bool:
        """`earlier` has the conditions that this is the `else` of, and gains its own."""
        meaning, is_sure = self._meaning(spot), not earlier
        tests = [_test(branch, meaning, spot) for branch in node.branches]
        shown: list[tuple[Formula | None, list[Piece]]] = [(test, []) for test in earlier]
        acts = any(_acts(branch.body) for branch in node.branches)
        rest, passed, is_settled = spot.guard, 0, TRUE in earlier
        for test, branch in zip(tests, node.branches, strict=True):
            if is_settled or test.value is False:
                if len(spot.within) == 1:  # an included passage may show it in another scene
                    spot.note(branch.source + source_of(branch.body), "it could never be shown")
                continue
            guard = spot.guard
            if acts and not _excludes(test, earlier):
                for each in earlier[passed:]:
                    rest = spot.under(negated(each), rest)
                guard, passed = rest, len(earlier)
            inner = spot.inner(spot.under(test, guard) if acts else guard)
            is_sure &= self._nodes(branch.body, inner)
            earlier.append(test)
            is_settled = test.value is True
            shown.append((None if is_settled else test, inner.pieces))
        if shown and shown[0][0] is None:
            spot.pieces.extend(shown[0][1])
        elif shown:
            spot.pieces.append(Cases(tuple(shown)))
        return is_sure and is_settled

    def _goto(self, target: Expr, meaning: Meaning, spot: _Spot) -> bool:
        found = [(test, self._scene_of(each, meaning)) for test, each in meaning.cases(target)]
        for test, scene in found:
            test = all_of(spot.under(test))
            if test.value is not False and not spot.outcome.leaves:
                spot.outcome.jumps.append(Jump(test, scene))
                spot.outcome.leaves = test.value is True
                self._spoke_before_goto |= self._has_spoken and spot.outcome is self.draft.outcome
        return True

    def _scene_of(self, target: Expr, meaning: Meaning) -> str:
        if target == PREVIOUS:
            return self._routes.back(self._routes.passage(self.name))
        if (name := literal_of(target)) is None:
            value = meaning.of(target)
            if value.value is None and isinstance(target, Var) and value.kind is str:
                return self._routes.switch(target.name)
            if value.value is None:
                raise Unsupported("the passage's name is worked out in play")
            name = str(value.value)
        return self._routes.scene(name)

    def _part(self, name: str, spot: _Spot) -> bool:
        passages = self._setting.passages
        nodes = passages.parts[name]
        if name in spot.within:
            raise Unsupported("it includes itself")
        if self._included < MOST_INCLUDED:
            self._included += 1 + sum(1 for _ in every_node(nodes))
        if self._included >= MOST_INCLUDED:
            raise Unsupported("this scene includes too much already")
        self._setting.included.add(name)
        inner = evolve(spot.inner(spot.guard), within=(*spot.within, name))
        is_sure, is_footer = self._nodes(nodes, inner), name in passages.roles.get("footer", ())
        shared = Shared(name.rpartition("\n")[2], inner.pieces, is_footer)
        spot.pieces.extend([shared] if len(spot.within) <= MOST_SHARED else inner.pieces)
        return is_sure

    def _link(self, link: Link, spot: _Spot) -> bool:
        """What it reveals is said, and any links in that are offered beside the scene's own."""
        label = spot.inner(spot.guard)
        self._nodes(link.label, label)
        test = all_of([*spot.opened, *(each for each in spot.guard if not each.spares_links)])
        outcome = Outcome(Effects(self._setting.variables, spot.outcome.effects.spares))
        offer = Offer(label.pieces if has_words(label.pieces) else _unlabelled(link), test, outcome)
        if link.ask:
            offer.ask = self._setting.variables.id(link.ask, str)
            outcome.effects.written.add(offer.ask)
        offer.is_once = not link.repeats and not any(isinstance(node, Goto) for node in link.body)
        if offer.is_once or any(
            isinstance(node, Link | Include | Prompt) for node in every_node(link.body)
        ):
            offer.flag = outcome.effects.spare(f"opened_{slug(offer.words, 3)}", bool)
        opened = (Formula(bool, (offer.flag,)),) if offer.flag else ()
        if offer.is_once:
            offer.test = all_of([test, *map(negated, opened)])
        place = len(self.draft.offers)
        inside = _Spot(outcome, outcome.pieces, (), opened, spot.within, spot.depth + 1)
        is_sure = self._nodes(link.body, inside)
        does = outcome.jumps or outcome.effects.written or len(self.draft.offers) > place
        if is_choice := bool(does or has_words(outcome.pieces)):
            self.draft.offers.insert(place, offer)
        else:
            spot.outcome.notes += outcome.notes
        if link.in_prose:
            spot.pieces.extend([Linked(label.pieces)] if is_choice else label.pieces)
        return is_sure and is_choice


def _test(branch: Branch, meaning: Meaning, spot: _Spot) -> Formula:
    try:
        return meaning.test(branch.condition) if branch.condition else TRUE
    except Unsupported as error:
        spot.note(branch.source, f"{error}. It is taken as false, but links under it are offered")
        return GUESS


def _one_by_one(names: list[str]) -> Nodes:
    return tuple(node for name in names for node in (Include(Const(name), name), Break()))


def _acts(nodes: Nodes) -> bool:
    """Whether they may do more than show text."""
    for node in every_node(nodes):
        rolls = (part for value in expressions_in(node) for part in every_part(value))
        if isinstance(node, Set | Link | Prompt | Goto | Include | Picture) or any(
            isinstance(part, Op) and part.name in _CHANCE for part in rolls
        ):
            return True
    return False


def _excludes(test: Formula, earlier: list[Formula]) -> bool:
    """Whether these all compare one value, each with another constant."""
    if len(earlier) > MOST_CASES or (own := _equality(test)) is None:
        return False
    return all(each and each[0] == own[0] and each[1] != own[1] for each in map(_equality, earlier))


def _equality(test: Formula) -> tuple[object, str] | None:
    match test.parts:
        case [Reading() as variable, " == ", str(value)]:
            return variable, slug(value)
    return None


def _unlabelled(link: Link) -> list[Piece]:
    alts = [node.alt for node in link.label if isinstance(node, Picture) and node.alt.strip()]
    return [Words(alts[0][:1000] if alts else "Continue")]


def _described(file: str) -> str:
    return capitalised(re.sub(r"[-_]+", " ", PurePosixPath(file).stem))
