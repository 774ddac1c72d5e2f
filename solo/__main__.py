"""The `solo` command as a process: its streams, its signals and its garbage collector."""

import atexit
import gc
import io
import sys

# New objects between searches for garbage. Loading makes many and leaves none, and games leave few.
RARELY = 1_000_000
INTERRUPTED = 130  # the exit status, as shells report it


def run() -> None:
    try:
        _set_up_streams()
        _leave_when_told()
        gc.set_threshold(RARELY)
        from solo.cli import main  # here, so that Ctrl-C during the imports is caught

        atexit.register(gc.freeze)  # which spares a last search through memory for garbage
        main(prog_name="solo")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except RuntimeError as error:  # Python 3.11 wraps a Ctrl-C that comes as a class is being made
        if not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        sys.exit(INTERRUPTED)


def _set_up_streams() -> None:
    if sys.stdout is None:
        sys.exit("Solo has nowhere to write: standard output is closed.")
    sys.stderr = sys.stderr or io.StringIO()
    encodings = ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8"))
    for stream, encoding in encodings:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace", newline=None)


def _leave_when_told() -> None:
    """By an exception, so that a write in progress is finished or undone."""
    import signal

    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda caught, _: sys.exit(128 + caught))


if __name__ == "__main__":
    run()
