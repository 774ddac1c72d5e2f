"""Writing a drafted scene as TOML that a person would want to edit."""

import re
from collections.abc import Container, Iterable, Mapping
from textwrap import fill

from solo.adventure.lore import COMMANDS
from solo.authoring.twine.drafts import Draft, Jump, Offer, Outcome
from solo.authoring.twine.ids import Ids, slug
from solo.authoring.twine.nodes import Lost, Words
from solo.authoring.twine.prose import WIDTH, Snippets, drop_menu, label_of, text_of
from solo.loading.toml import write
from solo.script.prose import harmless

MARK = "NOT IMPORTED"

_DATA = re.compile(r"(;base64,[\w+/=]{20})[\w+/=]{80,}")


def scene_text(draft: Draft, snippets: Snippets, end: str) -> str:
    """`end` is the scene for when no choice is left."""
    header, outcome = f"scene.{write.key_of(draft.id)}", draft.outcome
    staying = [offer for offer in draft.offers if not offer.outcome.leaves]
    changing = {name for offer in staying for name in offer.outcome.effects.written}
    # A copy of a variable is made only if it is read, so the effects are spelled last.
    spelled = [_offered(offer, changing) | _told(offer.outcome, snippets) for offer in draft.offers]
    told = _told(outcome, snippets)
    if draft.offers and outcome.leaves and outcome.jumps:
        told |= {"goto": None, "then": [_branch(jump, ()) for jump in outcome.jumps]}
    resets = [f"{offer.flag} = false" for offer in draft.offers if offer.flag]
    keys = {
        "enter": _one_or_all([*resets, *_effects(outcome)]),
        "image": draft.image
        and {"file": draft.image.file, "alt": label_of([Words(draft.image.alt)])},
        "text": told.pop("say"),
        **told,
        "else": end if draft.may_run_out else None,
        "ending": "end" if draft.is_ending else None,
    }
    tables, ids = (
        [comment(draft.heading) + table(f"[{header}]", keys, outcome.notes)],
        Ids(COMMANDS),
    )
    for offer, own in zip(draft.offers, spelled, strict=True):
        lines = [f"{offer.flag} = true"] * bool(offer.flag) + _effects(offer.outcome)
        keys = (
            {key: own.pop(key) for key in ("text", "if", "ask")} | {"do": _one_or_all(lines)} | own
        )
        name = write.key_of(ids.new(_choice_id(offer)))
        tables.append(table(f"[{header}.choice.{name}]", keys, offer.outcome.notes))
    return "\n".join(tables)


def table(header: str, keys: Mapping[str, object], notes: Iterable[Lost] = ()) -> str:
    lines = [f"{header}\n", *map(noted, dict.fromkeys(notes))]
    return "".join([*lines, *(_pair(key, value) for key, value in write.filled(keys))])


def noted(note: Lost) -> str:
    source = _DATA.sub(r"\1…", note.source).strip()
    if not note.why:
        return comment(source)
    return comment(fill(f"{MARK}: {note.why}.", WIDTH, break_long_words=False)) + comment(
        source, indent="  "
    )


def comment(text: str, indent: str = "") -> str:
    return "".join(f"# {indent}{line}".rstrip() + "\n" for line in harmless(text).splitlines())


def _pair(key: str, value: object) -> str:
    line = write.table("", {key: value})
    if isinstance(value, str) and ("\n" in value or ('"' in value and key in ("text", "say"))):
        if "\\" in value and "'''" not in value and not value.endswith("'"):
            return f"{write.key_of(key)} = '''\n{value}'''\n"
        escaped = value.replace("\\", "\\\\").replace('"""', '""\\"')
        if "\n" in value or len(line) > WIDTH:
            return f'{write.key_of(key)} = """\n{escaped}\n"""\n'
        if "'" not in value:
            return f"{write.key_of(key)} = '{value}'\n"
    if isinstance(value, list) and len(line) > WIDTH and isinstance(value[0], str):
        items = "".join(f"  {write.table('', {'x': each})[len('x = ') : -1]},\n" for each in value)
        return f"{key} = [\n{items}]\n"
    return line


def _offered(offer: Offer, changing: Container[str]) -> dict[str, object]:
    return {
        "text": label_of(offer.label, changing) or "Continue",
        "if": None if offer.test.value else offer.test.spelled(changing),
        "ask": offer.ask,
    }


def _told(outcome: Outcome, snippets: Snippets) -> dict[str, object]:
    drop_menu(outcome.pieces)
    keys: dict[str, object] = {"say": text_of(outcome.pieces, snippets)}
    if jump := _only_way(outcome):
        return keys | {"goto": jump.scene}
    return keys | {"then": [_branch(jump, jump.do) for jump in outcome.jumps]}


def _only_way(outcome: Outcome) -> Jump | None:
    return outcome.jumps[0] if outcome.jumps and outcome.jumps[0].test.value else None


def _branch(jump: Jump, effects: Iterable[str]) -> dict[str, object]:
    test = None if jump.test.value else jump.test.spelled()
    return {"if": test, "do": _one_or_all(list(effects)) or None, "goto": jump.scene}


def _effects(outcome: Outcome) -> list[str]:
    jump = _only_way(outcome)
    return outcome.effects.lines() + (jump.do if jump else [])


def _one_or_all(lines: list[str]) -> str | list[str]:
    return lines[0] if len(lines) == 1 else lines


def _choice_id(offer: Offer) -> str:
    """A player may type an id, so it is made of the words that they see."""
    name = slug(offer.words, 4)
    return name if name[:1].isalpha() else f"choice_{name}".rstrip("_")
