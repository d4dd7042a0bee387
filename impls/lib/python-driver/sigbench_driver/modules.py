"""Imports the author's code, .sage files too, and says where in it a fault lies."""

import importlib
import importlib.abc
import importlib.machinery
import importlib.util
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

# The build's copy of impls/.
IMPLS = Path(__file__).parents[3]


class SageFiles(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        for folder in sys.path if path is None else ():
            if (file := Path(folder, f"{name}.sage")).is_file():
                return importlib.util.spec_from_file_location(name, file, loader=self)
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec("from sage.all import *", vars(module))
        from sage.repl.attach import load_attach_path
        from sage.repl.preparse import preparse_file

        file = Path(module.__file__ or "")
        load_attach_path(str(file.parent))
        # As `sage` does, with the literals made once. They go on an empty first line.
        source = file.read_text(encoding="utf-8-sig")
        literals, _, code = preparse_file(f"\n{source}").partition("\n")
        exec(literals, vars(module))
        exec(compile(code, file, "exec"), vars(module))


def import_schemes(name: str) -> ModuleType:
    sys.meta_path.append(SageFiles())
    return importlib.import_module(name)


def located(error: BaseException) -> str:
    """With the innermost line of the author's own files."""
    frames = [(one.filename, one.lineno) for one in traceback.extract_tb(error.__traceback__)]
    text = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno))
        text = f"{type(error).__name__}: {error.msg}"
    for name, line in reversed(frames):
        path = Path(name)
        if path.is_relative_to(IMPLS) and path.parent != Path(__file__).parent:
            place = str(path.relative_to(IMPLS.parent)).removeprefix("impls/_source/")
            return f"{place}:{line}: {text}"
    return text
