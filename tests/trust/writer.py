"""A program for the fault tests: `writer.py FILE COUNT COMMAND...` runs the commands in turn, as the terminal would."""

import sys
from itertools import cycle, islice

from tablelaw.cli import main

file, count, *commands = sys.argv[1:]
for command in islice(cycle(commands), int(count)):
    sys.argv = ["tablelaw", "-c", file, *command.split(), "--json"]
    try:
        main()
    except SystemExit as ended:
        if ended.code:
            raise
