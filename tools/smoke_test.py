"""Tries the wheel and the archive that tools/package has made, as their users would.

    python3 tools/smoke_test.py target/dist

It works in a temporary folder, on Linux, macOS and Windows.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

PROGRAM = "parlor.exe" if os.name == "nt" else "parlor"


def run(*words: str | Path) -> str:
    print("$", *words, flush=True)
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, encoding="utf-8", timeout=600).stdout


def play(parlor: Path, player: str) -> None:
    summary = json.loads(run(parlor, "match", "uttt", player, "house:hard", "--games=2", "--grace=20s", "--json"))
    if summary["games"] != 2 or summary["forfeits"]:
        sys.exit(f"The match went wrong: {summary}")


def check_entry(parlor: Path) -> None:
    """Each system's shell reads quotes in its own way, and Python on Windows does not assume UTF-8."""
    Path("entry").mkdir()
    Path("entry/my bot.py").write_text("raise Exception('\N{CHECK MARK}')", encoding="utf-8")
    for command in ("""'python "my bot.py"'""", """["python", "my bot.py"]"""):
        Path("entry/bot.toml").write_text(f"run = {command}", encoding="utf-8")
        ran = subprocess.run([parlor, "check", "uttt", "entry"], check=False, capture_output=True, encoding="utf-8")
        if "Exception: \N{CHECK MARK}" not in ran.stdout:
            sys.exit(f"The entry with run = {command} went wrong: {ran.stdout!a} {ran.stderr!a}")


def serve(parlor: Path, packages: Path) -> None:
    words: list[str | Path] = [parlor, "serve", "--listen=127.0.0.1:0", "--packages", packages]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().removeprefix("Parlor is at ").strip() if server.stdout else ""
            if not url:
                sys.exit("The server did not start.")
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            if b"<script" not in browser.open(url).read():
                sys.exit("The server has no web app.")
            kinds = {package["kind"] for package in json.load(browser.open(f"{url}/api/v1/packages"))}
            if not kinds >= {"wheel", "archive"}:
                sys.exit(f"Of the packages, the server knows only {kinds}.")
        finally:
            server.terminate()


def try_wheel(dist: Path) -> None:
    venv.create("env", with_pip=True)
    scripts = Path("env", "Scripts" if os.name == "nt" else "bin").resolve()
    os.environ["PATH"] = f"{scripts}{os.pathsep}{os.environ['PATH']}"
    run(scripts / "python", "-m", "pip", "install", "--no-index", "--only-binary=:all:", "-f", dist, "parlor-games")
    run(scripts / "python", "-m", "parlor_games", "new-bot", "--lang=python", "--search")
    play(scripts / PROGRAM, "bot.py")
    check_entry(scripts / PROGRAM)
    serve(scripts / PROGRAM, dist)


def try_archive(dist: Path) -> None:
    (archive,) = (path for path in dist.glob("parlor-*") if "-source." not in path.name)
    shutil.unpack_archive(archive, "unpacked")
    (parlor,) = Path("unpacked").resolve().glob(f"*/{PROGRAM}")
    play(parlor, "house:easy")
    serve(parlor, dist)


def main() -> None:
    dist = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        try:
            try_wheel(dist)
            try_archive(dist)
        finally:
            # Windows cannot remove a folder that a process is in.
            os.chdir(dist)
    print("Both work.")


if __name__ == "__main__":
    main()
