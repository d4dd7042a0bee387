"""sigbench keygen, sign and verify."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support import both_runtimes, openssl, sigbench, sigbench_process


class Files:
    def __init__(self, folder, case, runtime="native"):
        self.folder, self.case, self.runtime = folder, case, runtime
        self.sigbench = sigbench
        self.key, self.pub = folder / "my key.key", folder / "my key.pub"
        self.message, self.signature = folder / "message", folder / "signature"
        self.message.write_bytes(bytes(range(256)) * 300)

    def run(self, command, *options):
        return self.sigbench(command, self.case, *options, runtime=self.runtime)

    def keygen(self, *options):
        return self.run("keygen", "--out", self.folder / "my key", *options)

    def sign(self, out=None):
        return self.run(
            "sign", "--key", self.key, "--in", self.message, "--out", out or self.signature
        )

    def verify(self):
        return self.run("verify", "--pub", self.pub, "--in", self.message, "--sig", self.signature)


@pytest.fixture
def ed25519(tmp_path):
    files = Files(tmp_path, "ed25519")
    assert files.keygen().returncode == 0
    return files


@both_runtimes
def test_round_trip(tmp_path, runtime):
    files = Files(tmp_path, "ecdsa:curve=p384", runtime)
    assert (files.keygen().returncode, files.sign().returncode) == (0, 0)
    assert files.key.stat().st_mode & 0o777 == 0o600
    assert files.verify().stdout == "valid\n"
    files.signature.write_bytes(b"malformed")
    done = files.verify()
    assert (done.returncode, done.stdout) == (1, "invalid\n")


@pytest.mark.parametrize(
    ("case", "options"),
    [
        ("rsa-pkcs1v15:bits=2048", "-digest sha256"),
        (
            "rsa-pss:bits=2048",
            "-digest sha256 -pkeyopt rsa_padding_mode:pss -pkeyopt rsa_pss_saltlen:digest",
        ),
        ("rsa-pkcs1v15:bits=2051,primes=3,e=full", "-digest sha256"),
        ("rsa-x931:bits=2048,hash=sha384", "-digest sha384 -pkeyopt rsa_padding_mode:x931"),
        ("dsa:bits=2048", "-digest sha256"),
        ("ecdsa", "-digest sha256"),
        ("ed25519@libsodium", ""),
        ("ed448", ""),
        ("ml-dsa", ""),
        ("slh-dsa", ""),
    ],
)
def test_openssl_reads_ours_and_we_read_its(tmp_path, case, options):
    files = Files(tmp_path, case)
    files.keygen()
    files.sign()
    common = ["pkeyutl", "-rawin", "-in", files.message, *options.split()]
    openssl(*common, "-verify", "-pubin", "-inkey", files.pub, "-sigfile", files.signature)
    openssl(*common, "-sign", "-inkey", files.key, "-out", files.signature)
    assert files.verify().returncode == 0


@pytest.mark.parametrize("conversion", ["-traditional", "-outform DER", "-text"])
def test_keys_in_other_forms_that_openssl_writes(tmp_path, conversion):
    files = Files(tmp_path, "ecdsa")
    openssl("ecparam", "-name", "prime256v1", "-genkey", "-out", tmp_path / "made")
    openssl("pkey", "-in", tmp_path / "made", "-pubout", "-out", files.pub)
    openssl("pkey", "-in", tmp_path / "made", *conversion.split(), "-out", files.key)
    assert (files.sign().returncode, files.verify().returncode) == (0, 0)


def test_a_key_is_never_overwritten_unasked(ed25519):
    before = ed25519.key.read_bytes()
    other = ed25519.folder / "other.key"
    other.write_bytes(before)
    for refused in (ed25519.keygen(), ed25519.sign(out=ed25519.key), ed25519.sign(out=other)):
        assert refused.returncode == 2
    assert ed25519.key.read_bytes() == other.read_bytes() == before
    assert ed25519.keygen("--force").returncode == 0
    assert ed25519.key.read_bytes() != before
    assert ed25519.key.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda files: files.key.unlink(), "No such file"),
        (lambda files: files.key.write_text(""), "is empty"),
        (lambda files: files.key.write_text("hello"), "not a key file"),
        (lambda files: files.key.write_text(files.key.read_text()[:60]), "cut short"),
        (lambda files: files.key.write_text(files.key.read_text().replace("MC4", "M!4")), "base64"),
        (lambda files: files.key.write_text(files.pub.read_text()), "holds a public key"),
        (lambda files: openssl("genpkey", "-algorithm", "ed448", "-out", files.key), "for ED448"),
        (
            lambda files: openssl(
                *(
                    "genpkey",
                    "-algorithm",
                    "ed25519",
                    "-aes128",
                    "-pass",
                    "pass:x",
                    "-out",
                    files.key,
                )
            ),
            "is encrypted",
        ),
    ],
)
def test_a_wrong_key_is_refused_with_its_cause(ed25519, spoil, message):
    spoil(ed25519)
    done = ed25519.sign()
    assert done.returncode == 2
    assert message in done.stderr
    assert not ed25519.signature.exists()


@pytest.mark.slow
def test_a_one_time_key_signs_once_even_when_asked_at_the_same_moment(tmp_path):
    files = Files(tmp_path, "toy-once")
    files.keygen()
    unused = files.key.read_bytes()
    assert files.sign(out=tmp_path / "absent/signature").returncode == 2
    assert files.key.read_bytes() == unused
    files.sigbench = sigbench_process
    with ThreadPoolExecutor() as pool:
        attempts = list(pool.map(lambda _: files.sign(), range(4)))
    assert sorted(done.returncode for done in attempts) == [0, 2, 2, 2]
    assert sum("used up" in done.stderr for done in attempts) == 3
    assert files.key.stat().st_mode & 0o777 == 0o600
    files.sigbench = sigbench
    assert files.verify().returncode == 0


def test_a_key_that_cannot_be_saved_releases_no_signature(tmp_path):
    files = Files(tmp_path, "toy-once")
    files.keygen()
    (tmp_path / "second name").hardlink_to(files.key)
    assert "hard link" in files.sign().stderr
    assert not files.signature.exists()


def test_our_own_key_files_name_their_version_and_case(tmp_path):
    files = Files(tmp_path, "toy")
    files.keygen()
    assert "is a key of toy:fault=none" in Files(tmp_path, "toy-once").sign().stderr
    files.key.write_text(files.key.read_text().replace("Version: 1", "Version: 2"))
    assert "has key format 2" in files.sign().stderr
