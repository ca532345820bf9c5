"""Multiplies the finished games in a SQLite file, as older games of the same players."""

import sqlite3
import sys

# Each table, with its columns that hold the id of a lobby, a match or a game, and the rows to copy.
TABLES: dict[str, tuple[set[str], str]] = {
    "lobbies": ({"id"}, "1"),
    "members": ({"lobby"}, "1"),
    "contests": ({"lobby"}, "ended_at IS NOT NULL"),
    "matches": ({"id", "lobby", "game"}, "state = 'finished'"),
    "games": ({"id", "lobby", "match_id"}, "result IS NOT NULL"),
    "events": ({"game"}, "1"),
    "entries": ({"match_id"}, "1"),
}


def multiply(db: sqlite3.Connection, times: int) -> None:
    for table, (ids, wanted) in TABLES.items():
        db.execute(f"CREATE TEMP TABLE originals AS SELECT * FROM {table} WHERE {wanted}")
        special = {name: f"?1 || substr({name}, 4)" for name in ids} | {"code": "?1 || code", "listed": "0"}
        names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
        columns = ", ".join(special.get(name, name) for name in names)
        copies = [(f"0{copy:02}",) for copy in range(1, times)]
        db.executemany(f"INSERT INTO {table} SELECT {columns} FROM originals", copies)
        db.execute("DROP TABLE originals")


if __name__ == "__main__":
    with sqlite3.connect(sys.argv[1]) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000")
        multiply(connection, int(sys.argv[2]))
    connection.execute("PRAGMA journal_mode = WAL")
    connection.close()
