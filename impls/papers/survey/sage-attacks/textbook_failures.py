"""Four failures from Lin, Tan, Pan and Xie. Each attacks a victim of its own making."""

from elliptic_failures import FaultyEd25519, ReusedNonce
from rsa_failures import BlindingForgery, ProductForgery
from sage.version import version

SCHEMES = [ProductForgery, BlindingForgery, ReusedNonce, FaultyEd25519]
LIBRARY = f"SageMath {version}"
