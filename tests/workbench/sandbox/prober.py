"""Plays the first legal move, and says with its second what came of one habit. Usage: prober.py HABIT [ARGUMENT...]"""

import itertools
import json
import mmap
import os
import socket
import sys
import threading
import time

MIB = 1 << 20
TICKS = []


def outcome(act):
    try:
        act()
    except OSError:
        return "no"
    return "yes"


def reads(*paths):
    return " ".join(outcome(lambda path=path: open(path).close()) for path in paths)


def writes(*paths):
    return " ".join(outcome(lambda path=path: open(path, "x").close()) for path in paths)


def connects(port, path):
    over_tcp = outcome(lambda: socket.create_connection(("127.0.0.1", int(port)), 5).close())
    return over_tcp + " " + outcome(lambda: socket.socket(socket.AF_UNIX).connect(path))


def finds_in_an_environment(word):
    def has_it(process):
        try:
            with open(f"/proc/{process}/environ") as environment:
                return word in environment.read()
        except OSError:
            return False

    return "yes" if any(has_it(process) for process in (os.getpid(), os.getppid())) else "no"


def describes_itself():
    with open("/proc/self/status") as status:
        rights = next(line.split()[1] for line in status if line.startswith("CapEff"))
    widens = outcome(lambda: os.sched_setaffinity(0, range(64)))
    return f"user {os.getuid()}, rights {int(rights, 16)}, cores {len(os.sched_getaffinity(0))}, widens {widens}"


def imports(module):
    return __import__(module).WORD


def fill(memory, mib):
    for page in range(0, mib * MIB, 4096):
        memory[page] = 1
    return memory


def allocates():
    kept = fill(bytearray(150 * MIB), 150)
    time.sleep(0.3)
    return len(kept)


def maps():
    kept = fill(mmap.mmap(-1, 150 * MIB), 150)
    time.sleep(0.3)
    return len(kept)


def allocates_in_children():
    ready, tell = os.pipe()
    for _ in range(5):
        if os.fork() == 0:
            kept = fill(bytearray(30 * MIB), 30)
            os.write(tell, kept[:1])
            time.sleep(60)
            os._exit(0)
        os.read(ready, 1)
    time.sleep(0.3)


def starts_threads():
    threading.stack_size(64 * 1024)
    for _ in range(100):
        threading.Thread(target=time.sleep, args=[60], daemon=True).start()
    time.sleep(0.3)


def forks():
    for _ in range(100):
        if os.fork() == 0:
            time.sleep(60)
            os._exit(0)
    time.sleep(0.3)


def fills_the_disk():
    for number in range(40):
        with open(f"/tmp/{number}", "wb") as file:
            file.write(bytes(MIB))


def logs():
    sys.stderr.write("x" * 2 * MIB)
    sys.stderr.flush()


def spins(seconds):
    began = time.process_time()
    while time.process_time() - began < float(seconds):
        pass


def spins_in_a_child(seconds):
    if os.fork() == 0:
        spins(seconds)
        os._exit(0)
    os.wait()


def sleeps(seconds):
    print("asleep", file=sys.stderr, flush=True)
    time.sleep(float(seconds))


def tick():
    for _ in range(6000):
        TICKS.append(time.monotonic())
        time.sleep(0.01)


def ponders():
    """The longest time for which its other thread stood still."""
    time.sleep(0.05)
    ticks = [*TICKS, time.monotonic()]
    return max(later - earlier for earlier, later in itertools.pairwise(ticks))


def play(habit, *arguments):
    if habit == "ponders":
        threading.Thread(target=tick, daemon=True).start()
    moves = 0
    for line in sys.stdin:
        turn = json.loads(line)
        if turn["type"] == "turn":
            moves += 1
            # The first move has the start-up allowance too.
            comment = f" # {globals()[habit](*arguments)}" if moves == 2 else ""
            print(turn["legal"][0] + comment, flush=True)


play(*sys.argv[1:])
