"""Solves the named environments afresh (all, if none is named) and rewrites their locks."""

import asyncio
import shutil
import sys
from dataclasses import replace

from sigbench.builds import environments

for name in sys.argv[1:] or sorted(path.stem for path in environments.FOLDER.glob("*.yaml")):
    definition = replace(environments.read_definition(name), lock=(), pypi_lock=())
    if definition.from_pypi:
        # Only installing shows what pip chooses.
        installed = environments.install(definition)
        shutil.rmtree(installed.prefix)
        lock = installed.packages
    else:
        solved = asyncio.run(environments.solve(definition, definition.dependencies))
        lock = environments.as_lock(solved)
    environments.lock_path(name).write_text("\n".join(lock) + "\n")
    print(f"{name}: {len(lock)} packages")
