"""Threads: the goals and questions that are open, their progress, and their reward."""

import re
from functools import partial

from rules.events import Voice
from rules.inventory import set_xp
from rules.names import capitalised, sentence
from rules.prompts import Refused
from rules.spelling import plain
from solo.story.events import Said
from solo.story.notebook import THREAD, Entry
from solo.story.state import State
from solo.table.deeds import AS_STORY, Deed, Noted, advise, at_colon, last_word
from solo.table.finding import bare_words, bring_up, could_mean, fitting, open_threads, the_one
from solo.table.unrest import stir

MOST_STEPS = 20
STEPS_PER_XP = 2
_LEAD = re.compile(r"^(?:(?:on|for) )?(?:(?:the )?[Tt]hread\b ?#?)?")
_OPENED = "threads:opened"


def thread(state: State, line: str) -> Deed:
    steps = re.search(r"(?:,? in |[ ,:(]+)(\d{1,9}) steps?\)?\.?$", line)
    text, size = (line[: steps.start()], int(steps[1])) if steps else (line, 0)
    if not bare_words(text) or (steps and not 1 <= size <= MOST_STEPS):
        raise Refused(
            f"Give a goal or a question, and from 1 to {MOST_STEPS} steps if you like, "
            "as in: thread Find the wreckers, 4 steps"
        )
    was = next((t for t in open_threads(state) if bare_words(t.name) == bare_words(text)), None)

    def begin() -> None:
        if was:
            most = size or was.size
            entry = was._replace(size=most, progress=min(was.progress, most or MOST_STEPS))
            state.events.append(Noted("changed", f"Thread {shown(entry)}"))
        else:
            state.add_one(_OPENED)
            entry = Entry(THREAD, str(state.count(_OPENED)), capitalised(text), size=size)
            lead = "A question hangs over you" if text.endswith("?") else "You have a purpose"
            aside = sentence(f"{lead}: {entry.name}")
            state.events.append(Noted("thread_opened", f"Thread {shown(entry)}", aside))
        state.notebook.put(entry)
        bring_up(state, text)

    return begin


def progress(state: State, line: str) -> Deed:
    name, count = last_word(line := _LEAD.sub("", line))
    ids = [each.id for each in open_threads(state)]
    is_steps = name or count[:1] in "+-" or (len(ids) == 1 and count not in ids)
    if not (re.fullmatch("[+-]?[0-9]{1,3}", count) and is_steps):
        name, count = line, "1"
    return partial(advance, state, _meant(state, name), int(count))


def advance(state: State, entry: Entry, steps: int) -> None:
    now = max(0, min(entry.progress + steps, entry.size or MOST_STEPS))
    entry = entry._replace(progress=now)
    state.notebook.put(entry)
    voice = Voice.GAIN if steps > 0 else Voice.LOSS
    state.events.append(Noted("progress", f"Thread {shown(entry)}", voice=voice))
    if now and now == entry.size:
        advise(state, f"The end is in reach. When it comes, type close {entry.id}.")


def close(state: State, line: str) -> Deed:
    name, how = at_colon(_LEAD.sub("", line))
    entry = _meant(state, name)

    def finish() -> None:
        state.notebook.put(entry._replace(gone=True))
        state.events += [Said(sentence(how))] if how else []
        aside = sentence(f"That is settled: {entry.name}")
        state.events.append(Noted("thread_closed", f"Closed: {entry.name}", aside))
        set_xp(state, state.hero.xp + 1 + entry.progress // STEPS_PER_XP, "for closing a thread")
        stir(state, -1)

    return finish


def served_by(state: State, words: str) -> Entry | None:
    """The one open thread that a check is for, if its words name one."""
    found = fitting(open_threads(state), words.removeprefix("thread "))
    if found[1:]:
        raise could_mean(words, [each.name for each in found])
    return found[0] if found else None


def shown(entry: Entry) -> str:
    steps = f" ({entry.progress} {f'of {entry.size}' if entry.size else 'so far'})"
    return f"{entry.id}: {entry.name}{steps if entry.size or entry.progress else ''}"


def _meant(state: State, name: str) -> Entry:
    threads = open_threads(state)
    if not threads:
        raise Refused(f"No thread is open. Open one with: thread TEXT. {AS_STORY}")
    advice = f"Give its number or a few of its words; recap threads lists them. {AS_STORY}"
    if not name and threads[1:]:
        raise Refused(f"Which thread? {advice}")
    return the_one(threads, plain(name), "thread", advice) if name else threads[0]
