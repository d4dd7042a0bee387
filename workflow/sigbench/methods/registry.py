"""The list of methods, and which one measures what on which hardware profile."""

from ..config.cases import Case
from ..config.hardware import Hardware
from ..config.settings import Settings
from .demonstrations import DEMONSTRATIONS
from .instructions import INSTRUCTIONS
from .interleaved import INTERLEAVED
from .lifetimes import LIFETIMES
from .loads import LOADS
from .method import Method
from .processes import PROCESSES
from .simulated import SIMULATED
from .throughput import THROUGHPUT

# The methods that a study may name. The first is the default.
METHODS = {
    method.name: method
    for method in (INTERLEAVED, LOADS, PROCESSES, THROUGHPUT, LIFETIMES, SIMULATED, DEMONSTRATIONS)
}
RULEBOOK = {name: method.rules for name, method in METHODS.items()}


def method_on(hardware: Hardware, name: str) -> Method:
    """Return the method that carries out an experiment of this method on this profile."""
    return INSTRUCTIONS if hardware.counts else METHODS[name]


def _runs_on(method: Method, hardware: Hardware) -> bool:
    if method.on_chip or hardware.simulates:
        return method.on_chip and bool(hardware.simulates)
    if hardware.counts:
        return method is INTERLEAVED
    return not hardware.methods or method.name in hardware.methods


def profiles_for(settings: Settings, name: str, study: str | None = None) -> list[Hardware]:
    """List the profiles that run an experiment of this method, in this study if one is given."""
    method = METHODS[name]
    profiles = settings.simulators if method.on_chip else settings.hardware
    if study in settings.on_every_profile and not method.on_chip:
        profiles += settings.other_hardware
    return [profile for profile in profiles if _runs_on(method, profile)]


def usual_method(case: Case) -> Method:
    """Return the method that measures a case which a command names outside any study."""
    if case.implementation.is_firmware:
        return SIMULATED
    return DEMONSTRATIONS if case.kind.never_timed else INTERLEAVED


def usual_profile(settings: Settings, method: Method) -> Hardware:
    """Return the profile on which a command uses this method."""
    return settings.simulators[0] if method.on_chip else settings.hardware[0]
