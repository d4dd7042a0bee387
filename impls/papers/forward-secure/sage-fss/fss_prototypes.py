import constructions
from bellare_miner import BmTree
from ecdsa_prototype import Ecdsa
from ed25519_prototype import Ed25519
from products import Mmm, Product
from rsa_schemes import X931, Pkcs1v15
from sage.version import version
from sigbench_driver import Scheme
from sums import IteratedSum, Sum

SCHEMES: list[type[Scheme]] = [BmTree, IteratedSum, Mmm, Sum, Product]
LIBRARY = f"SageMath {version}"

BASES: list[type[Scheme]] = [Ecdsa, Ed25519, Pkcs1v15, X931]
constructions.PARTS |= {one.name: one for one in SCHEMES + BASES}
