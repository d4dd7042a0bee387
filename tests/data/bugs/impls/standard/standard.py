"""Three standard schemes. Each value of the parameter `bug` plants one bug of bugs.yaml."""

import hashlib
import math

import standard_encodings as encodings
from asn1crypto import keys
from encoded_schemes import LibraryEd25519
from fastecdsa.curve import P256, P521
from fastecdsa.point import Point
from nacl import bindings as sodium
from nacl.exceptions import CryptoError
from sigbench_driver import Scheme

SHA256_INFO = bytes.fromhex("3031300d060960864801650304020105000420")
SMALL_FACTORS = math.factorial(1000)
L = 2**252 + 27742317777372353535851937790883648493


def size_of(number):
    return (number.bit_length() + 7) // 8


class Rsa(Scheme):
    name = "rsa-pkcs1v15"

    def __init__(self, bits, e, hash, bug):
        super().__init__()
        self.bits, self.e, self.bug = bits, e, bug

    def prime(self):
        half = self.bits // 2
        top = 0b10 if self.bug == "short_modulus" else 0b11
        while True:
            p = int.from_bytes(self.random_bytes(half // 8)) | top << (half - 2) | 1
            sieved = math.gcd(p, SMALL_FACTORS) == 1 and (p - 1) % self.e
            if sieved and all(pow(base, p - 1, p) == 1 for base in (2, 3)):
                return p

    def keygen(self):
        p, q = self.prime(), self.prime()
        d = pow(self.e, -1, math.lcm(p - 1, q - 1))
        public = {"modulus": p * q, "public_exponent": self.e}
        secret = public | {
            "version": "two-prime",
            "private_exponent": d,
            "prime1": p,
            "prime2": q,
            "exponent1": d % (p - 1),
            "exponent2": d % (q - 1),
            "coefficient": pow(q, -1, p),
        }
        return secret, public

    def save_secret(self, secret):
        return keys.PrivateKeyInfo.wrap(keys.RSAPrivateKey(secret), "rsa").dump()

    def save_public(self, public):
        return keys.PublicKeyInfo.wrap(keys.RSAPublicKey(public), "rsa").dump()

    def load_secret(self, encoded):
        return dict(keys.PrivateKeyInfo.load(encoded).native["private_key"])

    def load_public(self, encoded):
        return dict(keys.PublicKeyInfo.load(encoded).native["public_key"])

    def block(self, message, size):
        info = SHA256_INFO + hashlib.sha256(message).digest()
        return b"\0\1" + b"\xff" * (size - 3 - len(info)) + b"\0" + info

    def sign(self, secret, message):
        p, q, size = secret["prime1"], secret["prime2"], size_of(secret["modulus"])
        block = int.from_bytes(self.block(message, size))
        mod_p, mod_q = pow(block, secret["exponent1"], p), pow(block, secret["exponent2"], q)
        return (mod_q + (mod_p - mod_q) * secret["coefficient"] % p * q).to_bytes(size)

    def verify(self, public, message, signature):
        n, s = public["modulus"], int.from_bytes(signature)
        if len(signature) != size_of(n) or (s >= n and self.bug != "unreduced"):
            return False
        found = pow(s, public["public_exponent"], n).to_bytes(size_of(n))
        wanted = self.block(message, size_of(n))
        if self.bug == "garbage":
            rest = found[2:].lstrip(b"\xff")
            return found[:10] == wanted[:10] and rest.startswith(wanted[-52:])
        if self.bug == "any_padding":
            return found[:2] == wanted[:2] and found[2:].partition(b"\0")[2] == wanted[-51:]
        if self.bug == "strncmp":
            same = found[-32:].partition(b"\0")[0] == wanted[-32:].partition(b"\0")[0]
            return same and found[:-32] == wanted[:-32]
        return found == wanted


def der(tag, body):
    return bytes([tag, *[0x81] * (len(body) > 127), len(body)]) + body


class Ecdsa(Scheme):
    name = "ecdsa"

    def __init__(self, curve, hash, bug):
        super().__init__()
        self.curve_name, self.hash, self.bug = curve, hash, bug
        self.curve = {"p256": P256, "p521": P521}[curve]
        self.n, self.size = self.curve.q, size_of(self.curve.q)

    def scalar(self, wide):
        return int.from_bytes(wide) % (self.n - 1) + 1

    def keygen(self):
        secret = self.scalar(self.random_bytes(self.size + 16))
        return secret, secret * self.curve.G

    def save_secret(self, secret):
        return encodings.encode_ec_secret(self.curve_name, secret, self.size)

    def save_public(self, public):
        return encodings.encode_ec_public(self.curve_name, public.x, public.y, self.size)

    def load_secret(self, encoded):
        return encodings.decode_ec_secret(self.curve_name, encoded)

    def load_public(self, encoded):
        return Point(*encodings.decode_ec_public(self.curve_name, encoded), self.curve)

    def digest(self, message):
        digest = hashlib.new(self.hash, message).digest()
        number = int.from_bytes(digest)
        length = size_of(number) if self.bug == "digest_length" else len(digest)
        return number >> max(0, 8 * length - self.n.bit_length())

    def nonce(self, secret, message):
        key = (secret * self.curve.G).x if self.bug == "public_nonce" else secret
        seed = key.to_bytes(self.size) + message
        if self.bug == "short_nonce":
            return self.scalar(hashlib.sha512(seed).digest())
        return self.scalar(hashlib.shake_256(seed).digest(self.size + 16))

    def sign(self, secret, message):
        k = self.nonce(secret, message)
        r = (k * self.curve.G).x % self.n
        s = (self.digest(message) + r * secret) * pow(k, -1, self.n) % self.n
        least = self.size if self.bug == "padded_integer" else 1
        integers = [der(2, x.to_bytes(max(least, x.bit_length() // 8 + 1))) for x in (r, s)]
        return der(0x30, b"".join(integers))

    def field(self, tag, data):
        """Split off a DER field, and return its body and what follows."""
        found, length, *_ = data
        start = 2
        if length == 0x81:
            _, _, length, *_ = data
            start = 3
            if length < 128 and self.bug != "long_form":
                raise ValueError("the length is not in its shortest form")
        elif length > 127:
            raise ValueError("too long")
        if found != tag or len(data) < start + length:
            raise ValueError("wrong tag or length")
        return data[start : start + length], data[start + length :]

    def integer(self, data):
        body, rest = self.field(2, data)
        number = int.from_bytes(body)
        if len(body) != number.bit_length() // 8 + 1:
            raise ValueError("negative, or not in its shortest form")
        return number, rest

    def verify(self, public, message, signature):
        try:
            body, after = self.field(0x30, signature)
            r, body = self.integer(body)
            s, body = self.integer(body)
            inverse = pow(s, -1, self.n)
        except ValueError:
            return False
        both = all if self.bug == "range" else any
        if after or body or any(both([x < 1, x >= self.n]) for x in (r, s)):
            return False
        u, v = self.digest(message) * inverse % self.n, r * inverse % self.n
        point = u * self.curve.G + v * public
        return point != 0 * self.curve.G and point.x % self.n == r


class Ed25519(LibraryEd25519):
    def __init__(self, bug):
        super().__init__()
        self.bug = bug

    secret_from = public_from = staticmethod(bytes)

    def hash(self, data):
        if self.bug == "hash_padding" and len(data) % 128 == 111:
            data += bytes(128)  # stands for the needless block of padding
        return int.from_bytes(hashlib.sha512(data).digest(), "little") % L

    def times_base(self, scalar):
        return sodium.crypto_scalarmult_ed25519_base_noclamp((scalar % L).to_bytes(32, "little"))

    def expand(self, seed):
        wide = hashlib.sha512(seed).digest()
        return int.from_bytes(wide[:32], "little") & (2**254 - 8) | 2**254, wide[32:]

    def keygen(self):
        seed = self.random_bytes(32)
        return seed, self.times_base(self.expand(seed)[0])

    def sign(self, secret, message):
        a, prefix = self.expand(secret)
        r = self.hash(prefix + message)
        commitment = self.times_base(r)
        s = (r + a * self.hash(commitment + self.times_base(a) + message)) % L
        return commitment + s.to_bytes(32, "little")

    def verify(self, public, message, signature):
        commitment, s = signature[:32], int.from_bytes(signature[32:], "little")
        if len(signature) != 64 or s >= (2**253 if self.bug == "top_bits" else L):
            return False
        k = self.hash(commitment + public + message).to_bytes(32, "little")
        try:
            masked = sodium.crypto_scalarmult_ed25519_noclamp(k, public)
            return sodium.crypto_core_ed25519_sub(self.times_base(s), masked) == commitment
        except CryptoError:
            return False


SCHEMES = [Rsa, Ecdsa, Ed25519]
