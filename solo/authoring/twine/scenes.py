"""Reading a passage from top to bottom, as Twine would show it, and drafting its scene."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath

from attrs import Factory, define, evolve, frozen

from rules.names import capitalised
from solo.authoring.twine.drafts import Draft, Image, Jump, Offer, Outcome
from solo.authoring.twine.effects import Effects, Guard
from solo.authoring.twine.formulas import (
    GUESS,
    TRUE,
    Formula,
    all_of,
    any_of,
    call,
    compared,
    constant,
    negated,
)
from solo.authoring.twine.harlowe import Harlowe
from solo.authoring.twine.ids import slug
from solo.authoring.twine.markup import as_text, text_of
from solo.authoring.twine.meaning import Meaning
from solo.authoring.twine.nodes import (
    PREVIOUS,
    Branch,
    Break,
    Const,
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
    every_node,
    every_part,
    expressions_in,
    words_of,
)
from solo.authoring.twine.passages import Passages
from solo.authoring.twine.pictures import Pictures
from solo.authoring.twine.prose import Cases, Linked, Pick, Piece, Shared, has_words
from solo.authoring.twine.routes import Routes
from solo.authoring.twine.variables import Variables

DEEPEST = 40  # conditions, links and included passages within one another
MOST_WORDS = 80_000  # characters in a scene, which leaves room for Solo's escapes
MOST_INCLUDED = 20_000  # nodes that a scene takes from other passages
MOST_CASES = 50  # passages that one variable may name, to be included

_CHANCE = ("random", "either", ".random", "if", "cond")
_GUESSED = "so it is taken as false, but any link under it is offered"


@define(eq=False)
class Setting:
    """What the scenes of one story share."""

    passages: Passages
    variables: Variables
    routes: Routes
    pictures: Pictures
    included: set[str] = Factory(set)


@frozen
class _Spot:
    """Where in a scene the next node goes."""

    outcome: Outcome
    pieces: list[Piece]
    guard: Guard = ()
    opened: Guard = ()  # for a link that another link reveals
    within: tuple[str, ...] = ()  # the passages being included
    depth: int = 0

    def inner(self, guard: Guard | None = None) -> "_Spot":
        guard = self.guard if guard is None else guard
        return evolve(self, pieces=[], guard=guard, depth=self.depth + 1)


class Drafter:
    """Each method that takes nodes says whether they are sure to offer a way on."""

    def __init__(self, setting: Setting, scene: str, name: str) -> None:
        self.name = name
        passage = setting.passages.ordinary.get(name)
        self.tags = passage.tags if passage else ()
        self.draft = Draft(scene, name, Outcome(Effects(setting.variables)))
        self._setting, self._routes = setting, setting.routes
        self._top = self._spot = _Spot(
            self.draft.outcome, self.draft.outcome.pieces, within=(name,)
        )
        self._characters = self._included = 0
        self._source = ""

    def scene(self) -> Draft:
        passages = self._setting.passages
        header, footer = (_included(passages.roles.get(role, [])) for role in ("header", "footer"))
        own = passages.parts[self.name]
        is_sure = self._nodes((*header, *own, Break(), *footer), self._top)
        draft, outcomes = self.draft, self.draft.outcomes
        has_links = any(isinstance(node, Goto | Include) for node in every_node(own))
        if draft.offers and not (has_links and any(outcome.jumps for outcome in outcomes)):
            ending = Outcome(
                self._new_effects(), jumps=[Jump(TRUE, self._routes.end())], leaves=True
            )
            draft.offers.append(Offer([Words("End the story")], TRUE, ending))
        else:
            draft.may_run_out = not is_sure and bool(draft.offers or draft.outcome.jumps)
        return draft

    def opening(self, start: str) -> Draft:
        """What the story does before its first passage."""
        self.draft.outcome.effects.starts_game = True
        self._nodes(_included(self._setting.passages.roles.get("startup", [])), self._top)
        self.draft.outcome.jumps.append(Jump(TRUE, start))
        self.draft.outcome.leaves = True
        return self.draft

    def visits(self, passage: str) -> Formula:
        return call("visits", constant(self._routes.scene(passage)))

    def previous(self) -> Formula:
        variable = self._routes.previous(self._routes.passage(self.name))
        return self._spot.outcome.effects.read(self._setting.variables.id(variable, str))

    def plain(self, text: str) -> str:
        """Solo never reads a value as markup, so only its words are kept."""
        if text in self._setting.passages.parts:
            return text
        words, is_whole = as_text(self._setting.passages.reader(self.name, text, {}).read())
        if not is_whole:
            self._note(self._spot, self._source, "text in a variable keeps only its words")
        return words

    def _new_effects(self) -> Effects:
        return Effects(self._setting.variables, self.draft.outcome.effects.spares)

    def _note(self, spot: _Spot, source: str, why: str) -> None:
        spot.outcome.notes.append(Lost(source, why))

    @contextmanager
    def _carrying(self, spot: _Spot, source: str, then: str = "") -> Iterator[Meaning]:
        """Whatever turns out to be beyond Solo is noted, and the scene goes on without it."""
        self._spot, self._source = spot, source
        try:
            yield Meaning(spot.outcome.effects, spot.guard, self)
        except Unsupported as error:
            self._note(spot, source, ", ".join(filter(None, [str(error), then])))

    def _nodes(self, nodes: Nodes, spot: _Spot) -> bool:
        if spot.depth > DEEPEST:
            self._note(spot, source_of(nodes), f"it is nested more than {DEEPEST} deep")
            return False
        is_sure, earlier, first = False, list[Formula](), spot
        for at, node in enumerate(nodes):
            jumps = len(spot.outcome.jumps)
            if isinstance(node, Prompt):
                question = (Words(self.plain(node.question) or "Type your answer"),)
                return self._link(Link(question, nodes[at + 1 :], False, False, node.name), spot)
            if isinstance(node, If):
                earlier = earlier if node.continues else []
                is_sure |= self._if(node, earlier, spot)
            else:
                is_sure |= self._node(node, spot)
            if at + 1 < len(nodes) and (taken := spot.outcome.jumps[jumps:]):
                spot = self._unless_gone(taken, spot, first, nodes[at + 1 :])
        return is_sure

    def _unless_gone(self, jumps: list[Jump], spot: _Spot, first: _Spot, rest: Nodes) -> _Spot:
        """Nothing after a goto is shown. In Harlowe, nor is it run."""
        effects, stays = spot.outcome.effects, tuple[Formula, ...]()
        for jump in jumps:
            stays = effects.under(stays, negated(jump.test))
        if any(jump.test == all_of(spot.guard) for jump in jumps):
            if words := words_of(rest):
                self._note(spot, words, "it comes after a goto, so it was never shown")
            stays, after = (constant(False),), evolve(spot, pieces=[])
        else:
            after = evolve(spot, pieces=[], depth=spot.depth + 1)
            if spot.depth > DEEPEST // 2:  # side by side, and no longer one within another
                spot, after = first, evolve(after, depth=spot.depth)
            spot.pieces.append(Cases(((all_of(stays), after.pieces),)))
        if self._setting.passages.reader is Harlowe:
            return evolve(after, guard=effects.under(after.guard, all_of(stays)))
        return after

    def _node(self, node: Node, spot: _Spot) -> bool:
        match node:
            case Words(text):
                self._characters += len(text)
                if self._characters > MOST_WORDS and text.strip():
                    self._note(spot, text, f"a scene holds at most {MOST_WORDS:,} characters")
                else:
                    spot.pieces.append(node)
            case Lost():
                spot.outcome.notes.append(node)
            case Show(value, source):
                with self._carrying(spot, source) as meaning:
                    self._show(value, meaning, spot, source)
            case Set(name, value, source):
                with self._carrying(spot, source) as meaning:
                    meaning.assign(name, value)
                    self._remember(name, value)
            case Picture(address, alt, source):
                with self._carrying(spot, source):
                    self._picture(address, alt, spot)
            case Link():
                return self._link(node, spot)
            case Goto(target, source):
                with self._carrying(spot, source) as meaning:
                    return self._goto(target, meaning, spot)
            case Include(target, source):
                with self._carrying(spot, source) as meaning:
                    return self._include(target, meaning, spot, source)
            case _:
                assert not isinstance(node, If | Prompt)
                spot.pieces.append(node)
        return False

    def _remember(self, name: str, value: Expr) -> None:
        """A variable that is given a passage's name may be used to go back to it."""
        if value == PREVIOUS:
            self._setting.variables.given[name].append(Var(self._routes.previous(self.name)))
        elif value in (Op("passage"), Op("passage.name"), Op("State.passage")):
            self._setting.variables.given[name].append(Const(self.name))

    def _show(self, value: Expr, meaning: Meaning, spot: _Spot, source: str) -> None:
        variables, reader = self._setting.variables, self._setting.passages.reader
        match value:
            case Const(str(text)):
                self._nodes(reader(self.name, text, {}).read(), evolve(spot, depth=spot.depth + 1))
            case Const(float(number)):
                spot.pieces.append(Words(str(number)))
            case Op(".join" | "joined", args) if lists := [*filter(variables.is_list, args)]:
                spot.pieces.extend(self._listed(lists[0], meaning))
            case _ if variables.is_list(value):
                spot.pieces.extend(self._listed(value, meaning))
            case Op("+" | "str" | "string" | "text", args) if variables.kind_of(value) is str:
                for arg in args:
                    self._show(arg, meaning, spot, source)
            case Op("either" | ".random") if pick := self._pick(meaning.options(value)):
                spot.pieces.append(pick)
            case Op("either" | ".random" | "if" | "cond", (_, *_)) if spot.depth < DEEPEST:
                cases = [(test, (Show(each, source),)) for test, each in meaning.cases(value)]
                self._branches(cases, [], spot)
            case _:
                spot.pieces.append(meaning.of(value))

    def _pick(self, options: list[Expr]) -> Pick | None:
        """Plain words can be picked with no roll."""
        texts = tuple(str(each.value) for each in options if isinstance(each, Const))
        is_plain = not re.search(r"[|{}\[<$_\\&]|//|''|\(\S+:", "\n".join(texts))
        self._characters += max(map(len, texts), default=0)
        fits = self._characters < MOST_WORDS and len(texts) == len(options)
        return Pick(texts) if is_plain and fits and "".join(texts).strip() else None

    def _listed(self, held: Expr, meaning: Meaning) -> Iterator[Piece]:
        earlier = constant(False)
        for member in self._setting.variables.members(held):
            test = meaning.holds(held, member)
            comma: list[Piece] = (
                [] if earlier.value is False else [Cases(((earlier, [Words(", ")]),))]
            )
            yield Cases(((test, [*comma, Words(self.plain(str(member)))]),))
            earlier = any_of([all_of(meaning.effects.under((), earlier)), test])

    def _picture(self, address: str, alt: str, spot: _Spot) -> None:
        file = self._setting.pictures.bring(address)
        if self.draft.image or spot.outcome is not self.draft.outcome or all_of(spot.guard) != TRUE:
            raise Unsupported(f"a scene has one picture, which is always shown. This is {file}")
        self.draft.image = Image(file, " ".join(alt.split())[:1000] or _described(file))

    def _if(self, node: If, earlier: list[Formula], spot: _Spot) -> bool:
        return self._branches(
            [(self._test(each, spot), each.body) for each in node.branches], earlier, spot
        )

    def _test(self, branch: Branch, spot: _Spot) -> Formula:
        with self._carrying(spot, branch.source, _GUESSED) as meaning:
            return meaning.test(branch.condition) if branch.condition else TRUE
        return GUESS

    def _branches(
        self, branches: Sequence[tuple[Formula, Nodes]], earlier: list[Formula], spot: _Spot
    ) -> bool:
        """The first whose condition holds, if none of `earlier` did. They are added to those."""
        effects, is_sure = spot.outcome.effects, not earlier
        shown: list[tuple[Formula | None, list[Piece]]] = [(test, []) for test in earlier]
        acts = any(_acts(body) for _, body in branches)
        rest, passed = spot.guard, 0
        for test, body in branches:
            guard = spot.guard
            if acts and not _excludes(test, earlier):
                for each in earlier[passed:]:
                    rest = effects.under(rest, negated(each))
                guard, passed = rest, len(earlier)
            inner = spot.inner(effects.under(guard, test) if acts else None)
            is_sure &= self._nodes(body, inner) if test.value is not False else True
            earlier.append(test)
            if test.value is not False:
                shown.append((None if test.value else test, inner.pieces))
            if test.value:
                break
        if shown and shown[0][0] is None:
            spot.pieces.extend(shown[0][1])
        elif shown:
            spot.pieces.append(Cases(tuple(shown)))
        return is_sure and bool(shown) and shown[-1][0] is None

    def _goto(self, target: Expr, meaning: Meaning, spot: _Spot) -> bool:
        found = [(test, self._scene_of(each, meaning)) for test, each in meaning.cases(target)]
        for test, scene in found:
            test = all_of(meaning.effects.under(spot.guard, test))
            if test.value is not False and not spot.outcome.leaves:
                spot.outcome.jumps.append(Jump(test, scene))
                spot.outcome.leaves = test.value is True
        return True

    def _scene_of(self, target: Expr, meaning: Meaning) -> str:
        if target == PREVIOUS:
            return self._routes.back(self._routes.passage(self.name))
        if (name := text_of(target)) is None:
            value = meaning.of(target)
            if value.value is None and isinstance(target, Var) and value.kind is str:
                return self._routes.switch(target.name)
            if value.value is None:
                raise Unsupported("the passage's name is worked out in play")
            name = str(value.value)
        return self._routes.scene(name)

    def _include(self, target: Expr, meaning: Meaning, spot: _Spot, source: str) -> bool:
        match target:
            case Const(name):
                return self._part(self._routes.passage(str(name)), spot)
            case Var(name) if 0 < len(names := self._routes.named_by(name)) <= MOST_CASES:
                held = meaning.of(target)
                cases = [(compared(held, "==", constant(each)), Const(each)) for each in names]
                return self._branches(
                    [(t, (Include(each, source),)) for t, each in cases], [], spot
                )
            case Op("either" | "if" | "cond", (_, _, *_)):
                options = [(test, (Include(each, source),)) for test, each in meaning.cases(target)]
                return self._branches(options, [], spot)
        raise Unsupported("the passage's name is worked out in play")

    def _part(self, name: str, spot: _Spot) -> bool:
        nodes = self._setting.passages.parts[name]
        if name in spot.within:
            raise Unsupported("it includes itself")
        self._included += sum(1 for _ in every_node(nodes)) if self._included < MOST_INCLUDED else 0
        if self._included >= MOST_INCLUDED:
            raise Unsupported("this scene includes too much already")
        self._setting.included.add(name)
        inner = evolve(spot.inner(), within=(*spot.within, name))
        is_sure = self._nodes(nodes, inner)
        spot.pieces.append(Shared(name.rpartition("\n")[2], inner.pieces))
        return is_sure

    def _link(self, link: Link, spot: _Spot) -> bool:
        label = spot.inner()
        self._nodes(link.label, label)
        test = all_of([*spot.opened, *(each for each in spot.guard if not each.is_guess)])
        outcome = Outcome(self._new_effects())
        offer = Offer(label.pieces if has_words(label.pieces) else _unlabelled(link), test, outcome)
        if link.ask:
            with self._carrying(spot, f"The question for ${link.ask}") as meaning:
                offer.ask = meaning.variable(link.ask)
                outcome.effects.written.add(offer.ask)
        is_link = link.repeats or any(isinstance(node, Goto) for node in link.body)
        if not is_link or any(
            isinstance(node, Link | Include | Prompt) for node in every_node(link.body)
        ):
            offer.flag = outcome.effects.spare(f"opened_{slug(words_of(link.label), 3)}", bool)
        opened = (Formula(bool, (offer.flag,)),) if offer.flag else ()
        if not is_link:
            offer.test = all_of([test, negated(opened[0])])
        place = len(self.draft.offers)
        inside = _Spot(outcome, outcome.pieces, (), opened, spot.within, spot.depth + 1)
        is_sure = self._nodes(link.body, inside)
        does = outcome.jumps or outcome.effects.written or len(self.draft.offers) > place
        if is_choice := bool(does or has_words(outcome.pieces)) and test.value is not False:
            self.draft.offers.insert(place, offer)
        else:
            spot.outcome.notes += outcome.notes
        if link.in_prose:
            spot.pieces.extend([Linked(label.pieces)] if is_choice else label.pieces)
        return is_sure and is_choice


def _included(names: list[str]) -> Nodes:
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
    if len(earlier) > MOST_CASES or len(test.parts) != 3 or test.parts[1] != " == ":
        return False
    return all(
        len(each.parts) == 3
        and each.parts[:2] == test.parts[:2]
        and isinstance(one := each.parts[2], str)
        and isinstance(other := test.parts[2], str)
        and slug(one) != slug(other)
        for each in earlier
    )


def _unlabelled(link: Link) -> list[Piece]:
    alts = [node.alt for node in link.label if isinstance(node, Picture) and node.alt.strip()]
    return [Words(alts[0][:1000] if alts else "Continue")]


def _described(file: str) -> str:
    return capitalised(re.sub(r"[-_]+", " ", PurePosixPath(file).stem))


def source_of(nodes: Nodes) -> str:
    return "".join(
        node.text if isinstance(node, Words) else getattr(node, "source", " ")
        for node in every_node(nodes)
    )
