"""`python -m solo` is the `solo` command."""

from solo.cli import main

if __name__ == "__main__":
    main(prog_name="solo")
