"""`python -m gridway` runs the command."""

import sys

from _gridway_command import main

if __name__ == "__main__":
    sys.exit(main())
