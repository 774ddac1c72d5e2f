"""attrs classes that are cheap to define and to fill in.

attrs takes half a millisecond over a class, Solo has some two hundred, and a run uses half of them.
So attrs is given each class when it is first used. These classes compare by identity and share one
`__repr__`, and it is mypy that holds a `readonly` one frozen, since a check at run time slows
loading.

`slots=True` is for a class with many instances or in the path of every turn; it is defined at once.
Other options are attrs' own. Unpickling is not a first use, so a class that is sent to another
process and compared there uses attrs itself.
"""

from collections.abc import Callable
from functools import partial
from reprlib import recursive_repr
from typing import TYPE_CHECKING, Any

from attrs import define, fields

__all__ = ["mutable", "readonly"]

# attrs' own `__getstate__` would lose the fields of a subclass that has no slots.
_USUAL: Any = dict.fromkeys(("slots", "eq", "repr", "weakref_slot", "getstate_setstate"), False)
_SIGNS_OF_USE = ("__init__", "__attrs_attrs__")  # making an instance, and asking for the fields


class _FirstUse:
    """Stands for one of those attributes until it is wanted."""

    def __init__(self, cls: type, name: str, finish: Callable[[], object]) -> None:
        self._cls, self._name, self._finish = cls, name, finish

    def __get__(self, instance: object, owner: type) -> Any:
        for name in _SIGNS_OF_USE:
            delattr(self._cls, name)
        self._finish()
        return getattr(owner if instance is None else instance, self._name)


def _decorate(cls: Any = None, /, **options: bool) -> Any:
    if cls is None:
        return partial(_decorate, **options)
    cls.__repr__ = _repr
    finish = partial(define, cls, **_USUAL | options)
    if options.get("slots"):
        return finish()
    for name in _SIGNS_OF_USE:
        setattr(cls, name, _FirstUse(cls, name, finish))
    return cls


@recursive_repr()
def _repr(self: Any) -> str:
    shown = (f"{field.name}={getattr(self, field.name)!r}" for field in fields(type(self)))
    return f"{type(self).__name__}({', '.join(shown)})"


if TYPE_CHECKING:
    from attrs import define as mutable
    from attrs import frozen as readonly
else:
    mutable = readonly = _decorate
