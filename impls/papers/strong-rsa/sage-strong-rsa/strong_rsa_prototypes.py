from cramer_shoup import Online
from sage.version import version
from self_reduction import SelfReduction
from steps import WithSteps

SCHEMES = [WithSteps, Online, SelfReduction]
LIBRARY = f"SageMath {version}"
