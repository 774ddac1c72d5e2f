"""Turning what can go wrong in a user's files and saves into a message and exit status 1."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from solo.script.prose import harmless


def fail(message: object) -> NoReturn:
    click.echo(harmless(str(message)), err=True)
    raise click.exceptions.Exit(1)


@contextmanager
def reported(*errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        fail(error)
    except MemoryError as error:
        error.__traceback__ = None  # which holds all that was being built
        fail("There is not enough memory for this. Close other programs, or use smaller files.")
