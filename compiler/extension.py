"""From the Cython module's text to an extension that Python can load."""

import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Distribution, Extension

from compiler.module import RUNTIME

# -O2 takes twice as long, and the fights are no quicker for it.
_FLAGS = [] if sys.platform == "win32" else ["-O1", "-foptimize-sibling-calls", "-g0", "-w"]
_DIRECTIVES = {"language_level": 3, "infer_types": False}  # or a variable could become a C number


def build_extension(name: str, text: str, workshop: Path) -> Path:
    source = workshop / f"{name.rpartition('.')[2]}.pyx"
    source.write_text(text, "utf-8")
    extension = Extension(name, [str(source)], [str(RUNTIME)], extra_compile_args=_FLAGS)
    modules = cythonize([extension], compiler_directives=_DIRECTIVES, quiet=True)  # type: ignore[no-untyped-call]
    command = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(workshop)
    command.ensure_finalized()
    command.run()
    return Path(command.get_ext_fullpath(name))


def load_extension(name: str, file: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
