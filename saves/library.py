"""sqlite-utils, imported without the date parser that only its recipes use.

That parser is a quarter of the library's start-up. It is still loaded if anything touches it.
"""

import sys
from contextlib import suppress
from importlib.util import LazyLoader, find_spec, module_from_spec

__all__ = ["Database", "Migrations"]


def _put_off(package: str, name: str) -> None:
    spec = None if package in sys.modules else find_spec(f"{package}.{name}")
    if spec and spec.loader:
        spec.loader = LazyLoader(spec.loader)
        module = sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(module)
        setattr(sys.modules[package], name, module)


with suppress(ImportError):  # a later sqlite-utils may do without it
    _put_off("dateutil", "parser")

from sqlite_utils import Database, Migrations  # noqa: E402
