"""Jager, Kakvi and May's Encode (section 4.1), and both uses that their proof makes of it."""

from typing import Any

import standard_encodings as encodings
from rsa_keys import RsaKeys
from rsa_schemes import pkcs1_padding
from sage.all import ZZ, crt
from sigbench_driver import Demonstration

E = 65537
# SHA-512's length, so that any verifier reads the block. N is a little longer, so Encode loops.
ELL, N_BITS, R_BITS = 512, 518, 506


class EncodeSimulation(Demonstration, RsaKeys):
    name = "rsa-encode-simulation"

    def encode(self, N: Any, y: Any, PAD: Any) -> tuple[Any, Any, Any]:
        """A block that is y·sᵉ modulo N, with s and the block's hash value z."""
        for _ in range(N.nbits() * 2 ** (N.nbits() - ELL)):
            self.counts["draws"] += 1
            s = self.draw(0, N)
            z = (y * s.powermod(E, N) - 2**ELL * PAD) % N
            if z < 2**ELL:
                return 2**ELL * PAD + z, s, z
        raise ValueError("Encode has failed")

    def demonstrate(self) -> dict[str, bytes]:
        challenger = self.gen_rsa([N_BITS // 2] * 2, E)
        N, R = challenger.N, 1
        while (N * R).nbits() != N_BITS + R_BITS or R % E == 1:
            R = self.prime(R_BITS, 2)
        PAD = ZZ(pkcs1_padding("sha512", ELL, N_BITS + R_BITS), 2)

        def completed(y_hat: Any, root_modulo_N: Any) -> Any:
            return crt(root_modulo_N, y_hat.powermod(ZZ(E).inverse_mod(R - 1), R), N, R)

        # With a challenge y inside, a forger's signature gives its e-th root away.
        y = self.draw(1, N)
        y_hat, s, _ = self.encode(N, y, PAD)
        forged = completed(y_hat, y_hat.powermod(challenger.d, N))
        if (forged * s.inverse_mod(N)).powermod(E, N) != y:
            raise ValueError("the forgery does not solve the challenge")

        # With y = 1, the simulator signs from N and R alone.
        y_hat, s, z = self.encode(N, 1, PAD)
        return self.forgery(
            encodings.encode_rsa_public(int(N * R), E),
            int(z).to_bytes(ELL // 8, "big"),
            int(completed(y_hat, s)).to_bytes((N_BITS + R_BITS) // 8, "big"),
        )
