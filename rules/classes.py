"""attrs classes that are cheap to define and to fill in.

Writing methods for classes is most of Solo's start-up, and a check of frozenness at run time is a
fifth of loading. So these compare by identity and share one `__repr__`, and it is mypy that holds
a `readonly` class frozen. A class that is compared or hashed by value uses attrs' own decorators.
"""

from functools import partial
from reprlib import recursive_repr
from typing import TYPE_CHECKING

from attrs import define, fields

__all__ = ["mutable", "readonly"]

if TYPE_CHECKING:
    from attrs import define as mutable
    from attrs import frozen as readonly
else:

    def mutable(cls=None, /, *, kw_only=False):
        if cls is None:
            return partial(mutable, kw_only=kw_only)
        cls.__repr__ = _repr
        return define(cls, kw_only=kw_only, eq=False, repr=False, weakref_slot=False)

    readonly = mutable

    @recursive_repr()
    def _repr(self):
        shown = (f"{field.name}={getattr(self, field.name)!r}" for field in fields(type(self)))
        return f"{type(self).__name__}({', '.join(shown)})"
