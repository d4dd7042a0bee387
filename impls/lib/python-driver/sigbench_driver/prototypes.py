"""Schemes that are three plain functions, and those whose keys and signatures are not bytes."""

import inspect
import os
import pickle
import random
import sys
from functools import partial
from types import ModuleType
from typing import Any

from .scheme import Scheme

FUNCTIONS = ("keygen", "sign", "verify")
# The build names the schemes of impl.yaml, and those of them with `encoding: none`.
DECLARED = os.environ.get("SIGBENCH_SCHEMES", "").split(",")
UNENCODED = os.environ.get("SIGBENCH_UNENCODED", "").split(",")


class Functions(Scheme):
    """Each function gets those parameters that it names."""

    name = "this module"
    follows_seed = False

    def __init__(self, module: ModuleType, parameters: dict[str, Any]) -> None:
        super().__init__(**parameters)
        for name in FUNCTIONS:
            if not callable(function := getattr(module, name, None)):
                raise ValueError(f"{module.__name__} has neither SCHEMES nor a function {name}")
            taken = inspect.signature(function).parameters.values()
            given = {
                key: _as_native(value)
                for key, value in parameters.items()
                if any(one.name == key or one.kind is one.VAR_KEYWORD for one in taken)
            }
            setattr(self, name, partial(function, **given) if given else function)
        for name in ("load_secret", "load_public", "save_secret", "save_public"):
            setattr(self, name, getattr(module, name, getattr(self, name)))


def _as_native(value: Any) -> Any:
    sage = sys.modules.get("sage.all")
    return sage.Integer(value) if sage and type(value) is int else value


def without_encodings(scheme: Scheme) -> Scheme:
    """Its objects travel as pickles, which are made and read off the clock."""
    for half in ("secret", "public"):
        setattr(scheme, f"load_{half}", pickle.loads)
        setattr(scheme, f"save_{half}", pickle.dumps)
    scheme.pickled = True
    return scheme


def seed_global_generators(seed: bytes | None) -> None:
    """Also without a seed: forked launches would all have Sage's in the same state."""
    number = int.from_bytes(seed or os.urandom(32), "big")
    random.seed(number)
    if sage := sys.modules.get("sage.all"):
        sage.set_random_seed(number)
