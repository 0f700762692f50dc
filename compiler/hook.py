"""Hatch's build hook. If compiling fails, as it does with no C compiler, the package is plain Python and whole."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileRules(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        if os.environ.get("TABLELAW_INTERPRET"):
            return
        paths = [str(Path(self.root, "src")), *filter(None, [os.environ.get("PYTHONPATH")])]
        command = [sys.executable, "-B", "-m", "compiler", "--if-stale" if version == "editable" else self._folder.name]
        # In a process of its own, so that no failure of any kind can stop the install.
        if subprocess.run(command, cwd=self.root, env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)}).returncode:
            self.app.display_warning("The rules could not be compiled, so simulated fights will be slower.")
            return
        for file in Path(self._folder.name).iterdir():
            build_data["force_include"][str(file)] = f"tablelaw/analysis/{file.name}"
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
