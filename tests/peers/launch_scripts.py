"""Runs each script in a process of its own, and prints its status. NAME.out gets its output.

Importing a runtime takes longer than a script does, so the processes are forked after that.
"""

import os
import re
import runpy
import sys
from pathlib import Path

PRELUDE = r"(?m)^(?:import |from |sys\.modules|os\.environ).*"

paths = [Path(path) for path in sys.argv[1:]]
for path in paths:
    statements = path.read_text().split('"""\n', 1)[1].replace("; ", "\n")
    for line in re.findall(PRELUDE, statements):
        exec(line, {"os": os, "sys": sys})

for path in paths:
    if child := os.fork():
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        continue
    output = os.open(path.with_suffix(".out"), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666)
    os.dup2(output, 1)
    os.dup2(output, 2)
    sys.argv = [str(path)]
    try:
        runpy.run_path(str(path), run_name="__main__")
    except SystemExit as end:
        print(end.code if isinstance(end.code, str) else "", flush=True)
        os._exit(bool(end.code))  # tearing a runtime down is slow too
    sys.exit("it ended without a status")
