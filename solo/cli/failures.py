"""The one place where whatever stops a command becomes a line of text and an exit status."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import click

from rules.prompts import Fault, Refused
from saves.errors import SaveError
from solo.adventure.problems import FileProblem, Unplayable
from solo.script.prose import harmless
from solo.story.errors import StoryError, WrongOptions


def fail(message: object) -> NoReturn:
    with suppress(OSError):  # there may be nowhere left to say it
        click.echo(harmless(str(message)), err=True)
    raise click.exceptions.Exit(1)


@contextmanager
def reported() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except WrongOptions as error:
        raise click.UsageError(harmless(str(error))) from None
    except (FileProblem, Unplayable, SaveError, StoryError, Refused, Fault) as error:
        fail(error)
    except BrokenPipeError:
        raise  # the reader has seen enough, and click ends quietly
    except OSError as error:
        _drop_output()
        fail(_of_the_system(error))
    except UnicodeError:
        fail("A name or an argument is not valid UTF-8. Rename it, or type it again.")
    except MemoryError as error:
        error.__traceback__ = None  # which holds all that was being built
        fail("There is not enough memory for this. Close other programs, or use smaller files.")


def _of_the_system(error: OSError) -> str:
    cause = error.strerror or str(error)
    if error.filename:
        return f"{error.filename} cannot be used: {cause}."
    if isinstance(error, FileNotFoundError):
        return "The folder that you are in has been deleted. Change to another."
    return f"Solo could not read its input or write its output: {cause}."


def _drop_output() -> None:
    """Python would try a failed write again as it exits, and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(io.UnsupportedOperation):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
