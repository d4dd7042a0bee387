"""The check `in_place`: code on the NIST interface must work when `m` and `sm` are one buffer.

SUPERCOP and pqm4 call it so. sigbench times it with two buffers, so a fault here is a finding.
"""

from ..errors import CaseFailure
from .context import CheckContext
from .result import Finding

FUNCTIONS = {"sign_in_place": "crypto_sign", "open_in_place": "crypto_sign_open"}


def check_in_place(context: CheckContext) -> str | Finding:
    """Sign and open each message of the round trip, in a process that may crash."""
    own, faults = context.scheme, []
    for op, function in FUNCTIONS.items():
        try:
            with context.pool.driver(context.case) as driver:
                for token in own.tokens:
                    inputs = own.exchange.sender_keys(own.key) | own.exchange.receiver_inputs(token)
                    if not driver.perform(op, inputs).accepted:
                        size = len(token.message)
                        faults.append(f"{function} goes wrong on a message of {size:,} bytes")
                        break
        except CaseFailure as failure:
            faults.append(f"{function} fails: {failure.cause}")
    if faults:
        return Finding(f"if m and sm are the same buffer, {', and '.join(faults)}")
    return "signing and opening work when m and sm are the same buffer"
