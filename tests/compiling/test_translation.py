import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
# In a process of its own, where freed memory is poisoned: a reference that is dropped too soon then shows.
BUILD = """
import sys, pathlib, specimens
from compiler.extension import build_extension
from compiler.module import module_text
from compiler.program import Program
from compiler.watching import busy_functions

entries = [specimens.outcomes]
program = Program(busy_functions(lambda: specimens.outcomes(()), entries, 1))
print(build_extension("twin", module_text(program, entries, {}), pathlib.Path(sys.argv[1])))
"""
RUN = """
import gc, json, sys, specimens
from compiler.extension import load_extension

class Stranger(specimens.Die):
    top = "overridden"
    def turn(self, *given, **named):
        return "overridden"

compiled = load_extension("twin", sys.argv[1]).link()[specimens.outcomes]
more, in_python = [Stranger(6)], set()
sys.setprofile(lambda frame, event, _: event == "call" and in_python.add(frame.f_code.co_name))
compiled(())
sys.setprofile(None)
blocks = []
for _ in range(3):
    for _ in range(100):
        again = compiled(more)
    gc.collect()
    blocks.append(sys.getallocatedblocks())
print(json.dumps([again, specimens.outcomes(more), sorted(in_python), blocks]))
"""


def test_compiled_code_does_what_python_does(tmp_path):
    def run(script, argument, **more):
        paths = os.pathsep.join(map(str, [HERE, HERE.parents[1], *sys.path]))
        done = subprocess.run(
            [sys.executable, "-c", script, argument],
            env=os.environ | {"PYTHONPATH": paths} | more,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    compiled, python, in_python, blocks = json.loads(run(RUN, run(BUILD, tmp_path), PYTHONMALLOC="debug"))
    assert compiled == python
    assert {name for name, outcome in python.items() if outcome.endswith("Error")} == {
        "a_slot_is_empty",
        "a_chain_breaks_in_the_middle",
        "a_frozen_struct_stays_so",
        "a_missing_key",
        "a_key_that_cannot_be_hashed",
        "a_truth_that_raises",
        "a_call_with_too_much",
        "a_variable_that_was_never_set",
    }
    assert {"counting", "matching"} <= set(in_python)
    assert {*python, "turned", "top"} & set(in_python) == set()
    assert blocks[2] - blocks[1] < 50  # a leak would be one block a run, at least
