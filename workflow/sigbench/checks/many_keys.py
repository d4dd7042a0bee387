"""The check `many_keys`: makes thousands of keys, to find faults that a few do not show.

Among n keys, one is likely to come twice if key generation has fewer than n² outcomes.
"""

import itertools

from .boundaries.recognition import wrong_key_size
from .context import CheckContext
from .keys import KeyPair
from .result import Finding, Skipped
from .trials import Effort, in_batches

MAX_KEYS = 4096
EFFORT = Effort(wanted=MAX_KEYS, min_seconds=0, max_seconds=1)
SLOWEST_KEYGEN_NS = 0.5e9


def check_many_keys(context: CheckContext) -> str | Finding | Skipped:
    if context.key_maker != context.case:
        return Skipped(f"its keys are made by {context.key_maker}")
    if context.keygen_ns > SLOWEST_KEYGEN_NS:
        return Skipped("making a key is too slow")
    context.reseed("many keys")
    sibling = {"public_key": context.scheme.key.public}
    seen: set[bytes] = set()
    for _ in itertools.chain.from_iterable(in_batches(iter(range(MAX_KEYS)), EFFORT)):
        public = KeyPair.of(context.driver.perform("keygen", sibling)).public
        if public in seen:
            return Finding(
                f"key number {len(seen) + 1:,} repeats an earlier one, so keygen has too little "
                "randomness"
            )
        if fault := wrong_key_size(context.case, public):
            return Finding(fault)
        seen.add(public)
    return f"{len(seen):,} keys, all different"
