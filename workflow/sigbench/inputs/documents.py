"""Reads YAML that users write, checks it against a schema, and says where a mistake is."""

import functools
import json
import marshal
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jsonschema
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from ..errors import InputError, SigbenchError, explain, unknown
from ..files import Json, file_digest, fingerprint, whole_file
from ..paths import ROOT, cache_folder, cache_root, shown

MOST_BYTES = 1 << 20
MOST_VALUES = 100_000
MOST_DEPTH = 32

TYPE_WORDS = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "empty",
    "number": "a number",
    "object": "a mapping of keys to values",
    "string": "text",
}

# JSON Schema would take 2.0 for an integer.
_Validator = jsonschema.validators.extend(  # type: ignore[no-untyped-call]
    jsonschema.Draft202012Validator,
    type_checker=jsonschema.Draft202012Validator.TYPE_CHECKER.redefine(
        "integer", lambda _, value: type(value) is int
    ),
)


@dataclass(frozen=True)
class Place:
    """A value in a file, or in another source such as --config."""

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
        node, line = YAML().load(path.read_bytes()), 0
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
        try:
            yield
        except InputError as error:
            raise self.error(str(error)) from None


def read_document(path: Path, schema: str) -> Json:
    """sigbench's own are cached once they have passed: every stage of a run reads them all."""
    if not (path.is_relative_to(ROOT) and path.is_file()):
        return _parse(path, schema)
    key = fingerprint(*map(file_digest, (path, _schema_path(schema), Path(__file__))), sys.version)
    with suppress(OSError, EOFError, TypeError, ValueError, SigbenchError):
        cached: Json = marshal.loads((cache_root() / "documents" / key).read_bytes())
        return cached
    document = _parse(path, schema)
    with suppress(OSError, ValueError, SigbenchError):
        # A command that is refused before anything is built leaves no cache behind.
        if cache_root().is_dir():
            with whole_file(cache_folder("documents") / key) as file:
                marshal.dump(document, file)
    return document


def _schema_path(schema: str) -> Path:
    return ROOT / "workflow/schemas" / f"{schema}.schema.yaml"


def _parse(path: Path, schema: str) -> Json:
    name = shown(path)
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{name}: a YAML file may have at most {MOST_BYTES >> 20} MiB")
        content = YAML(typ="safe", pure=True).load(path.read_bytes())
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
        raise InputError(f"{name}: nested deeper than {MOST_DEPTH} levels") from None
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: not valid YAML: {error}") from None
    document: Json = {} if content is None else content
    validate(document, schema, Place(path))
    return document


def validate(document: object, schema: str, place: Place) -> None:
    _check_extent(document, place)
    errors = list(_validator(schema).iter_errors(document))
    if errors:
        # A misspelt key is also a missing one, and the spelling is what helps.
        misspelt = [error for error in errors if error.validator == "additionalProperties"]
        raise _in_plain_words(jsonschema.exceptions.best_match(misspelt or errors), place)


def defaults(schema: str) -> Json:
    return dict(_validator(schema).schema["default"])


@functools.cache
def _validator(schema: str) -> Any:
    text = _schema_path(schema).read_text()
    return _Validator(YAML(typ="safe", pure=True).load(text))


def _check_extent(document: object, root: Place) -> None:
    """Aliases let a small file hold a huge, or an endless, document."""
    waiting, seen = [(document, root)], 0
    while waiting:
        value, place = waiting.pop()
        seen += 1
        if seen > MOST_VALUES or len(place.keys) > MOST_DEPTH:
            raise root.error(f"more than {MOST_VALUES} values, or {MOST_DEPTH} levels of nesting")
        if isinstance(value, float) and not math.isfinite(value):
            raise place.error(f"must be a finite number, not {value}")
        if isinstance(value, dict | list):
            entries = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += [(child, place / key) for key, child in entries]


def _in_plain_words(error: Any, place: Place) -> InputError:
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
