"""Adds ladder games to the one league in a SQLite file, between entries that are near each other in strength."""

import random
import sqlite3
import sys
from collections import Counter

# The standard deviation of the entries' strengths, in Elo.
SPREAD = 400
# An opponent is within this share of the field, to either side.
REACH = 0.15

GAME = """INSERT INTO league_games SELECT ?1, league, stage, ?2, record, at
    FROM league_games WHERE id = ?3"""
SEAT = "INSERT INTO entry_games (entry, place, game, seat, outcome) VALUES (?, ?, ?, ?, ?)"
SCORE = """INSERT INTO entry_scores SELECT id, 'ladder', ?1, ?2, ?3, 0, ?4, 0, 0, 0, ?3 + ?4 FROM leagues WHERE true
    ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses"""


def play(entries: list[str], count: int) -> list[tuple[str, str]]:
    """The winner and the loser of each game."""
    rng = random.Random(1)
    rng.shuffle(entries)
    strengths = sorted(rng.gauss(0, SPREAD) for _ in entries)
    reach = int(REACH * len(entries))
    games: list[tuple[str, str]] = []
    while len(games) < count:
        one = rng.randrange(len(entries))
        other = one + rng.randint(1, reach)
        if other >= len(entries):
            continue
        chance = 1 / (1 + 10 ** ((strengths[other] - strengths[one]) / 400))
        for _ in range(2):
            winner, loser = (one, other) if rng.random() < chance else (other, one)
            games.append((entries[winner], entries[loser]))
    return games


def add_games(db: sqlite3.Connection, count: int) -> None:
    entries = [entry for (entry,) in db.execute("SELECT id FROM league_entries ORDER BY id")]
    (original,) = db.execute("SELECT id FROM league_games").fetchone()
    games = {f"{number:024}": pair for number, pair in enumerate(play(entries, count))}
    db.executemany(GAME, ((game, " ".join(pair), original) for game, pair in games.items()))

    seats = [(winner, f"1{game}0", game, 0, "win") for game, (winner, _) in games.items()]
    seats += [(loser, f"3{game}1", game, 1, "loss") for game, (_, loser) in games.items()]
    db.executemany(SEAT, sorted(seats))

    wins = Counter(games.values())
    pairs = sorted(set(wins) | {(loser, winner) for winner, loser in wins})
    db.executemany(SCORE, ((own, other, wins[own, other], wins[other, own]) for own, other in pairs))
    db.execute("UPDATE leagues SET stored_games = stored_games + ?, revision = revision + 1", (count,))


if __name__ == "__main__":
    with sqlite3.connect(sys.argv[1]) as connection:
        add_games(connection, int(sys.argv[2]))
    connection.close()
