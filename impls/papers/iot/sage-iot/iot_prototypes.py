from integrated import Ecies, Signcryption
from key_exchanges import Aq, AqFixed, Ecdhe, Echmqv, EchmqvFixed
from p192_primitives import Ecdh
from sage.version import version

SCHEMES = [Ecdhe, Aq, AqFixed, Echmqv, EchmqvFixed, Ecies, Signcryption, Ecdh]
LIBRARY = f"SageMath {version}"
