"""The `gridway` command, which `python -m gridway` runs too."""

import signal
import sys

from gridway._native import run_command


def main() -> int:
    """Runs the command on `sys.argv`, and returns its exit status."""
    # Python's handler only leaves a note for Python code, and none runs until the command ends.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
