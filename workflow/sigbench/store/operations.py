"""The values that the columns `op`, `session` and `party` can have, beside a scheme's own."""

# One line of a load: a fresh key, a signature, and its verification, timed as one call.
LINE = "keygen_sign_verify"
# These follow from a key's lifetime: its slowest update, and keygen with all updates, per period.
WORST_UPDATE, PER_PERIOD = "worst_update", "keygen_and_update"
END_TO_END = "sign_and_verify"
# Operations that are computed from others, and are never timed themselves.
COMPOSED = (WORST_UPDATE, PER_PERIOD, END_TO_END)
DEMONSTRATE = "demonstrate"
# One run of a two-party protocol. Each party's share of it has a row.
SESSION = "session"
SESSIONS = ("contact", "first", "later")
PARTIES = ("initiator", "responder")
# Suffixes of an operation that is timed as a whole process: the driver's, or the library's command.
PROCESS, COMMAND = "_process", "_command"

OPERATION_TITLES = {
    "keygen": "Key generation",
    "load_secret": "Loading a secret key",
    "load_public": "Loading a public key",
    "sign": "Signing",
    "verify": "Verifying",
    "update": "Updating a key",
    "derive": "Deriving a secret",
    "encrypt": "Encrypting",
    "decrypt": "Decrypting",
    LINE: "A fresh key, signing and verifying",
    WORST_UPDATE: "The slowest update",
    PER_PERIOD: "Key generation and updates, per period",
    END_TO_END: "Signing and verifying",
}
