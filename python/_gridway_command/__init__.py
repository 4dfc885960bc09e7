"""The `gridway` command. It starts outside the package, whose import outlasts most runs."""

import importlib.util
import signal
import sys


def main() -> int:
    """Runs the command on `sys.argv`, and returns its exit status."""
    if "gridway" not in sys.modules and (spec := importlib.util.find_spec("gridway")):
        # The native module needs only the package's folder, and neither its code nor NumPy.
        sys.modules["gridway"] = importlib.util.module_from_spec(spec)
    from gridway._native import run_command

    # Python's handler only leaves a note for Python code, and none runs until the command ends.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv)
