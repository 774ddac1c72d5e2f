import copy
import pickle

import attrs

from rules.classes import mutable, readonly


@mutable(slots=True)
class Sheet:
    name: str = ""


@mutable
class Character(Sheet):
    health: int = 0


def test_a_copy_keeps_the_fields_of_a_class_and_of_its_base():
    hero = Character("Ysa", 7)
    for twin in copy.deepcopy(hero), pickle.loads(pickle.dumps(hero)):
        assert repr(twin) == "Character(name='Ysa', health=7)"


def test_a_class_that_was_never_made_has_its_fields_and_passes_them_on():
    @readonly(kw_only=True)
    class Item:
        weight: int = 1

    @attrs.frozen(kw_only=True)
    class Gear(Item):
        force: int

    assert attrs.asdict(Gear(force=2)) == {"weight": 1, "force": 2}
    assert Item().weight == 1
