"""Copies the one account in a SQLite file many times over, as older accounts with names of their own."""

import sqlite3
import sys

COPY = """INSERT INTO players (id, name, kind, email, email_key, password, created_at, updated_at, search_key)
    SELECT ?1, ?2, kind, ?3, ?3, password, created_at, updated_at, lower(?2) || char(10) || ?3
    FROM players WHERE email_key = 'head@example.org'"""


def add_accounts(db: sqlite3.Connection, count: int) -> None:
    numbers = range(1, count + 1)
    db.executemany(COPY, ((f"{n:024}", f"Pupil {n:06}", f"pupil.{n:06}@school.example.org") for n in numbers))


if __name__ == "__main__":
    with sqlite3.connect(sys.argv[1]) as connection:
        add_accounts(connection, int(sys.argv[2]))
    connection.close()
