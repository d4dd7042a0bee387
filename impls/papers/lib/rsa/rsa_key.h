/* RSA keys with any number of primes and any public exponent, and RSA's two permutations. */
#ifndef SIGBENCH_RSA_KEY_H
#define SIGBENCH_RSA_KEY_H

#include "modulus.h"

#define RSA_MOST_PRIMES 16

typedef struct {
    int bits;
    size_t primes;
    int prime_bits[RSA_MOST_PRIMES];
    /* A quarter is a random prime of that share of the bits; a full one is any valid number. */
    enum { E_GIVEN, E_QUARTER, E_FULL } kind;
    uint64_t e;
} rsa_shape;

typedef struct {
    /* As in PKCS#1. The first factor has no coefficient, and that of the second is qInv. */
    BIGNUM *prime, *exponent, *coefficient;
    modulus *modulus;
} rsa_factor;

typedef struct {
    arithmetic *owner;
    BIGNUM *n, *e;
    modulus *modulus;
    /* NULL in a public key. */
    BIGNUM *d;
    /* There are none in a public key, or in one that is (n, e, d) alone. */
    size_t primes;
    rsa_factor factors[RSA_MOST_PRIMES];
    BN_BLINDING *blinding;
} rsa_key;

/* From the parameters bits, primes and e. Without the last two, they are 2 and 65537. */
bool rsa_read_shape(rsa_shape *shape, const json_t *parameters);
rsa_key *rsa_generate(arithmetic *owner, const rsa_shape *shape);

rsa_key *rsa_key_new(arithmetic *owner);
rsa_factor *rsa_add_factor(rsa_key *key);
/* Once its numbers are set: checks them against each other, and makes the key ready for use. */
bool rsa_key_complete(rsa_key *key);
void rsa_key_free(rsa_key *key);

/* They read PKCS#8, SubjectPublicKeyInfo or PKCS#1, and write the first two, all in DER. */
rsa_key *rsa_load_secret(arithmetic *owner, bytes encoded, int bits);
rsa_key *rsa_load_public(arithmetic *owner, bytes encoded, int bits);
void rsa_save_secret(const rsa_key *key, buffer *encoded);
void rsa_save_public(const rsa_key *key, buffer *encoded);
size_t rsa_bare_public_size(const rsa_key *key);

/* The e-th root of a value below n: blinded, by the Chinese remainder theorem where the key has
 * its primes, in constant time, and checked. */
bool rsa_root(rsa_key *key, BIGNUM *root, const BIGNUM *value);
/* The same, neither blinded nor checked. */
void rsa_bare_root(rsa_key *key, BIGNUM *root, const BIGNUM *value);
/* The same by one exponentiation, with none of those. */
void rsa_plain_root(rsa_key *key, BIGNUM *root, const BIGNUM *value);

#endif
