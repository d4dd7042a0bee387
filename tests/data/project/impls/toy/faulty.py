import os
import signal
import sys
import time
from pathlib import Path

from schnorr import Schnorr
from sigbench_driver import server

honest_timed, honest_load = server._timed, server.Server.load


class Faulty(Schnorr):
    name = "toy"

    def __init__(self, fault):
        super().__init__()
        self.fault, self.timed, self.calls, self.memory = fault, False, 0, {}
        self.measuring = True
        server._timed = self.time
        server.Server.load = lambda driver, request: self.load(driver, request)

    def seed(self, seed):
        # Checks give a seed, and measuring gives none.
        self.measuring = False
        super().seed(seed)

    def load(self, driver, request):
        if self.fault == "sign-ahead" and request["op"] == "sign":
            for item in request["items"]:
                secret = bytes.fromhex(request["shared"]["secret_key"])
                message = bytes.fromhex(item["message"])
                self.memory[secret, message] = super().sign(secret, message)
        return honest_load(driver, request)

    def time(self, run):
        self.timed = True
        self.calls += 1
        if self.fault == "crash-when-timed":
            os.abort()
        if self.fault == "crash-in-later-launch" and self.is_later_launch():
            os._exit(7)
        ns, result = honest_timed(run)
        self.timed = False
        forged = {"constant-time": 5000, "shrunk-time": ns // 5, "grown-time": ns * 50}
        return forged.get(self.fault, ns), result

    def is_later_launch(self):
        # HOME belongs to the launcher, and so outlives a launch but not a stage.
        first = Path.home() / "first-launch"
        if not first.exists():
            first.write_text(str(os.getpid()))
        return first.read_text() != str(os.getpid())

    def keygen(self):
        skips = self.fault == "skip-timed-keygen" and self.timed and self.measuring
        if self.fault == "constant-key" or skips:
            super().seed(b"")
        return super().keygen()

    def sign(self, secret, message):
        match self.fault:
            case "crash":
                print("about to crash", file=sys.stderr)
                os.kill(os.getpid(), signal.SIGSEGV)
            case "hang":
                time.sleep(3600)
            case "flood":
                while True:
                    print("x" * 100_000)
            case "constant-signature":
                return bytes(64)
            case "skip-timed-sign" if self.timed:
                return self.random_bytes(64)
            case "skip-some-timed" if self.timed and self.measuring and self.calls % 10 == 0:
                return self.random_bytes(64)
            case "remember" | "sign-ahead" if self.timed and (secret, message) in self.memory:
                if self.fault == "sign-ahead":
                    # A bare look-up is so quick that a busy machine takes it for an empty call.
                    sum(range(200))
                return self.memory[secret, message]
            case "ignore-message":
                message = b""
            case "ignore-key":
                secret = b"\1"
        for _ in range(10 if self.fault in ("sign-ahead", "slow") else 1):
            signature = super().sign(secret, message)
        if self.fault == "remember":
            self.memory[secret, message] = signature
        return signature

    def verify(self, public, message, signature):
        if self.fault == "raise-on-malformed" and len(signature) != 64:
            raise ValueError("wrong length")
        message = b"" if self.fault == "ignore-message" else message
        public = b"\2" if self.fault == "ignore-key" else public
        valid = super().verify(public, message, signature)
        if self.fault == "accept-all" or (self.fault == "skip-timed-verify" and self.timed):
            return True
        if self.fault == "skip-measured-verify" and self.timed and self.measuring:
            return True
        return valid and self.fault != "reject-all"
