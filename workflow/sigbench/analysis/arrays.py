"""NumPy, pandas and SciPy's special functions, each imported at its first use.

Together they take most of a second to load. Every stage of a run imports the methods, and through
them the analysis, but only one stage computes anything with these libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["np", "npt", "pd", "special"]


class _LazyModule:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt
    import pandas as pd
    from scipy import special
else:
    np, npt, pd, special = map(_LazyModule, ("numpy", "numpy.typing", "pandas", "scipy.special"))
