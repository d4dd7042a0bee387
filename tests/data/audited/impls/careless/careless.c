/* Ed25519 with a fault on each line that has a comment in capitals. Each function that ends in
 * _harmlessly looks like a leak, and is none. */
#include <sodium/crypto_sign_ed25519.h>
#include <stdlib.h>
#include <string.h>

#include "api.h"
#include "crypto_declassify.h"
#include "randombytes.h"

#ifndef FROM_THE_FLAGS
#error "a build has dropped the user's flags"
#endif

static volatile unsigned sink, modulus = 3329;
static volatile unsigned char table[256];
static void *volatile block;

static void branch_on_key(const unsigned char *sk) {
    if (sk[5] & 1) { /* BRANCH */
        sink++;
    }
}

static void index_by_randomness(void) {
    unsigned char drawn;
    randombytes(&drawn, 1);
    sink = table[drawn]; /* ADDRESS */
}

static void divide_key(const unsigned char *sk) {
    sink = sk[7] % modulus; /* DIVISION */
}

static void compare_key(const unsigned char *sk) {
    sink = strnlen((const char *)sk, 32) > 0; /* LIBRARY */
}

static void branch_on_seed(const unsigned char *seed) {
    if (seed[0] > 9) { /* KEYGEN */
        sink++;
    }
}

static int is_too_large(unsigned char value) {
    return value > 200;
}

static void reject_sample(const unsigned char *sk) {
    if (sk[3] > 9) {
        sink++;
    }
}

static void branch_harmlessly(const unsigned char *sk, unsigned long long mlen) {
    unsigned char copy = sk[1];
    crypto_declassify(&copy, 1);
    if (copy & 1) {
        sink++;
    }
    if (sk[40] & 1 && sk[64] == 1) {
        sink = (unsigned)mlen / modulus;
    }
    if (is_too_large(sk[2])) {
        sink++;
    }
    reject_sample(sk);
    if (sk[4] & 1) { /* listed by its line */
        sink++;
    }
}

static void branch_on_garbage(void) {
    block = malloc(4);
    if (*(unsigned char *)block & 1) { /* GARBAGE */
        sink++;
    }
    free(block);
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    unsigned char seed[32];
    randombytes(seed, sizeof seed);
    branch_on_seed(seed);
    block = malloc(24); /* LEAK */
    sk[64] = 1;
    return crypto_sign_ed25519_seed_keypair(pk, sk, seed);
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
    branch_on_key(sk);
    index_by_randomness();
    divide_key(sk);
    compare_key(sk);
    branch_harmlessly(sk, mlen);
    branch_on_garbage();
    sink = m[0]; /* EMPTY */
    memmove(sm + CRYPTO_BYTES, m, mlen);
    *smlen = CRYPTO_BYTES + mlen;
    memset(sm + *smlen, 0x55, 4); /* SPILL */
    return crypto_sign_ed25519_detached(sm, NULL, sm + CRYPTO_BYTES, mlen, sk);
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    if (smlen < CRYPTO_BYTES) {
        return sm[smlen] | 1; /* CUT */
    }
    sink = (unsigned)(sm[0] * 0x1000000); /* OVERFLOW */
    memmove(m, sm + CRYPTO_BYTES, *mlen = smlen - CRYPTO_BYTES);
    return crypto_sign_ed25519_verify_detached(sm, m, *mlen, pk);
}
