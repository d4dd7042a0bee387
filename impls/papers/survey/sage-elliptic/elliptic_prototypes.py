from ecdsa_prototype import Ecdsa
from ed25519_prototype import Ed25519
from sage.version import version

SCHEMES = [Ecdsa, Ed25519]
LIBRARY = f"SageMath {version}"
