"""Code that changes variables, and the inputs that let a player do so, as nodes."""

from collections.abc import Iterable, Iterator, Sequence

from solo.authoring.twine.nodes import (
    Branch,
    Const,
    Expr,
    Goto,
    If,
    Link,
    Lost,
    Node,
    Nodes,
    Op,
    Prompt,
    Set,
    Show,
    Var,
    Words,
)

SCRIPT = "Solo runs no JavaScript"
STYLING = "Solo has no styling or animation"
SOUND = "Solo plays no sound or video"
NO_WAIT = "Solo does not wait, so this happens at once"
NO_WEB = "Solo does not link to other pages"
BUILT_IN = "the player has Solo's own commands to save, load and restart"


def statements(code: Iterable[Expr], source: str) -> Nodes:
    return tuple(node for each in code for node in _statement(each, source))


def _statement(code: Expr, source: str) -> Iterator[Node]:
    match code:
        case Op("=", (Var(name), Op("prompt", (question, *_)))):
            yield Prompt(name, (Show(question, source),))
        case Op("=", (Var(name), Op("dm" | "datamap", pairs))) if len(pairs) % 2 == 0:
            for key, value in zip(pairs[::2], pairs[1::2], strict=True):
                own = key.value if isinstance(key, Const) else key.name
                yield from _statement(Op("=", (Var(f"{name}.{own}"), value)), source)
        case Op("=", (Var(name), value)):
            yield Set(name, value, source)
        case Op(".push" | ".pushunique" | ".unshift", (Var(name) as held, *items)):
            yield Set(name, Op("+", (held, Op("a", tuple(items)))), source)
        case Op(".delete" | ".deleteall", (Var(name) as held, *items)):
            yield Set(name, Op("-", (held, Op("a", tuple(items)))), source)
        case Op("engine.play", (target,)):
            yield Goto(target, source)
        case Op("engine.restart" | "ui.restart" | "ui.saves"):
            yield Lost(source, BUILT_IN)
        case _:
            yield Lost(source, "Solo could not read this as setting a variable")


def text_box(name: str, first: Expr, source: str) -> Nodes:
    label = Words(f"Type your answer ({name.strip('_').replace('.', ' ')})")
    return Set(name, first, source), Link((label,), (), repeats=True, in_prose=False, ask=name)


def picker(name: str, options: Sequence[tuple[Expr, Expr]], source: str) -> Nodes:
    """A menu or a cycling link, from each option's label and value. The first is the default."""
    if not options:
        return ()
    offers = (offer(name, label, value, source) for label, value in options)
    return Set(name, options[0][1], source), Show(options[0][0], source), *offers


def offer(name: str, label: Expr, value: Expr, source: str) -> Link:
    words = (Words("Choose: "), Show(label, source))
    return Link(words, (Set(name, value, source),), repeats=True, in_prose=False)


def when(condition: Expr, body: Nodes, source: str) -> If:
    return If((Branch(condition, body, source),))


def timed(body: Nodes) -> Nodes:
    """A passage that moves on after a while waits for the player instead."""
    return tuple(
        Link((), (node,), in_prose=False) if isinstance(node, Goto) else node for node in body
    )


def tick_box(name: str, label: str, off: Expr, on: Expr, source: str) -> Link:
    untick = Branch(Op("==", (Var(name), on)), (Set(name, off, source), Words("Unticked.")), source)
    tick = Branch(None, (Set(name, on, source), Words("Ticked.")), source)
    words = Words(f"Tick or untick: {label or name}")
    return Link((words,), (If((untick, tick)),), repeats=True, in_prose=False)
