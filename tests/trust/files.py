"""Looking at campaign files and exports from outside."""

import json
import sqlite3
from contextlib import closing

from tablelaw.commands.running import run_words
from tablelaw.commands.session import Session


def tablelaw(*words):
    """One command, as a program that has just started would run it."""
    with closing(Session()) as session:
        return run_words(session, list(map(str, words)))


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def rows_of(path):
    return [sql(path, f"SELECT * FROM {table}") for table in ("meta", "state", "log", "public_log", "posts")]


def lines_of(game, *flags):
    return [json.loads(line) for line in game.run("export", *flags)["text"].splitlines()]


def save(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
    return path
