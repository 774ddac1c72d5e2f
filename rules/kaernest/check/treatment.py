"""Treating the Conditions that harm leaves."""

from rules.conditions import Cause, end
from rules.kaernest.check.assess import Check
from rules.kaernest.check.run import make_check
from rules.kaernest.hero.character import Game
from rules.kaernest.hero.recovery import carer
from rules.kaernest.tables import Track
from rules.names import title
from rules.prompts import Option, Procedure, Prompt


def cannot_treat(game: Game) -> str | None:
    if not any(Cause.HARM in causes for causes in game.hero.conditions.values()):
        return "You have no Condition from harm to treat."
    if not _treatable(game):
        body, mind = (title(game.rulebook.harm.track(track).healer) for track in Track)
        return (
            f"It takes {body} for the body or {mind} for the mind, and one try between full rests."
        )
    return None


def treat(game: Game) -> Procedure[None]:
    """The hero rolls the healer's skill, helped by a companion who has it too."""
    treatable = _treatable(game)
    skills = {name: game.rulebook.harm.track(track).healer for name, track in treatable.items()}
    options = [Option(name, title(name), note=title(skill)) for name, skill in skills.items()]
    condition = options[0].id
    if len(options) > 1:
        condition = yield Prompt("treat", options, question="Treat which?", default=condition)
    helper, rules = carer(game, treatable[condition]), game.rulebook.recovery
    game.hero.used_since_rest.append(f"treat:{condition}")
    check = Check(skill=skills[condition], difficulty=rules.treat_difficulty, help=helper)
    if (yield from make_check(game, check, game.stakes())).succeeded:
        end(game, game.hero, condition, {Cause.HARM})


def _treatable(game: Game) -> dict[str, Track]:
    """Each Condition that can be treated now, with the track that it came from."""
    hero, found = game.hero, {}
    for track in Track:
        rules = game.rulebook.harm.track(track)
        skilled = hero.skills.get(rules.healer, 0) >= game.rulebook.recovery.treat_rank
        for name in rules.leaves if skilled or carer(game, track) else ():
            tried = f"treat:{name}" in hero.used_since_rest
            if Cause.HARM in hero.conditions.get(name, ()) and not tried:
                found[name] = track
    return found
