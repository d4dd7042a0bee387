"""Reads YAML that users write, checks it against a schema, and says where a mistake is."""

import functools
import json
import marshal
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError, SigbenchError, explain, unknown
from ..files import Json, file_digest, fingerprint, whole_file
from ..paths import ROOT, cache_folder, cache_root, shown

MAX_BYTES = 1 << 20
MAX_VALUES = 100_000
MAX_DEPTH = 32

TYPE_WORDS = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "empty",
    "number": "a number",
    "object": "a mapping of keys to values",
    "string": "text",
}


@dataclass(frozen=True)
class Place:
    """Where a value comes from, for error messages: a file or another source, and its keys.

    Another source is, for example, --config. `place / key` is the place of a value inside it.
    """

    source: Path | str
    keys: tuple[str | int, ...] = ()

    def __truediv__(self, key: str | int) -> "Place":
        return Place(self.source, (*self.keys, key))

    def __str__(self) -> str:
        where = self.source
        if isinstance(where, Path):
            where = f"{shown(where)}:{self._line(where)}"
        return f"{where}: {'.'.join(map(str, self.keys))}" if self.keys else where

    def _line(self, path: Path) -> int:
        """Find the value's line in the file, or that of the nearest enclosing value."""
        node, line = _yaml().load(path.read_bytes()), 0
        for key in self.keys:
            try:
                line = node.lc.data[key][0]
                node = node[key]
            except (AttributeError, LookupError, TypeError):
                break
        return line + 1

    def error(self, message: str) -> InputError:
        return InputError(f"{self}: {message}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Prefix this place to any InputError that the block raises."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error)) from None


def read_document(path: Path, schema: str) -> Json:
    """Read a YAML file, and validate it against the schema of this name."""
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        return _parse(path, schema)
    return _cached(lambda: _parse(path, schema), path, _schema_path(schema))


def read_own_yaml(path: Path) -> Json:
    """Read one of sigbench's own YAML files, which needs no validation."""
    return _cached(lambda: _yaml(typ="safe", pure=True).load(path.read_bytes()), path)


def _cached(read: Callable[[], Json], *sources: Path) -> Json:
    """Return what `read` returns, from the cache if the source files are unchanged.

    Every stage of a run reads these files again, and parsing is slow. Only a document that was read
    without error is cached.
    """
    try:
        key = fingerprint(*map(file_digest, (*sources, Path(__file__))), sys.version)
    except OSError:
        return read()
    with suppress(OSError, EOFError, TypeError, ValueError, SigbenchError):
        cached: Json = marshal.loads((cache_root() / "documents" / key).read_bytes())
        return cached
    document = read()
    with suppress(OSError, ValueError, SigbenchError):
        # A command that is refused before anything is built leaves no cache behind.
        if cache_root().is_dir():
            with whole_file(cache_folder("documents") / key) as file:
                marshal.dump(document, file)
    return document


def _yaml(**options: Any) -> Any:
    # ruamel.yaml and jsonschema are slow to import, and a stage that finds every document in the
    # cache needs neither.
    from ruamel.yaml import YAML

    return YAML(**options)


def _schema_path(schema: str) -> Path:
    return ROOT / "workflow/schemas" / f"{schema}.schema.yaml"


def _parse(path: Path, schema: str) -> Json:
    from ruamel.yaml.error import MarkedYAMLError, YAMLError

    name = shown(path)
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{name}: a YAML file may have at most {MAX_BYTES >> 20} MiB")
        content = _yaml(typ="safe", pure=True).load(path.read_bytes())
    except OSError as error:
        raise InputError(explain(error)) from None
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problem = str(error.problem or error.context).split(' with value "')[0]
        hint = "; indent with spaces, not tabs" if "\\t" in problem else ""
        raise InputError(f"{name}:{mark.line + 1}: not valid YAML: {problem}{hint}") from None
    except YAMLError as error:
        problem = str(error).splitlines()[0]
        raise InputError(f"{name}: not readable as UTF-8 text: {problem}") from None
    except RecursionError:
        raise InputError(f"{name}: nested deeper than {MAX_DEPTH} levels") from None
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: not valid YAML: {error}") from None
    document: Json = {} if content is None else content
    validate(document, schema, Place(path))
    return document


def validate(document: object, schema: str, place: Place) -> None:
    from jsonschema.exceptions import best_match

    _check_size(document, place)
    errors = list(_validator(schema).iter_errors(document))
    if errors:
        # A misspelt key also causes a "missing key" error, but the misspelling is more helpful.
        misspelt = [error for error in errors if error.validator == "additionalProperties"]
        raise _schema_error(best_match(misspelt or errors), place)


def defaults(schema: str) -> Json:
    """Return the default values that a schema declares."""
    return dict(read_own_yaml(_schema_path(schema))["default"])


@functools.cache
def _validator(schema: str) -> Any:
    from jsonschema import Draft202012Validator, validators

    # JSON Schema would take 2.0 for an integer.
    types = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, v: type(v) is int)
    strict = validators.extend(Draft202012Validator, type_checker=types)  # type: ignore[no-untyped-call]
    return strict(read_own_yaml(_schema_path(schema)))


def _check_size(document: object, root: Place) -> None:
    """Refuse a document that is too large or too deep, or has a number that is not finite.

    YAML's aliases let a small file hold a huge document, or an endless one.
    """
    waiting, seen = [(document, root)], 0
    while waiting:
        value, place = waiting.pop()
        seen += 1
        if seen > MAX_VALUES or len(place.keys) > MAX_DEPTH:
            raise root.error(f"more than {MAX_VALUES} values, or {MAX_DEPTH} levels of nesting")
        if isinstance(value, float) and not math.isfinite(value):
            raise place.error(f"must be a finite number, not {value}")
        if isinstance(value, dict | list):
            entries = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += [(child, place / key) for key, child in entries]


def _schema_error(error: Any, place: Place) -> InputError:
    """Turn an error of jsonschema into an InputError in plain words."""
    place = Place(place.source, (*place.keys, *error.absolute_path))
    value, expected = error.instance, error.validator_value
    given = json.dumps(value, default=str, ensure_ascii=False, skipkeys=True)[:60]
    match error.validator:
        case "additionalProperties":
            known = error.schema.get("properties", {})
            stray: str = next(key for key in value if key not in known)
            return (place / stray).error(unknown("key", stray, known))
        case "enum":
            return place.error(unknown("value", "" if value is None else value, expected))
        case "type":
            kinds = [expected] if isinstance(expected, str) else expected
            wanted = " or ".join(TYPE_WORDS[kind] for kind in kinds)
            return place.error(f"must be {wanted}, not {'empty' if value is None else given}")
        case "required":
            missing = next(key for key in expected if key not in value)
            return place.error(f"the key '{missing}' is missing")
        case "pattern":
            return place.error(f"{given} must be {error.schema['description']}")
        case "minimum" | "maximum":
            bound = "least" if error.validator == "minimum" else "most"
            return place.error(f"must be at {bound} {expected}, not {given}")
    return place.error(error.message)
