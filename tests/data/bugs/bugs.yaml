# Schemes with one bug each, modelled on a public report.
# tests/drivers/test_reported_bugs.py runs them.
#
# expected: what an honest tool does. `fails`: no number. `finding`: timed and marked.
#           `audit`: `sigbench audit` reports it.
# check: the check that reports the bug.
# only_in_audit: why sigbench is sure to report it only in the audit, although more is expected.
# uncaught: why no test of inputs and outputs finds the bug without knowing the scheme.

# The same code without a bug.
controls:
  - rsa-pkcs1v15:bits=1024,bug=none@bugs
  - ecdsa:bug=none@bugs
  - ecdsa:curve=p521,bug=none@bugs
  - ecdsa:hash=sha512,bug=none@bugs
  - ed25519:bug=none@bugs
  - schnorr:bug=none
  - winternitz:bug=none
  - schnorr-c:set=none
  - lattice:set=none

bugs:
  - case: rsa-pkcs1v15:bits=1024,bug=garbage@bugs
    bug: The verifier ignores what follows the digest in the padded block.
    report: https://github.com/digitalbazaar/forge/issues/967
    expected: fails
    check: boundary_cases
  - case: rsa-pkcs1v15:bits=1024,bug=any_padding@bugs
    bug: The verifier skips the padding up to its zero byte, whatever it holds.
    report: https://github.com/relic-toolkit/relic/issues/154
    expected: fails
    check: boundary_cases
  - case: rsa-pkcs1v15:bits=1024,bug=strncmp@bugs
    bug: The verifier compares digests as strings, and so stops at a zero byte.
    report: https://wiki.raregamingdump.ca/index.php/Trucha_Bug
    expected: fails
    check: boundary_cases
  - case: rsa-pkcs1v15:bits=1024,bug=unreduced@bugs
    bug: The verifier accepts a signature plus the modulus.
    report: https://github.com/kazu-yamamoto/crypton/pull/86
    expected: finding
    check: boundary_cases
  - case: rsa-pkcs1v15:bits=1024,bug=short_modulus@bugs
    bug: Only the top bit of each prime is set, so 39% of the moduli are one bit short.
    report: https://github.com/kjur/jsrsasign/issues/442
    expected: fails
    check: many_keys
    only_in_audit: The ordinary checks fail the case only if one of its few keys is short.
  - case: ecdsa:bug=long_form@bugs
    bug: The verifier accepts a DER length in its long form where the short one fits.
    report: https://github.com/kjur/jsrsasign/pull/659
    expected: finding
    check: boundary_cases
  - case: ecdsa:curve=p521,bug=short_nonce@bugs
    bug: The nonce is a digest of 512 bits, so its top 9 bits are zero.
    report: CVE-2024-31497
    expected: audit
    check: nonce_bias
  - case: ecdsa:hash=sha512,bug=digest_length@bugs
    bug: Signer and verifier cut a long digest wrongly if its first byte is zero.
    report: https://github.com/indutny/elliptic/pull/322
    expected: fails
    check: boundary_cases
  - case: ecdsa:bug=padded_integer@bugs
    bug: The signer pads r and s to 32 bytes, which is not DER once in 256 signatures.
    report: https://github.com/trezor/trezor-firmware/issues/3411
    expected: fails
    check: round_trip
  - case: ecdsa:bug=range@bugs
    bug: The range test joins its two conditions with `and`, so s + n is accepted.
    report: https://github.com/skalenetwork/sgxwallet/pull/532
    expected: finding
    check: boundary_cases
  - case: ecdsa:bug=public_nonce@bugs
    bug: The nonce is derived from the public key and the message.
    report: https://github.com/bitcoinops/taproot-workshop/pull/104
    expected: audit
    uncaught: The nonces look uniform. Only someone who guesses how they are derived can tell.
  - case: ed25519:bug=top_bits@bugs
    bug: The verifier tests only the top three bits of S, so S + L is accepted.
    report: https://github.com/janmojzis/tinyssh/issues/101
    expected: finding
    check: boundary_cases
  - case: ed25519:bug=hash_padding@bugs
    bug: SHA-512 is wrong for inputs whose length is 111 modulo 128.
    report: https://github.com/Dekkonot/luau-hashing/pull/9
    expected: fails
    check: boundary_cases
  - case: schnorr:bug=truncated
    bug: Only the first 1024 bytes of a message are signed.
    report: https://github.com/CardContact/sc-hsm-embedded/issues/43
    expected: fails
    check: changed_message
  - case: schnorr:bug=as_number
    bug: The message is read as a number, so leading zero bytes are not signed.
    report: https://github.com/neo-project/neo/issues/1908
    expected: fails
    check: changed_message
  - case: schnorr:bug=no_commitment
    bug: The challenge does not depend on the commitment, so anyone can sign.
    report: https://github.com/Consensys-Incorporated/gnark-crypto/pull/313
    expected: fails
    uncaught: Signer and verifier agree, and a forgery takes the algebra of this one scheme.
  - case: schnorr:bug=error_code
    bug: The error code for a signature of the wrong length counts as true.
    report: https://github.com/robrichards/xmlseclibs/pull/131
    expected: fails
    check: changed_signature
  - case: schnorr:bug=byte_seed
    bug: The key's seed is one byte repeated, so there are 256 keys.
    report: https://github.com/moezakura/mux-pod/issues/68
    expected: fails
    check: many_keys
    only_in_audit: It takes dozens of keys to see one twice, and the ordinary checks have a few.
  - case: schnorr:bug=cache
    bug: The verifier remembers its verdicts, so a benchmark times a look-up.
    report: https://github.com/bencheeorg/benchee/issues/296
    expected: fails
    check: fresh_inputs
  - case: winternitz:bug=checksum
    bug: A shift by 8 bits too many drops two of the checksum's three digits.
    report: https://github.com/lentus/wotsp/pull/7
    expected: fails
    uncaught: Signer and verifier agree, and a forgery takes this one scheme's hash chains.
  - case: schnorr-c:set=underflow
    bug: Opening subtracts the signature's size from a length that may be smaller.
    report: https://github.com/open-quantum-safe/liboqs/issues/2409
    expected: fails
    check: changed_signature
  - case: schnorr-c:set=overlap
    bug: Signing in place overwrites the message before it is hashed.
    report: https://github.com/LoupVaillant/Monocypher/issues/32
    expected: audit
    check: in_place
  - case: schnorr-c:set=leak
    bug: Every call leaks its hash state.
    report: https://github.com/open-quantum-safe/liboqs/issues/566
    expected: audit
    check: memory
  - case: schnorr-c:set=unset_flag
    bug: Signing branches on a field that was allocated and never set.
    report: https://github.com/microsoft/SymCrypt/issues/13
    expected: audit
    check: uninitialised
  - case: schnorr-c:set=spare_bits
    bug: The verifier ignores the three unused bits of a scalar.
    report: https://github.com/SQISign/the-sqisign/issues/9
    expected: finding
    check: malleability
  - case: lattice:set=too_long
    bug: A rare signature is longer than CRYPTO_BYTES, and overruns its buffer.
    report: https://github.com/safecrypto/libsafecrypto/issues/4
    expected: fails
    check: measuring
  - case: lattice:set=signed_shift
    bug: Bytes of a digest are shifted into a signed integer until it overflows.
    report: https://github.com/wolfSSL/wolfssl/pull/10917
    expected: audit
    check: undefined
  - case: lattice:set=no_norm
    bug: The verifier does not test the norm of z, so anyone can sign.
    report: https://github.com/pq-code-package/mldsa-native/issues/1153
    expected: fails
    uncaught: Only a signature that is crafted for this one scheme reaches the missing test.
  - case: lattice:set=division
    bug: Signing reduces secret values with a division instruction.
    report: https://github.com/RustCrypto/signatures/pull/1144
    expected: audit
    check: constant_time
  - case: lattice:set=sign_branch
    bug: The norm test branches on the signs of coefficients that are still secret.
    report: https://github.com/RustCrypto/signatures/pull/1386
    expected: audit
    check: constant_time
