"""Marks a generated Moodle download against two fixed opponents, then again with one entry changed."""

import csv
import io
import subprocess
import sys
import time
import zipfile
from pathlib import Path

STARTERS = Path(__file__).resolve().parents[2] / "starters"
FILES = ["bot.py", "bot.js", "Bot.java", "bot.cpp", "bot.rs"]
OPTIONS = "--against house:random --against house:easy --out games.jsonl --resume --csv grades.csv --feedback feedback"
MEMORY_TARGET_MIB = 200


def is_broken(number: int) -> bool:
    """One in each ten, and in each language in turn."""
    return number % 10 == number // 10 % len(FILES)


def hand_in(number: int, version: int) -> tuple[str, bytes]:
    name = FILES[number % len(FILES)]
    comment = "#" if name.endswith(".py") else "//"
    # No two are alike, so each is built.
    code = f"{(STARTERS / name).read_text()}{comment} student {number}, version {version}\n"
    if is_broken(number):
        code += "this is no code (\n"
    if number % 3:
        return name, code.encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as own:
        own.writestr(f"my bot/{name}", code)
    return "my bot.zip", packed.getvalue()


def write_download(entries: int, changed: int | None) -> None:
    with zipfile.ZipFile("download.zip", "w") as download:
        for number in range(entries):
            name, content = hand_in(number, version=2 if number == changed else 1)
            download.writestr(f"Student {number}_{1000 + number}_assignsubmission_file/{name}", content)


def peak_mib(process: int) -> float:
    """Of the runner alone. The figure that `wait4` gives would be that of the largest compiler."""
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return max((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), default=0)


def mark(parlor: str, label: str) -> None:
    games = Path("games.jsonl")
    games.touch()
    games_before = games.read_bytes().count(b"\n")
    began = time.monotonic()
    command = [parlor, "tournament", "uttt", "--entries", "download.zip", *OPTIONS.split()]
    runner = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    peak = 0.0
    while runner.poll() is None:
        peak = max(peak, peak_mib(runner.pid))
        time.sleep(0.02)
    if runner.returncode != 0:
        sys.exit("the tournament failed")
    played = games.read_bytes().count(b"\n") - games_before
    verdict = "met" if peak < MEMORY_TARGET_MIB else "missed"
    print(f"{label}: {played} games in {time.monotonic() - began:.1f} s")
    print(f"  the runner's peak memory is {peak:.0f} MiB; the target of {MEMORY_TARGET_MIB} is {verdict}")


def check_grades(entries: int) -> None:
    with open("grades.csv", encoding="utf-8-sig", newline="") as file:
        grades = list(csv.DictReader(file))
    failed = {int(grade["id"]) - 1000 for grade in grades if grade["status"] != "ok"}
    if len(grades) != entries or failed != set(filter(is_broken, range(entries))):
        sys.exit(f"the grades are wrong: {len(grades)} rows, and these failed: {sorted(failed)}")
    forfeits = sum(int(grade["forfeits"]) for grade in grades)
    report_mib = Path("feedback/report.html").stat().st_size / 2**20
    print(f"  {len(grades)} rows, {len(failed)} broken, {forfeits} forfeits; the report is {report_mib:.1f} MiB")


def main(parlor: str, count: str = "120") -> None:
    entries = int(count)
    for label, changed in [("From an empty cache", None), ("With one entry changed", 3)]:
        write_download(entries, changed)
        mark(parlor, label)
        check_grades(entries)


main(*sys.argv[1:])
