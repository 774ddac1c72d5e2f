"""Special Moves, spells and Fixed Gifts: using them, and the Revelations that grow a Gift."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.advancing import Raised
from rules.d6 import vitals
from rules.d6.character import Character, Game
from rules.d6.pool import Extra
from rules.d6.tables import GiftKind, Technique
from rules.events import Ruled, Told
from rules.names import title
from rules.prompts import Option, Procedure, Prompt
from rules.world import adjust

OWN_GIFT = "gift"  # what reveal() calls whichever Fixed Gift the hero has


class Known(NamedTuple):
    """A Special Move or a spell that someone can pay for now."""

    id: str  # as an option
    name: str
    rule: Technique
    rank: int

    @property
    def extra(self) -> Extra:
        return Extra(self.rule.dice * self.rank, self.name)

    def exhausts(self, user: Character) -> bool:
        return 0 < self.rule.stamina >= user.stamina

    def option(self, game: Game, text: str = "") -> Option:
        prices = [vitals.price_of(game.hero, self.rule.stamina)] if self.rule.stamina else []
        prices += [f"{self.rule.mana} Mana"] if self.rule.mana else []
        return Option(self.id, self.name, note="; ".join(filter(None, [*prices, text])))

    def use(self, game: Game) -> None:
        game.events.append(Told("", f"use {self.name}"))
        vitals.set_pool(game, "mana", game.hero.mana - self.rule.mana)
        vitals.pay(game, self.rule.stamina, "")


def usable(game: Game, character: Character | None = None) -> Iterator[Known]:
    """The hero's, unless someone else is named."""
    own, book = character or game.hero, game.rulebook
    for kind, known, rules in ("move", own.moves, book.moves), ("spell", own.spells, book.spells):
        for name, rank in known.items():
            rule = rules[name]
            if rank and rule.mana <= own.mana and affords(game, own, rule.stamina):
                yield Known(f"{kind}:{name}", rule.name or title(name), rule, rank)


def affords(game: Game, character: Character, stamina: int) -> bool:
    """Only the hero pays in Health."""
    is_hero = character is game.hero
    return vitals.can_pay(character, stamina) if is_hero else stamina <= character.stamina


def remedies(game: Game) -> list[Known]:
    if game.hero.dead or not game.hero.hurt(game.rulebook):
        return []
    return [known for known in usable(game) if known.rule.heals]


def mend(game: Game, remedy: Known) -> None:
    remedy.use(game)
    vitals.heal(game, remedy.rule.heals * remedy.rank)


def cannot_cast(game: Game) -> str | None:
    if game.hero.dead:
        return "You are dead, and past healing yourself."
    if remedies(game):
        return None
    return (
        "You have no wound, or no healing that you can pay for. Other spells are offered when "
        "they would help."
    )


def cast(game: Game) -> Procedure[None]:
    by_id = {known.id: known for known in remedies(game)}
    options = [known.option(game, known.rule.text) for known in by_id.values()]
    chosen = options[0].id
    if len(options) > 1:
        chosen = yield Prompt("spell", options, question="Which?", default=chosen)
    mend(game, by_id[chosen])


def reveal(game: Game, gift: str) -> None:
    """A Revelation, which is the only way that a Fixed Gift grows."""
    hero = game.hero
    if hero.gift != GiftKind.FIXED:
        ruling = "To someone with a Fixed Gift, that would have been a Revelation."
        game.events.append(Ruled(ruling))
        return
    adjust(game, "Revelation", "revelations", hero.revelations + 1)
    for name in list(hero.gifts)[:1] if gift == OWN_GIFT else [gift]:
        hero.gifts[name] = min(hero.gifts.get(name, 0) + 1, game.rulebook.advancement.most_rank)
        game.events.append(Raised(name, hero.gifts[name]))
