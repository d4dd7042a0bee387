from schnorr import Schnorr


class NotEd25519(Schnorr):
    name = "ed25519"


SCHEMES = [NotEd25519]
