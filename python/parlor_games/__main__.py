"""`python -m parlor_games` is the `parlor` command, for when pip has put that outside the PATH."""

import os
import signal
import subprocess
import sys

from ._command import find_command

if __name__ == "__main__":
    words = [find_command(), *sys.argv[1:]]
    if os.name == "posix":
        os.execv(words[0], words)
    # Windows cannot replace a process. Ctrl-C reaches the command too, which is left to end in its own time.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(words))
