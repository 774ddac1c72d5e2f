"""Where links lead: a scene for each passage, and scenes of our own where that is not enough."""

from collections import defaultdict, deque
from collections.abc import Iterator

from rules.names import fold
from solo.authoring.twine.drafts import Draft, Jump, Offer, Outcome
from solo.authoring.twine.effects import Effects
from solo.authoring.twine.formulas import TRUE, Formula, compared, constant
from solo.authoring.twine.ids import Ids, slug
from solo.authoring.twine.nodes import Const, Lost, Unsupported, Var, Words
from solo.authoring.twine.passages import Passages
from solo.authoring.twine.statements import NO_WEB
from solo.authoring.twine.variables import Variables

LONGEST_NAME = 200  # of a passage, when a variable holds it
_LOOP = "passages go to one another in a circle, so the player is asked to continue"


class Routes:
    def __init__(self, passages: Passages, variables: Variables) -> None:
        self.waiting = deque[str]()  # passages that need a scene
        self.scenes: dict[str, str] = {}  # the id of each that has been asked for
        self.ids = Ids()
        self._parts, self._variables = passages.parts, variables
        self._planned = {name: self._new_id(name) for name in passages.ordinary}
        self._loosely = {fold(name): name for name in reversed(passages.ordinary)}
        self._switches: dict[str, str] = {}  # for a variable that names a passage, its scene
        self.backs: dict[str, str] = {}  # for a passage with a way back, that way's scene
        self._asked: set[str] = set()  # passages that read the name of the one before
        self._own: list[Draft] = []
        self._end = ""

    def passage(self, name: str) -> str:
        """Raises Unsupported."""
        if name in self._parts:
            return name
        if fold(name) in self._loosely:
            return self._loosely[fold(name)]
        if "\n?" in name or not name:
            raise Unsupported("this passage has nothing of that name")
        if "://" in name or name.startswith("mailto:"):
            raise Unsupported(NO_WEB)
        raise Unsupported(f'there is no passage called "{name[:LONGEST_NAME]}"')

    def named_by(self, variable: str) -> list[str]:
        """The passages whose names a variable may hold."""
        values = dict.fromkeys(self._variables.constants([Var(variable)]))
        names = (name for name in values if isinstance(name, str) and len(name) < LONGEST_NAME)
        return [name for name in names if name in self._parts]

    def scene(self, name: str) -> str:
        name = self.passage(name)
        if name not in self.scenes:
            self.scenes[name] = self._planned.get(name) or self._new_id(name)
            self.waiting.append(name)
        return self.scenes[name]

    def switch(self, variable: str) -> str:
        if variable not in self._switches:
            self._switches[variable] = self.ids.new(f"go_to_{slug(variable)}")
            for name in self.named_by(variable):
                self.scene(name)
        return self._switches[variable]

    def back(self, passage: str) -> str:
        if passage not in self.backs:
            self.backs[passage] = self.ids.new(f"back_from_{self.scene(passage)}")
        return self.backs[passage]

    def previous(self, passage: str) -> str:
        """The variable, as the story would name it, that holds the passage before this one."""
        self._asked.add(passage)
        name = f"\nbefore {passage}"
        self._variables.id(name, str, f"before {passage}")
        return name

    def end(self) -> str:
        if not self._end:
            self._end = self.ids.new("the_end")
            self._add(self._end, "Where the story ends when a passage has no link left.")
        return self._end

    def finish(self, drafts: list[Draft]) -> list[Draft]:
        """The scenes of our own."""
        self._lead_back(drafts)
        for variable, scene in self._switches.items():
            draft = self._add(scene, f"Goes to the passage that ${variable} names.")
            names = [name for name in self.named_by(variable) if name in self.scenes]
            draft.outcome.jumps = [*self._cases(variable, names), Jump(TRUE, self.end())]
        for draft in drafts:
            if draft.may_run_out:
                self.end()
        self._break_circles({draft.id: draft for draft in (*drafts, *self._own)})
        return self._own

    def _new_id(self, name: str) -> str:
        return self.ids.new(slug(name) or "passage")

    def _add(self, scene: str, heading: str) -> Draft:
        self._own.append(Draft(scene, "", Outcome(Effects(self._variables), leaves=True), heading))
        return self._own[-1]

    def _cases(self, variable: str, names: list[str]) -> Iterator[Jump]:
        held = Formula(str, (self._variables.id(variable, str),))
        for name in names:
            yield Jump(compared(held, "==", constant(name)), self.scenes[name])

    def _lead_back(self, drafts: list[Draft]) -> None:
        """Each way into a passage with a way back says where it came from."""
        ways_in: dict[str, list[tuple[str, Jump]]] = defaultdict(list)
        for draft in drafts:
            for jump in (jump for outcome in draft.outcomes for jump in outcome.jumps):
                ways_in[jump.scene].append((draft.passage, jump))
        for passage in dict.fromkeys([*self.backs, *sorted(self._asked)]):
            ways = ways_in[self.scenes.get(passage, "")]
            ways = [way for way in ways if way[0] != passage and 0 < len(way[0]) < LONGEST_NAME]
            names = list(dict.fromkeys(name for name, _ in ways)) or [passage]
            if len(names) == 1 and passage not in self._asked:
                for _, jump in ways_in[self.backs[passage]]:
                    jump.scene = self.scenes[names[0]]
                continue
            variable = self.previous(passage)
            self._variables.given[variable] += map(Const, names)
            for name, jump in ways:
                jump.do.append(f"{self._variables.id(variable, str)} = {constant(name).spelled()}")
            if passage in self.backs:
                draft = self._add(self.backs[passage], "Goes back to where the player was.")
                last = Jump(TRUE, self.scenes[names[0]])
                draft.outcome.jumps = [*self._cases(variable, names[1:]), last]

    def _break_circles(self, drafts: dict[str, Draft]) -> None:
        """Scenes that lead to one another with no choice between them could go round for ever."""
        is_open: dict[str, bool] = {}
        for first in drafts:
            path = [] if first in is_open else [(first, iter(drafts[first].outcome.jumps))]
            while path:
                scene, jumps = path[-1]
                jump = next(jumps, None)
                is_open[scene] = jump is not None
                if jump and jump.scene not in is_open:
                    path.append((jump.scene, iter(drafts[jump.scene].outcome.jumps)))
                elif jump and is_open[jump.scene]:
                    drafts[scene].outcome.notes.append(Lost(f"Going to {jump.scene}", _LOOP))
                    jump.scene = self._pause(jump.scene)
                elif not jump:
                    path.pop()

    def _pause(self, scene: str) -> str:
        draft = self._add(self.ids.new(f"on_to_{scene}"), "Waits, so that play cannot go round.")
        onward = Outcome(Effects(self._variables), jumps=[Jump(TRUE, scene)], leaves=True)
        draft.offers.append(Offer([Words("Continue")], TRUE, onward))
        return draft.id
