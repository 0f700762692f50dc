import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="CC does not choose the compiler there")
def test_with_no_c_compiler_the_wheel_is_plain_python(tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    env = os.environ | {"CC": "no-such-compiler", "TABLELAW_INTERPRET": ""}
    done = subprocess.run(command, cwd=Path(__file__).parents[2], env=env, capture_output=True, text=True)
    assert "no-such-compiler" in done.stderr and "simulated fights will be slower" in done.stderr
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    names = ZipFile(wheel).namelist()
    assert "tablelaw/analysis/compiled.py" in names
    assert not [name for name in names if "_compiled" in name or name.startswith("compiler")]
