"""`python -m compiler` builds the extension."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from compiler.extension import build_extension, load_extension
from compiler.module import module_text
from compiler.program import Program
from compiler.rehearsal import BUSY, ENTRIES, Rehearsal
from compiler.watching import busy_functions
from tablelaw.analysis.compiled import EXTENSION, INTERPRET, PACKAGE, checksum, entries

_OWN_FILES = (".py", ".pxi", ".h")


def sources() -> dict[str, int]:
    """Every file that the rehearsal has loaded, since any of them can change what a name stands for."""
    loaded = [each for name, each in sys.modules.items() if name.startswith("tablelaw.") and name != EXTENSION]
    files = [Path(each.__file__ or "") for each in loaded]
    return {file.relative_to(PACKAGE).as_posix(): checksum(file) for file in sorted(files)}


def up_to_date() -> bool:
    """With the rules, and with this compiler."""
    newest = max(file.stat().st_mtime for file in Path(__file__).parent.rglob("*") if file.suffix in _OWN_FILES)
    return bool(entries()) and Path(sys.modules[EXTENSION].__file__ or "").stat().st_mtime > newest


def main(folder: Path) -> None:
    os.environ[INTERPRET] = "1"  # an earlier build takes no part
    entries.cache_clear()
    rehearsal = Rehearsal()
    program = Program(busy_functions(rehearsal.run, ENTRIES, BUSY))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as workshop:
        built = build_extension(EXTENSION, module_text(program, ENTRIES, sources()), Path(workshop))
        if rehearsal.run(load_extension(EXTENSION, built).link()) != rehearsal.run():
            sys.exit("The compiled rules fight differently from their source, so they were discarded.")
        # In one step, since a running process may have the earlier build open.
        Path(shutil.copy(built, folder / f"{built.name}.part")).replace(folder / built.name)
    print(f"Compiled {len(program.functions)} functions into {folder / built.name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m compiler", description="Compile the rules for simulated fights.")
    parser.add_argument("folder", nargs="?", type=Path, default=PACKAGE / "analysis", help="else beside the source")
    parser.add_argument("--if-stale", action="store_true", help="unless the one beside the source is up to date")
    given = parser.parse_args()
    if not (given.if_stale and up_to_date()):
        main(given.folder)
