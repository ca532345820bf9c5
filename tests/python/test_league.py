import json
import subprocess
import urllib.request

import pytest


@pytest.fixture
def server(desk):
    words = ["parlor", "serve", "--listen=127.0.0.1:0", "--runners=1"]
    with subprocess.Popen(words, cwd=desk.folder, env=desk.environment, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().removeprefix("Parlor is at ").strip()
        process.terminate()


def post(server, path, body, token=None):
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = urllib.request.Request(f"{server}/api/v1{path}", json.dumps(body).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return json.load(answer)


def sign_up(server, name):
    return post(server, "/accounts", {"name": name, "email": f"{name}@example.org", "password": "long enough"})["token"]


def test_a_runner_that_has_the_module_checks_the_searching_starter(desk, server):
    teacher, student = sign_up(server, "teacher"), sign_up(server, "ann")
    desk.parlor("admin", "grant", "teacher@example.org", "--role=organiser")
    league = post(server, "/leagues", {"ruleset": "tictactoe", "move_time_ms": 1000}, teacher)["code"].replace(" ", "-")
    post(server, f"/leagues/{league}/join", {}, student)

    desk.parlor("new-bot", "--lang=python", "--search")
    assert "Version 1 is ready" in desk.parlor("submit", league, "bot.py", f"--server={server}", f"--token={student}")
