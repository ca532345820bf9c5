"""Bots with one habit each. Usage: bot.py HABIT"""

import fcntl
import json
import os
import signal
import sys
import time

MIB = 1 << 20


def turns():
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "turn":
            yield message


def say(text):
    os.write(1, text.encode())


def note(name, text=""):
    with open(name, "a") as file:
        file.write(text + "\n")


def is_first_run():
    first = not os.path.exists("has-run")
    note("has-run")
    return first


def hang():
    # Bounded, so that a failed test leaves nothing for good.
    time.sleep(300)
    os._exit(1)


def note_runner_memory():
    with open(f"/proc/{os.getppid()}/status") as status:
        note("peak-kib", next(line.split()[1] for line in status if line.startswith("VmHWM")))


def first():
    for turn in turns():
        say(turn["legal"][0] + "\n")


def spy():
    for line in sys.stdin:
        note("heard", line.strip())
        if legal := json.loads(line)["legal"]:
            say(legal[0] + "\n")


def remarks():
    for turn in turns():
        print("thought about", len(turn["moves"]), file=sys.stderr, flush=True)
        say(f"{turn['legal'][0]} # depth {len(turn['moves'])} \x1b[2J\n")


def notes_its_process():
    for turn in turns():
        note("seen", f"{os.getpid()} seat {turn['seat']}")
        say(turn["legal"][-1] + "\n")


def gives_up():
    say(next(turns())["legal"][0] + "\n")
    next(turns())


def untidy():
    for turn in turns():
        for piece in " " + turn["legal"][0] + " \r\n":
            say(piece)
            time.sleep(0.002)


def slow_start():
    time.sleep(1)
    lose_at_once()


def lose_at_once():
    for turn in turns():
        say("0\n" if turn["state"]["number"] % 3 else "1\n")


def slow_move():
    for turn in turns():
        time.sleep(0.2)
        say(turn["legal"][0] + "\n")


def late():
    if not is_first_run():
        return lose_at_once()
    say(["0\n", "-1\n", "1\n"][next(turns())["state"]["number"] % 3])
    input()
    # The answer to that turn comes only once the runner has gone on.
    input()
    say("an answer from the game before\n")
    hang()


def unflushed():
    with open(1, "w", buffering=MIB) as buffered:
        buffered.writelines(turn["legal"][0] + "\n" for turn in turns())


def crash_once():
    if not is_first_run():
        return first()
    say(next(turns())["legal"][0] + "\n")
    next(turns())
    raise ValueError("lost the \x1b[31mplot")


def one_game():
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "end":
            return
        say(message["legal"][0] + "\n")


def taken_cell():
    for turn in turns():
        print("thinking hard", file=sys.stderr, flush=True)
        say(turn["moves"][-1] + "\n")


def chatty():
    for turn in turns():
        say("hello \x1b]0;title\x07\n" + turn["legal"][0] + "\n")


def stderr_flood():
    for _ in range(256):
        sys.stderr.buffer.write(b"x" * MIB)
    note_runner_memory()
    first()


def stdout_flood():
    while True:
        say("x" * MIB)


def uabc_flood():
    for _ in range(256):
        sys.stdout.buffer.write(b"x" * MIB)
    print(flush=True)
    note_runner_memory()
    uabc()


def uabc(form="send:{}\n", crashes=False):
    for line in sys.stdin:
        note("heard", line.strip())
        word, _, cell = line.strip().partition(" ")
        if word == "init":
            free = [f"{row},{column}" for row in range(3) for column in range(3)]
        elif word in ("move", "opponent"):
            if crashes and len(free) < 9:
                sys.exit(3)
            if cell:
                free.remove(cell)
            say("some logging\n" + form.format(free.pop(0)))


def uabc_bare():
    uabc("{}\r\n")


def uabc_crash_once():
    uabc(crashes=is_first_run())


def codingame():
    note("starts")
    while True:
        note("heard", input())
        legal = [input() for _ in range(int(input()))]
        say(legal[0] + " good luck\n")


def leave_a_child():
    """The lock is held for as long as this process or its child lives."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    fcntl.flock(os.open("alive", os.O_CREAT | os.O_RDWR), fcntl.LOCK_SH)
    if os.fork() == 0:
        hang()
    note("children")


def parent_plays():
    leave_a_child()
    first()
    hang()


def parent_hangs():
    leave_a_child()
    hang()


def parent_exits():
    leave_a_child()
    os._exit(4)


def stalls_in_game_4():
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "end":
            note("ends")
        elif os.path.exists("ends") and os.path.getsize("ends") == 3 and is_first_run():
            hang()
        else:
            say(message["legal"][0] + "\n")


globals()[sys.argv[1]]()
