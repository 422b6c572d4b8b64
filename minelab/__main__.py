"""`python -m minelab` is the `minelab` command."""

import sys

from minelab.cli import main

if __name__ == "__main__":
    sys.exit(main())
