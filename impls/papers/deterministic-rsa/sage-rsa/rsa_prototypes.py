from encode_simulation import EncodeSimulation
from rsa_schemes import X931, Iso9796, Pkcs1v15
from sage.version import version

SCHEMES = [Pkcs1v15, X931, Iso9796, EncodeSimulation]
LIBRARY = f"SageMath {version}"
