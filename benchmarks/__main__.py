"""`python -m benchmarks [TOPIC...]` prints each figure beside its goal, and exits 1 if one is missed."""

import importlib
import pkgutil
import sys
from pathlib import Path


def main(topics: list[str]) -> int:
    missed = 0
    here = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name != "__main__"]
    for topic in topics or here:
        for figure in getattr(importlib.import_module(f"benchmarks.{topic}"), "measure", list)():
            bounds = (("at least", figure.at_least), ("at most", figure.at_most))
            goal = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
            verdict = "    " if not goal else "ok  " if figure.met else "MISS"
            notes = "; ".join(filter(None, (goal, figure.detail)))
            print(f"{verdict} {figure.name}: {figure.value:,.2f} {figure.unit} ({notes})", flush=True)
            missed += not figure.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
