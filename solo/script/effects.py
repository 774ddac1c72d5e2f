"""Compiling effects: the lines of a `do` or an `enter`."""

import ast
from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from rules.prompts import Procedure
from rules.schema import Code, Flaw
from solo.script.parse import SEVERAL_EFFECTS, parse_effects
from solo.script.scope import Flaws, Names
from solo.script.translate import Translator


@frozen(eq=False)
class Effects:
    # Runs them or, if one may stop for the player, gives a Procedure that does.
    # Only a call can stop.
    run: Callable[[object], Procedure[None] | None]
    calls: tuple[tuple[str, str], ...]  # each function called, alone and with each id given to it
    source: str  # as they were written, a line to each


def compile_effects(source: str, names: Names) -> Effects:
    translator = Translator(names, in_effect=True)
    body, offset = ["pass"], 0
    flaws: list[Flaw] = []
    for line in source.split("\n"):
        try:
            body += [_effect(translator, node) for node in parse_effects(line)]
        except Flaws as error:
            translator.flaws += error.found
        flaws += (evolve(flaw, offset=offset) for flaw in translator.flaws)
        translator.flaws = []
        offset += len(line) + 1
    translator.flaws = flaws
    translator.finish()
    return Effects(translator.python.define(body), tuple(translator.calls), source)


def in_turn(steps: Sequence[Effects]) -> Effects:
    """Several effects as one."""

    def run(game: object) -> Procedure[None]:
        for step in steps:
            yield from step.run(game) or ()

    def assign(game: object) -> None:
        for step in steps:
            step.run(game)

    calls = tuple(call for step in steps for call in step.calls)
    source = "\n".join([step.source for step in steps])
    return steps[0] if len(steps) == 1 else Effects(run if calls else assign, calls, source)


def _effect(translator: Translator, node: ast.stmt) -> str:
    match node:
        case (
            ast.Assign(value=ast.Tuple())
            | ast.AugAssign(value=ast.Tuple())
            | ast.Expr(value=ast.Tuple())
        ):
            advice = f"A comma cannot join effects. {SEVERAL_EFFECTS}"
        case ast.Assign(targets=[target], value=value):
            return _assignment(translator, target, value)
        case ast.AugAssign(target=target, op=ast.Add() | ast.Sub() as op, value=value):
            return _assignment(translator, target, ast.BinOp(target, op, value))
        case ast.AugAssign():
            advice = "Only =, += and -= set a variable. Write it out, as in x = x * 2."
        case ast.Expr(value=ast.Call(func=ast.Name(id=name), args=args, keywords=[])):
            return translator.call(name, args, wants_value=False)[0]
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            advice = "== only compares. Write a single = to set a variable."
        case _:
            advice = "This is not an effect. Effects look like alarm += 1, or give('rope')."
    return translator.wrong(Code.SYNTAX, advice)[0]


def _assignment(translator: Translator, target: ast.expr, value: ast.expr) -> str:
    match target:
        case ast.Name(id=name):
            code, holds = translator.variable(name, to_set=True)
            return f"{code} = {translator.expect(value, holds, f'The variable {name}')}"
        case ast.Attribute(value=ast.Name(id=owner), attr=name):
            field = translator.field(owner, name)
            code = translator.expect(value, field.gives if field else None, f"hero.{name}")
            if field and not field.write:
                fields = translator.scope.fields
                settable = ", ".join(f"hero.{name}" for name in fields if fields[name].write)
                message = f"hero.{name} cannot be set. These can: {settable}."
                translator.wrong(Code.WRONG_TYPE, message)
            return f"{translator.bind(field and field.write)}(game, {code})"
    return translator.wrong(Code.SYNTAX, "Set one variable a line, as in alarm = 1.")[0]
