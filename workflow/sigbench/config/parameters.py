"""A scheme's parameter: its default, the values that it takes, and what they imply."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError, unknown
from .case_syntax import Value, parse_value, write_value

Atom = int | str


@dataclass(frozen=True)
class Parameter:
    default: Any
    # "case" where the value is another scheme, as a construction's base is.
    type: str = "plain"
    choices: list[Atom] = field(default_factory=list)
    minimum: int | None = None
    maximum: int | None = None
    step: int = 1
    # The range of each item, where the value may also be a list.
    items: Mapping[str, int] | None = None
    # Both map an earlier parameter's name, then its value, to this one's default or choices.
    default_for: Mapping[str, Mapping[Atom, Any]] = field(default_factory=dict)
    choices_for: Mapping[str, Mapping[Atom, list[Atom]]] = field(default_factory=dict)
    labels: Mapping[Atom, str] = field(default_factory=dict)
    security: Mapping[Atom, int] = field(default_factory=dict)
    # True if it belongs to one implementation, and changes neither keys nor signatures.
    own: bool = False

    def default_given(self, earlier: Mapping[str, Value]) -> Value:
        """Return the default, which may depend on the values of earlier parameters."""
        default = self.default
        for other, defaults in self.default_for.items():
            default = defaults.get(_as_key(earlier.get(other, "")), default)
        return parse_value(default) if isinstance(default, str) else default

    def check(self, name: str, value: Value, earlier: Mapping[str, Value]) -> None:
        """Raise InputError unless the value is allowed, given the earlier parameters."""
        if isinstance(value, list) and self.items is not None:
            item = Parameter(None, minimum=self.items["minimum"], maximum=self.items["maximum"])
            for entry in value:
                item.check(f"each item of {name}", entry, {})
            return
        for other, narrowed in self.choices_for.items():
            allowed = narrowed.get(_as_key(earlier.get(other, "")))
            if allowed is not None and value not in allowed:
                problem = unknown(name, _as_key(value), allowed)
                raise InputError(f"with {other}={write_value(earlier[other])}: {problem}")
        if value not in self.choices:
            self._check_range(name, value)

    def _check_range(self, name: str, value: Value) -> None:
        low, high = self.minimum, self.maximum
        if low is None or high is None:
            raise InputError(unknown(name, _as_key(value), self.choices))
        if not isinstance(value, int):
            if self.choices:
                problem = unknown(name, _as_key(value), self.choices)
                raise InputError(f"{problem} A whole number from {low} to {high} also works.")
            raise InputError(f"{name} must be {self.describe()}, not '{write_value(value)}'")
        clamped = min(max(value, low), high)
        nearest = clamped - (clamped - low) % self.step
        if nearest != value:
            raise InputError(f"{name} must be {self.describe()}, not {value}; try {nearest}")

    def describe(self) -> str:
        """Say which values are allowed, for `sigbench list` and error messages."""
        if self.type == "case":
            return "a case"
        options = [str(choice) for choice in self.choices]
        if self.minimum is not None:
            steps = f" in steps of {self.step}" if self.step > 1 else ""
            options.append(f"{self.minimum} to {self.maximum}{steps}")
        if self.items is not None:
            options.append("a list")
        return ", ".join(options)

    def label(self, value: Value) -> str:
        return self.labels.get(_as_key(value), write_value(value))

    def security_of(self, value: Value) -> int | None:
        """Return a value's security level. A number between two listed ones gets the lower's."""
        if isinstance(value, int):
            below = [key for key in self.security if isinstance(key, int) and key <= value]
            return self.security[max(below)] if below else None
        return self.security.get(_as_key(value))


def _as_key(value: Value) -> Atom:
    return value if isinstance(value, int) else write_value(value)
