"""TOML as people type it: loading it, and saying in their words what is wrong with it."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from tablelaw.errors import Refusal
from tablelaw.text import plain_dashes

CONTENT = Path(__file__).with_name("content")
MAX_TOML_CHARACTERS = 200_000

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "array": "a list",
    "object": "a table",
    "bool": "true or false",
}


@cache
def shipped(name: str) -> dict[str, Any]:
    """One of the tables under content/, such as `pf1/armor`."""
    return tomllib.loads((CONTENT / f"{name}.toml").read_text("utf-8"))


def load_toml(text: str, what: str) -> dict[str, Any]:
    if len(text) > MAX_TOML_CHARACTERS:
        raise Refusal(f"The {what} is over the limit of {MAX_TOML_CHARACTERS:,} characters.")
    if re.search(r"(?m)^[^=\n#.]*(?:\.[^=\n#.]*){100}", text):  # such keys take tomllib quadratic time
        raise Refusal(f"The {what} is nested too deeply.")
    # Word processors and phones curl quotes and lengthen minus signs.
    retyped = plain_dashes(text).translate(str.maketrans("“”\xa0", '"" '))
    retyped = re.sub(r"(?m)^```\w*$", "", retyped)  # and chats put a fence around code
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(retyped)
    except RecursionError:
        raise Refusal(f"The {what} is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(f"The {what} is not valid TOML: {error}.") from None


def explained(error: str, whole: str) -> str:
    """One of msgspec's type errors, for whoever wrote the file. `whole` names the value that was converted."""
    problem, _, path = error.partition(" - at ")
    key = path.rpartition("$.")[2].strip("`").replace("[...]", "").replace("$", whole) or whole
    if expected := re.match(r"Expected `(\w+)[^`]*`,", problem):
        return f"'{key}' needs {_KINDS.get(expected[1], expected[1])}."
    problem = problem.replace("Object missing required field", "it needs").replace("Invalid enum value", "it cannot be")
    return f"'{key}' is wrong: {problem.replace('`', chr(39))[:120]}."
