"""The five constructions, in C and in Sage."""

import hashlib
import json
import re
import resource
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigbench.builds.building import ensure_build
from sigbench.checks.exchanges import flipped
from sigbench.drivers.driver import Refusal

SEED = bytes(range(32))
PRODUCT = "fss-product:left=(fss-isum:periods=16),right=(fss-isum:periods=16)"


def nestings(bases, longest):
    """Generate nested constructions, each as its case and its number of periods."""

    def wider(inner):
        trees = st.builds(
            lambda name, base, n: (f"fss-{name}:base=({base[0]}),periods={n}", base[1] * n),
            *(st.sampled_from(["isum", "bmtree", "mmm"]), inner, st.integers(1, 7)),
        )
        sums = st.builds(
            lambda a, b: (f"fss-sum:left=({a[0]}),right=({b[0]})", a[1] + b[1]), inner, inner
        )
        products = st.builds(
            lambda a, b: (f"fss-product:left=({a[0]}),right=({b[0]})", a[1] * b[1]),
            inner,
            inner,
        )
        return st.one_of(trees, sums, products)

    leaves = st.sampled_from([(base, 1) for base in bases])
    once = wider(leaves)
    return st.one_of(once, wider(leaves | once)).filter(lambda case: case[1] <= longest)


def life(driver, periods):
    """Return a new public key, and its secret key in each period."""
    made = driver.perform("keygen", {})
    secrets = [made["secret_key"]]
    while len(secrets) < periods:
        secrets.append(driver.perform("update", {"secret_key": secrets[-1]})["secret_key"])
    return made["public_key"], secrets


def sign(driver, secret):
    return driver.perform("sign", {"secret_key": secret, "message": b"m"})["signature"]


def verify(driver, public, signature, **options):
    inputs = {"public_key": public, "message": b"m", "signature": signature}
    return driver.perform("verify", inputs, **options)


def windows(data, size=16):
    return {data[start : start + size] for start in range(len(data) - size + 1)}


@given(nestings(["ed25519", "ecdsa", "ml-dsa"], 40))
def test_each_signature_is_for_its_own_period_and_no_other(pool, catalogue, nesting):
    written, periods = nesting
    with pool.driver(catalogue.case(written)) as driver:
        driver.open(SEED)
        public, secrets = life(driver, periods)
        for period, secret in enumerate(secrets):
            signature = sign(driver, secret)
            verdict = verify(driver, public, signature)
            assert (verdict.valid, verdict.period) == (True, period)
        with pytest.raises(Refusal, match="used up"):
            driver.perform("update", {"secret_key": secrets[-1]})


@pytest.mark.slow
@settings(max_examples=15)
@given(nestings(["ed25519"], 20), st.data())
def test_no_change_to_a_signature_moves_it_to_another_period(pool, catalogue, nesting, data):
    with pool.driver(catalogue.case(nesting[0])) as driver:
        driver.open(SEED)
        public, secrets = life(driver, nesting[1])
        signature = sign(driver, data.draw(st.sampled_from(secrets)))
        assert not any(
            verify(driver, public, flipped(signature, i)).valid for i in range(len(signature))
        )


@pytest.mark.slow
@settings(max_examples=12)
@given(nestings(["ed25519"], 9))
def test_c_and_sage_read_each_others_keys_and_make_the_same_signatures(pool, catalogue, nesting):
    written, periods = nesting
    with (
        pool.driver(catalogue.case(written)) as c,
        pool.driver(catalogue.case(f"{written}@sage")) as sage,
    ):
        for maker, other in ((c, sage), (sage, c)):
            maker.open(SEED)
            public, secrets = life(maker, periods)
            for period, secret in enumerate(secrets):
                signature = sign(maker, secret)
                assert sign(other, secret) == signature
                assert verify(other, public, signature).period == period


@given(nestings(["ed25519"], 40))
def test_an_updated_key_holds_no_secret_that_an_earlier_one_has_dropped(pool, catalogue, nesting):
    with pool.driver(catalogue.case(nesting[0])) as driver:
        driver.open(SEED)
        public, secrets = life(driver, nesting[1])
        signatures = [sign(driver, secret) for secret in secrets]
    # Ed25519's private keys, in PKCS#8.
    held = [re.findall(rb"\x70\x04\x22\x04\x20(.{32})", secret, re.DOTALL) for secret in secrets]
    for period, keys in enumerate(held):
        # The first is the one that signs in this period.
        assert not any(keys[0] in later for later in secrets[period + 1 :])
        assert not any(key in known for key in keys for known in (public, *signatures))


@pytest.mark.slow
@pytest.mark.parametrize("written", ["fss-isum:periods=6", "fss-bmtree:periods=6", "fss-mmm"])
def test_no_seed_of_a_later_key_leads_back_to_an_earlier_one(pool, catalogue, written):
    """Every 32 bytes of the key are tried as a seed, and so are the seeds that they split into."""
    with (
        pool.driver(catalogue.case(written)) as driver,
        pool.driver(catalogue.case("ed25519")) as base,
    ):
        _, secrets = life(driver, 5)
        seeds = windows(secrets[3], 32)
        for tags in ((2, 3), (4,)):
            seeds |= {hashlib.sha256(bytes([t]) + s).digest() for s in seeds for t in tags}
        reached = set()
        for seed in seeds:
            base.open(seed)
            reached.add(base.perform("keygen", {})["secret_key"])
    signing = [re.search(rb"\x30\x2e\x02\x01\x00.{43}", secret, re.DOTALL)[0] for secret in secrets]
    assert not reached & set(signing[:3])
    # The search can find one: that of a later period.
    assert signing[4] in reached


def memory_of(pid):
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            start, end = (int(address, 16) for address in line.split()[0].split("-"))
            if line.split()[1].startswith("rw"):
                with suppress(OSError):
                    memory.seek(start)
                    yield memory.read(end - start)


@pytest.mark.parametrize("written", ["fss-isum:periods=8", "fss-bmtree:periods=8", "fss-mmm"])
def test_the_driver_wipes_old_secrets_and_locks_the_current_ones(catalogue, written):
    case = catalogue.case(written)
    program = ensure_build(case.implementation).driver
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as driver:

        def ask(**request):
            driver.stdin.write(json.dumps(request).encode() + b"\n")
            driver.stdin.flush()
            return json.loads(driver.stdout.readline())

        ask(request="open", scheme=case.scheme.name, parameters=case.json_parameters)
        first = ask(request="perform", op="keygen", inputs={})["outputs"]["secret_key"]
        ask(request="load", set="s", op="update", shared={"secret_key": first}, items=[{}])
        old = re.search("7004220420(.{64})", first)[1]
        assert any(bytes.fromhex(old) in region for region in memory_of(driver.pid))
        ask(request="time", set="s", order=[0])
        assert not any(bytes.fromhex(old) in region for region in memory_of(driver.pid))
        status = Path(f"/proc/{driver.pid}/status").read_text()
    if not 0 <= resource.getrlimit(resource.RLIMIT_MEMLOCK)[0] < 4 << 20:
        assert int(re.search(r"VmLck:\s*(\d+)", status)[1]) > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("written", "at_setup", "in_updates", "verifications"),
    [
        # 2 log n + 1 keys at first, and in the end each of the 2n - 1 nodes once.
        ("fss-bmtree", 17, 511 - 17, 9),
        # Each of the 8 levels makes half of the leaves again.
        ("fss-isum", 256, 8 * 128, 1),
        # Two trees, and the top's second leaf. Then 15 more bottoms, and 17 trees live out.
        (PRODUCT, 33, 15 * 16 + 17 * 32 - 1, 2),
        # A top of 8, its second leaf, and a bottom of 1. A bottom of 2^i takes 2^i (1 + i/2).
        ("fss-mmm:periods=255", 10, 12 - 1 + sum(2**i * (2 + i) // 2 for i in range(1, 8)), 2),
    ],
)
def test_counts_are_those_of_the_theory(
    pool, catalogue, written, at_setup, in_updates, verifications
):
    with pool.driver(catalogue.case(written)) as driver:
        made = state = driver.perform("keygen", {}, profile=True)
        keys = 0
        for _ in range(254 if "mmm" in written else 255):
            state = driver.perform("update", {"secret_key": state["secret_key"]}, profile=True)
            keys += state.counts.get("base keygen", 0)
        signed = driver.perform(
            "sign", {"secret_key": state["secret_key"], "message": b"m"}, profile=True
        )
        verdict = verify(driver, made["public_key"], signed["signature"], profile=True)
    assert (made.counts["base keygen"], keys) == (at_setup, in_updates)
    assert (signed.counts["base sign"], verdict.counts["base verify"]) == (1, verifications)


@pytest.mark.parametrize(
    "written", ["fss-bmtree:periods=11", "fss-isum:periods=11", "fss-mmm", PRODUCT]
)
def test_verifying_does_the_same_work_whichever_link_fails(pool, catalogue, written):
    with pool.driver(catalogue.case(written)) as driver:
        driver.open(SEED)
        public, secrets = life(driver, 6)
        signature = sign(driver, secrets[-1])
        expected = verify(driver, public, signature, profile=True).counts
        # The last byte of each public key that it holds, of what follows each, and of the whole.
        ends = [
            found.end() for found in re.finditer(rb"\x70\x03\x21\x00.{32}", signature, re.DOTALL)
        ]
        for position in (*(end - 1 for end in ends), *(end + 20 for end in ends), -1):
            verdict = verify(driver, public, flipped(signature, position), profile=True)
            assert (verdict.valid, verdict.counts) == (False, expected)
    assert ends


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["fss-bmtree", "fss-isum", "fss-mmm"])
def test_sizes_are_logarithmic(pool, catalogue, scheme):
    sizes = []
    for periods in (4, 64, 1024):
        with pool.driver(catalogue.case(f"{scheme}:periods={periods}")) as driver:
            public, secrets = life(driver, periods // 2 + 1)
            sizes.append((len(public), max(map(len, secrets)), len(sign(driver, secrets[-1]))))
    for small, middle, large in zip(*sizes, strict=True):
        assert large - middle <= middle - small + 64


def test_mmm_needs_no_bound(pool, catalogue):
    with pool.driver(catalogue.case("fss-mmm")) as driver:
        public, secrets = life(driver, 300)
        assert verify(driver, public, sign(driver, secrets[-1])).period == 299


@pytest.mark.parametrize(
    ("base", "digest"),
    [
        ("ed25519", "37c0f0d1231580d0"),
        ("ecdsa", "28cf6777c49b7ec0"),
        ("ecdsa:curve=sect163k1", "d9123b59ff3da6ba"),
        ("rsa-pkcs1v15:bits=1024", "4401cfdcfeee4ac4"),
        ("rsa-pkcs1v15:bits=2048", "54d2b8cb981f60d5"),
        ("dsa:bits=1024", "e86f860d90addfb2"),
        ("ml-dsa", "cfc5200d3883baab"),
    ],
)
def test_a_seed_keeps_giving_the_same_keys(pool, catalogue, base, digest):
    """Stored keys make their later leaves from seeds. A new OpenSSL must not change those."""
    with pool.driver(catalogue.case(f"fss-isum:base=({base}),periods=2")) as driver:
        driver.open(SEED)
        assert driver.perform("keygen", {})["public_key"].hex()[:16] == digest


def test_a_users_c_scheme_can_be_a_base(pool, catalogue):
    with pool.driver(catalogue.case("fss-mmm:base=renamed")) as driver:
        public, secrets = life(driver, 5)
        assert verify(driver, public, sign(driver, secrets[4])).period == 4
