"""The one way to enter a scene, and the one way to take a choice. A new key adds a step here."""

from rules.prompts import ask
from solo.adventure.choices import Choice, Trial
from solo.adventure.functions import HEROS_NAME
from solo.adventure.scenes import Ending, Scene
from solo.script.prose import label
from solo.story.checks import run_check
from solo.story.events import Ended, Entered, Said
from solo.story.fights import run_fight
from solo.story.outcomes import ALWAYS, Onward, Steps, do, ring, say, steps, then
from solo.story.state import State


def end(state: State, ending: Ending) -> None:
    state.ending = ending
    state.events.append(Ended(ending))


def _visit(state: State, trial: Trial) -> None:
    place = state.place = trial.place
    state.counts[place] = state.counts.get(place, 0) + 1


def _arrive(state: State, scene: Scene) -> None:
    state.scene, state.spent, state.round = scene, [], None
    state.entered = Entered(scene.id, "", "")
    state.events.append(state.entered)


def _leave_the_decks(state: State, scene: Scene) -> None:
    state.decks.discard(scene)


def _enter(state: State, scene: Scene) -> Onward | None:
    return scene.enter.run(state) if scene.enter else None


def _title(state: State, scene: Scene) -> None:
    if state.entered and scene.title:
        state.entered.title = scene.title.show(state)


def _picture(state: State, scene: Scene) -> None:
    if state.entered and scene.image:
        state.entered.alt = scene.image.alt.show(state)


def _text(state: State, scene: Scene) -> None:
    """It is worked out after the effects, but shown before what they have to say."""
    text = scene.text.show(state) if scene.text else ""
    if state.entered:
        state.entered.text = text
    else:  # they stopped for the player, who has been shown that much
        state.events.append(Said(text))


def _ending(state: State, scene: Scene) -> None:
    if scene.ending:
        end(state, scene.ending)


def _play_drive(state: State, choice: Choice) -> None:
    if choice.plays and choice.plays in state.hero.drives and state.count(choice.place) == 1:
        state.ruleset.play_drive(state, state.drives[choice.plays])


def _pay_for_flashback(state: State, choice: Choice) -> None:
    state.ruleset.pay_for_flashback(state, choice.effort)


def _ask(state: State, choice: Choice) -> Onward:
    assert choice.ask
    question = label(choice.ask.question.show(state)) if choice.ask.question else ""
    answer = yield ask(question or "Type your answer.")
    if choice.ask.var == HEROS_NAME:
        state.hero.name = answer
    else:
        state.vars[choice.ask.var] = answer
    return None


def _attempt(state: State, choice: Choice) -> Onward:
    if not choice.retry:
        state.spent.append(choice.place)
    return (run_check if choice.check else run_fight)(state, choice)


_ONWARD = (("ending", _ending), ("check", run_check), ("fight", run_fight), ("then", then))

SCENE: Steps[Scene] = steps(
    (ALWAYS, _visit),
    (ALWAYS, _arrive),
    ("once", _leave_the_decks),
    ("enter", _enter),
    ("title", _title),
    ("image", _picture),
    ("text", _text),
    ("enter", ring),
    *_ONWARD,
)
REST_OF_SCENE: Steps[Scene] = steps(*_ONWARD)
CHOICE: Steps[Choice] = steps(
    (ALWAYS, _visit),
    ("plays", _play_drive),
    ("flashback", _pay_for_flashback),
    ("ask", _ask),
    ("do", do),
    ("say", say),
    ("do", ring),
    ("check fight", _attempt),
    ("then", then),
)
