"""The boundary cases of the standards: outside judges agree, and faulty verifiers fail."""

import hashlib
import re
import shutil
from contextlib import ExitStack
from dataclasses import replace

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

import lax_verifiers
from sigbench.checks.boundaries import ecdsa, eddsa, ml_dsa, rsa
from sigbench.checks.boundaries.check import MESSAGE, check_boundary_cases, generated_cases, judge
from sigbench.checks.boundaries.curves import CURVES, KeyFormat
from sigbench.checks.boundaries.recognition import recognise
from sigbench.checks.boundaries.rsa_keys import key_with_short_root
from sigbench.checks.boundaries.standard import Validity
from sigbench.checks.context import CheckContext
from sigbench.checks.result import CheckRequest, Finding, Skipped
from sigbench.config.cases import Catalogue
from sigbench.config.messages import Messages
from sigbench.errors import CaseFailure
from support import checks_of, rows_of, sigbench, write

VALID = (Validity.VALID, Validity.HIGH_S)


def context_of(pool, driver):
    request = CheckRequest(driver.case, [], (), (Messages(32, 1),))
    context = CheckContext(pool, request, driver, ExitStack())
    context.make_keys()
    context.scheme.round_trip()
    return context


def outcome_of(run):
    """Return the status and the detail that a check's row would get."""
    try:
        outcome = run()
    except CaseFailure as failure:
        return "failed", failure.cause
    if isinstance(outcome, Finding):
        return "finding", outcome.detail
    if isinstance(outcome, Skipped):
        return "skipped", outcome.reason
    return ("passed" if outcome else None), outcome


def check(pool, case):
    def run():
        with pool.driver(case) as driver:
            return check_boundary_cases(context_of(pool, driver))

    return outcome_of(run)


def standard_of(pool, case):
    with pool.driver(case) as driver:
        return recognise(case, context_of(pool, driver).scheme.tokens[1]).standard


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("ecdsa:curve=p192", "ECDSA on P-192 with SHA-256"),
        ("ecdsa:curve=p224,hash=sha512", "ECDSA on P-224 with SHA-512"),
        ("ecdsa:curve=p256,hash=sha1", "ECDSA on P-256 with SHA-1"),
        ("ecdsa:curve=p384", "ECDSA on P-384 with SHA-384"),
        ("ecdsa:curve=p521", "ECDSA on P-521 with SHA-512"),
        ("ecdsa:curve=secp256k1", "ECDSA on secp256k1 with SHA-256"),
        ("ecdsa:curve=sect163k1", "ECDSA on sect163k1 with SHA-256"),
        ("ecdsa:curve=sect233k1", "ECDSA on sect233k1 with SHA-256"),
        ("ecdsa@python-ecdsa", "ECDSA on P-256 with SHA-256"),
        ("bpv-ecdsa", "ECDSA on P-192 with SHA-256"),
        ("dsa:bits=1024", "DSA-1024 with SHA-256"),
        ("ed25519", "Ed25519"),
        ("ed25519@libsodium", "Ed25519"),
        ("ed448", "Ed448"),
        ("rsa-pkcs1v15:bits=512,e=3", "RSA-512 PKCS#1 v1.5 with SHA-256"),
        ("rsa-pkcs1v15:bits=1025@deterministic-rsa", "RSA-1025 PKCS#1 v1.5 with SHA-256"),
        ("ml-dsa:set=44", "ML-DSA-44"),
        ("ml-dsa:set=65,interface=internal", "ML-DSA-65 (internal)"),
        ("ml-dsa:set=87", "ML-DSA-87"),
    ],
)
def test_sound_libraries_agree_with_every_case(pool, catalogue, written, title):
    status, detail = check(pool, catalogue.case(written))
    assert status == "passed"
    assert re.fullmatch(rf"\d\d cases of {re.escape(title)} judged rightly", detail)


@pytest.mark.parametrize(
    "parameters", ["bits=1024", "bits=1024,salt=0,hash=sha512", "bits=1026,salt=max,e=3"]
)
def test_openssl_differs_on_pss_only_by_accepting_a_short_signature(pool, catalogue, parameters):
    status, detail = check(pool, catalogue.case(f"rsa-pss:{parameters}"))
    assert status == "finding"
    assert detail.endswith(", it accepts a second encoding: s without its leading zero")


@pytest.mark.parametrize(
    ("written", "status"),
    [
        ("lamport", None),
        ("rsa-x931:bits=1024", None),
        ("rsa-pkcs1v15:bits=1024,hash=shake128", "skipped"),
    ],
)
def test_other_schemes_get_no_cases(pool, catalogue, written, status):
    assert check(pool, catalogue.case(written))[0] == status


@pytest.mark.slow
def test_faulty_libraries_are_timed_with_a_caution_and_a_note(catalogue, tmp_path):
    written = ("ecdsa@fastecdsa", "ed25519@python-ed25519")
    rows = checks_of(tmp_path, *written)
    assert "failed" not in [status for status, _ in rows.values()]
    expected = (("waived", "invalid: R at infinity"), ("finding", "encoding: S + L"))
    for case, (status, words) in zip(map(catalogue.case, written), expected, strict=True):
        assert rows[case.name, "boundary_cases"][0] == status
        assert words in rows[case.name, "boundary_cases"][1]
        assert "no verdict" not in rows[case.name, "boundary_cases"][1]
        assert case.cautions
        assert "leaves out" in case.scheme.notes["verify"]


P256 = ecdsa.Ecdsa(CURVES[2].order, "sha256", True, KeyFormat(CURVES[2], b""))
RAW_P256 = replace(P256, is_der=False)
PKCS1 = rsa.Pkcs1v15(1024, 3, "sha256", "modulus")
PSS = rsa.Pss(1024, 3, "sha256", "modulus", 32)
ML_DSA = replace(ml_dsa.PARAMETER_SETS[1], prefix=bytes(2))
VERIFIERS = {
    "ecdsa": (P256, lax_verifiers.ecdsa_der),
    "raw": (RAW_P256, lax_verifiers.ecdsa_raw),
    "ed25519": (eddsa.ED25519, lax_verifiers.ed25519),
    "pkcs1": (PKCS1, lax_verifiers.pkcs1),
    "pss": (PSS, lax_verifiers.pss),
}


def judged(standard, verify):
    cases = generated_cases(standard, MESSAGE)
    answers = [verify(case.signed) for case in cases]
    return outcome_of(lambda: judge(standard, cases, answers))


@pytest.mark.parametrize(
    ("scheme", "fault", "status", "words"),
    [
        *((scheme, None, "passed", "judged rightly") for scheme in VERIFIERS),
        ("raw", "no range", "failed", "invalid: r = 0 and s = 0; "),
        ("raw", "no upper bound", "finding", ": s = 1 + n; the least r, plus n; r = x, not"),
        ("raw", "infinity", "failed", "invalid: R at infinity"),
        ("raw", "x not reduced", "failed", "valid: R with x above n"),
        ("raw", "no doubling", "failed", "valid: u1 G = u2 Q"),
        ("raw", "s above 1", "failed", "valid: s = 1"),
        ("raw", "s below n - 1", "failed", "valid: s = n - 1"),
        ("raw", "half of r", "failed", "invalid: r wrong in its highest bit only"),
        ("raw", "low s", "passed", "accepts only the lower of s and n - s"),
        ("ecdsa", "no upper bound", "finding", "; r + n; s + n"),
        ("ecdsa", "loose", "finding", "leading zeros; an indefinite length; a sequence length"),
        ("ecdsa", "loose", "finding", "a third element in the sequence; r with a leading zero"),
        ("ed25519", "no range", "finding", "encoding: S + L; S + 2L; S plus the most"),
        ("ed25519", "top bit masked", "finding", "encoding: S with its top bit set"),
        ("ed25519", "loose R", "finding", "encoding: R with y = p + 1; R with x = -0"),
        ("ed25519", "only y", "failed", "invalid: R with the wrong sign"),
        ("ed25519", "any length", "finding", "its last byte of zero; a byte after S"),
        ("pkcs1", "no range", "finding", "encoding: a short s, plus n"),
        ("pkcs1", "any length", "finding", "its leading zero; s with a byte too many"),
        ("pkcs1", "any padding", "failed", "invalid: a wrong first byte of padding; "),
        ("pkcs1", "trailing bytes", "failed", "invalid: bytes after the DigestInfo"),
        ("pkcs1", "only the hash", "failed", "bytes in the hash's parameters; another hash's"),
        ("pss", "any trailer", "failed", "invalid: a wrong trailer"),
        ("pss", "any top bit", "failed", "invalid: a block with its top bit set"),
        ("pss", "any padding", "failed", "invalid: no 1 before the salt; 2 in place of"),
        ("pss", "half of the hash", "failed", "invalid: a hash wrong in its last byte only"),
    ],
)
def test_a_planted_fault_is_named(scheme, fault, status, words):
    standard, verify = VERIFIERS[scheme]
    found, detail = judged(standard, lambda s: verify(s.public, s.message, s.signature, fault))
    assert (found, words in detail) == (status, True), detail


def test_a_dsa_verifier_without_range_tests_accepts_r_1_and_s_0(pool, catalogue):
    dsa = standard_of(pool, catalogue.case("dsa:bits=1024"))

    def verify(signed):
        r, s = lax_verifiers.loose_pair(signed.signature)
        y = int.from_bytes(signed.public[-128:])
        w, e = (
            pow(s, dsa.n - 2, dsa.n),
            int.from_bytes(hashlib.sha256(signed.message).digest()[:20]),
        )
        return pow(dsa.g, e * w % dsa.n, dsa.p) * pow(y, r * w % dsa.n, dsa.p) % dsa.p % dsa.n == r

    status, detail = judged(dsa, verify)
    assert status == "failed"
    assert "invalid: r = 1 and s = 0; r = 1 and s = n" in detail


def test_ml_dsa_cases_lie_on_both_sides_of_the_bound_of_the_norm():
    status, detail = judged(ML_DSA, replace(ML_DSA, beta=ML_DSA.beta - 1).verifies)
    assert status == "failed"
    assert len(set(re.findall(r"z\[[0-4]\]\[(?:0|255)\] = -?\(?gamma1 - beta", detail))) == 20
    status, detail = judged(ML_DSA, replace(ML_DSA, beta=ML_DSA.beta + 1).verifies)
    assert status == "failed"
    assert detail.endswith("valid: z = gamma1 - beta - 1; z = -(gamma1 - beta - 1)")


def test_ml_dsa_with_a_lax_decoder_of_hints_accepts_each_bad_encoding():
    class Lax(ml_dsa.MlDsa):
        def _hints_of(self, signature):
            packed = signature[self.hints_start :]
            ends = [0, *packed[self.omega :]]
            return [sorted(set(packed[ends[i] : ends[i + 1]])) for i in range(self.rows)]

    status, detail = judged(ML_DSA, Lax(**vars(ML_DSA)).verifies)
    assert status == "failed"
    for words in ("omega + 1 hints", "that falls", "unordered", "repeated", "first byte of 1"):
        assert words in detail


def test_the_orders_of_the_curves_are_those_of_cryptography():
    for curve in CURVES:
        if curve.library:
            x, y = curve.multiple(1)
            negated = ec.derive_private_key(curve.order - 1, curve.library()).public_key()
            assert (negated.public_numbers().x, negated.public_numbers().y != y) == (x, True)


@pytest.mark.parametrize("bits", [*range(512, 529), 15360])
def test_the_chosen_rsa_key_has_its_size_and_a_short_root(bits):
    block, e = 3**300, 105 if bits % 2 else 65537
    key = key_with_short_root(bits, e, block)
    assert key.n.bit_length() == bits
    assert pow(key.root(block), e, key.n) == block
    assert key.root(block).to_bytes((bits + 7) // 8)[0] == 0


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A project with raw ECDSA under two names, and Ed25519 with an index before the message."""
    folder = tmp_path_factory.mktemp("project")
    implementation = folder / "impls/raw"
    write(
        implementation / "impl.yaml",
        """
        name: raw
        language: python
        environment: python-libraries
        module: raw
        schemes:
          ecdsa: &entry
            key_format: raw
            encoding: raw
            holds_message: true
            parameters:
              habit:
                default: none
                choices: [none, no-range, error, crash, picky, picky-crash, first]
          mine: {<<: *entry, title: Mine}
          indexed: {title: Indexed, holds_message: true}
        """,
    )
    write(
        implementation / "raw.py",
        """
        import os

        import lax_verifiers
        from cryptography.hazmat.primitives import hashes
        from cryptography.hazmat.primitives.asymmetric import ec, ed25519, utils
        from sigbench_driver import Scheme

        class Ecdsa(Scheme):
            name = "ecdsa"

            def keygen(self):
                while True:
                    secret = self.random_bytes(32)
                    point = self.key(secret).public_key().public_numbers()
                    if point.x % 16 == 0:
                        return secret, b"\\4" + point.x.to_bytes(32) + point.y.to_bytes(32)

            def key(self, secret):
                return ec.derive_private_key(int.from_bytes(secret), ec.SECP256R1())

            def sign(self, secret, message):
                der = self.key(secret).sign(message, ec.ECDSA(hashes.SHA256()))
                pair = b"".join(n.to_bytes(32) for n in utils.decode_dss_signature(der))
                return message + pair if self.parameters["habit"] == "first" else pair + message

            def verify(self, public, message, signed):
                habit = self.parameters["habit"]
                if habit == "first":
                    signed = signed[-64:] + signed[:-64]
                if habit.startswith("picky") and public[32] % 16:
                    if habit == "picky-crash":
                        os._exit(9)
                    raise ValueError("not a key of mine")
                if signed[:64] == bytes(64) and habit == "error":
                    raise ValueError("zero has no inverse")
                if signed[:64] == bytes(64) and habit == "crash":
                    os._exit(9)
                fault = "no range" if habit in ("no-range", "picky") else None
                return signed[64:] == message and lax_verifiers.ecdsa_raw(
                    public, message, signed[:64], fault
                )

        class Mine(Ecdsa):
            name = "mine"

        class Indexed(Scheme):
            name = "indexed"

            def keygen(self):
                secret = self.random_bytes(32)
                key = ed25519.Ed25519PrivateKey.from_private_bytes(secret)
                return secret, key.public_key().public_bytes_raw()

            def sign(self, secret, message):
                key = ed25519.Ed25519PrivateKey.from_private_bytes(secret)
                return key.sign(b"four" + message) + b"four" + message

            def verify(self, public, message, signed):
                valid = lax_verifiers.ed25519(public, signed[64:], signed[:64], "no range")
                return valid and signed[64:] == b"four" + message

        SCHEMES, LIBRARY = [Ecdsa, Mine, Indexed], "none"
        """,
    )
    shutil.copy(lax_verifiers.__file__, implementation)
    return folder


@pytest.mark.parametrize(
    ("written", "status", "words"),
    [
        ("ecdsa@raw", "passed", "cases of ECDSA on P-256 with SHA-256 judged rightly"),
        ("mine:habit=first", "passed", "cases of ECDSA on P-256 with SHA-256 judged rightly"),
        ("mine:habit=no-range", "failed", "accepts the invalid: r = 0 and s = 0; "),
        ("ecdsa:habit=error@raw", "failed", r"zero has no inverse\) on: r = 0 and s = 0"),
        ("ecdsa:habit=picky@raw", "failed", "r = 0 and s = 0.*only its own signature was changed"),
        ("mine:habit=crash", "failed", r"verdict \(crashed in verify.*\) on: r = 0 and s = 0$"),
        ("mine:habit=picky-crash", "passed", "only its own signature was changed"),
        ("indexed", "finding", r"as Ed25519, it accepts a second encoding: S \+ L"),
    ],
)
def test_a_users_scheme_gets_the_cases_of_its_standard(pool, project, written, status, words):
    found, detail = check(pool, Catalogue.of(project).case(written))
    assert found == status, detail
    assert re.search(words, detail), detail


@pytest.mark.parametrize(
    ("written", "misjudged"),
    [
        ("ecdsa@fastecdsa", "R at infinity"),
        ("ecdsa@fastecdsa", "a third element in the sequence"),
        ("ed25519@python-ed25519", "S + L"),
        ("rsa-pss:bits=1024", "s without its leading zero"),
    ],
)
def test_verify_rejects_what_the_library_accepts(pool, catalogue, tmp_path, written, misjudged):
    standard = standard_of(pool, catalogue.case(written))
    (signed,) = (c.signed for c in generated_cases(standard, MESSAGE) if c.name == misjudged)
    with pool.driver(catalogue.case(written)) as driver:
        inputs = {"public_key": signed.public, "message": signed.message}
        assert driver.perform("verify", inputs | {"signature": signed.signature}).accepted
    for name, content in vars(signed).items():
        (tmp_path / name).write_bytes(content)
    files = ("--pub", "public", "--in", "message", "--sig", "signature")
    done = sigbench("verify", written, *files, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "invalid\n")


def test_a_batch_gets_the_same_tests(pool, catalogue, tmp_path):
    standard = standard_of(pool, catalogue.case("ed25519"))
    valid = standard.control(b"line")
    (other,) = (c.signed for c in standard.derived_cases(valid) if c.name == "S + L")
    (tmp_path / "public").write_bytes(valid.public)
    write(tmp_path / "messages", "line\nline\n")
    write(tmp_path / "signatures", f"{valid.signature.hex()}\n{other.signature.hex()}\n")
    files = ("--pub", "public", "--in", "messages", "--sig", "signatures")
    done = sigbench("verify", "ed25519@python-ed25519", "--batch", *files, cwd=tmp_path)
    assert [row["verdict"] for row in rows_of(done.stdout)] == ["valid", "invalid"], done.stderr


@pytest.mark.parametrize("standard", [P256, RAW_P256, eddsa.ED25519, eddsa.ED448, PSS, ML_DSA])
def test_verify_lets_every_valid_case_through_and_no_second_encoding(standard):
    for case in generated_cases(standard, MESSAGE):
        if case.validity is not Validity.INVALID:
            assert standard.is_well_formed(case.signed) == (case.validity in VALID), case.name
