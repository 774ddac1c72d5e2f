"""The one way to enter a scene, and the one way to take a choice. A new key adds a step here."""

from rules.prompts import Procedure, ask
from solo.adventure.choices import Choice, Question
from solo.adventure.functions import HERO_NAME
from solo.adventure.scenes import Ending, Scene
from solo.script.prose import label
from solo.story.checks import run_check
from solo.story.events import Ended, Entered, Said
from solo.story.fights import run_fight
from solo.story.outcomes import Onward, branch, do_and_say, ring
from solo.story.state import State


def enter(state: State, scene: Scene) -> Onward:
    place = state.place = scene.place
    state.counts[place] = state.counts.get(place, 0) + 1
    state.scene, state.spent, state.round = scene, [], None
    state.entered = entered = Entered(scene.id, "", "")
    state.events.append(entered)
    if scene.once:
        state.decks.discard(scene)
    if scene.enter:
        yield from scene.enter.run(state) or ()

    # Its words are worked out after the effects, but shown before what those have to say.
    if scene.title:
        entered.title = scene.title.show(state)
    if scene.image:
        entered.alt = scene.image.alt.show(state)
    if scene.text and state.entered:
        entered.text = scene.text.show(state)
    elif scene.text:  # the effects stopped for the player, who has been shown that much
        state.events.append(Said(scene.text.show(state)))

    if state.ringing and (by_clock := (yield from ring(state))):
        return by_clock
    if scene.ending or scene.check or scene.fight or scene.then:
        return (yield from lead_on(state, scene))
    return scene.way


def lead_on(state: State, scene: Scene) -> Onward:
    """All that a scene does between its words and its choices."""
    if scene.ending:
        end(state, scene.ending)
    way = None
    if scene.check or scene.fight:
        way = yield from (run_check if scene.check else run_fight)(state, scene)
    return way or (yield from branch(state, scene)) or scene.way


def take(state: State, choice: Choice) -> Onward:
    place = state.place = choice.place
    times = state.counts[place] = state.counts.get(place, 0) + 1
    # Not by `drive_played`: the careful bot would take a second look at the count for the story's.
    if choice.plays and times == 1 and choice.plays in state.hero.drives:
        state.ruleset.play_drive(state, state.drives[choice.plays])
    if choice.flashback:
        state.ruleset.pay_for_flashback(state, choice.effort)
    if choice.ask:
        yield from _ask(state, choice.ask)
    if (choice.do or choice.say) and (by_clock := (yield from do_and_say(state, choice))):
        return by_clock
    if choice.check or choice.fight:
        if not choice.retry:
            state.spent.append(place)
        if way := (yield from (run_check if choice.check else run_fight)(state, choice)):
            return way
    return (yield from branch(state, choice)) if choice.then else choice.way


def end(state: State, ending: Ending) -> None:
    state.ending = ending
    state.events.append(Ended(ending))


def _ask(state: State, question: Question) -> Procedure[None]:
    words = label(question.question.show(state)) if question.question else ""
    answer = yield ask(words or "Type your answer.")
    if question.var == HERO_NAME:
        state.hero.name = answer
    else:
        state.vars[question.var] = answer
