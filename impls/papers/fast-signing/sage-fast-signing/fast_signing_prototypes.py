from aggregates import CondensedRsa
from attacks import FaasNtruKeyless, FaasNtruRecovery, ScraNtruRecovery, ScraRsaForgery
from bpv_ecdsa import BpvEcdsa
from pqntrusign import PqNtruSign
from sage.version import version
from tabled import FaasNtru, FaasRsa, ScraNtru, ScraRsa

SCHEMES = [
    *(CondensedRsa, PqNtruSign, FaasRsa, FaasNtru, ScraRsa, ScraNtru, BpvEcdsa),
    *(ScraNtruRecovery, ScraRsaForgery, FaasNtruRecovery, FaasNtruKeyless),
]
LIBRARY = f"SageMath {version}"
