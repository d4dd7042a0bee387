/* Fiat-Shamir with aborts in Z_Q[x]/(x^N + 1), at a size that is not secure. The public key is
 * t = a s1 + s2. A signature is a hash and z = y + c s, whose coefficients take 1 to 4 bytes each.
 * Each value of BUG plants one bug of bugs.yaml. */
#include <sodium/crypto_hash_sha256.h>
#include <stdint.h>
#include <string.h>

#include "api.h"
#include "crypto_declassify.h"
#include "randombytes.h"

enum { NONE, TOO_LONG, SIGNED_SHIFT, NO_NORM, DIVISION, SIGN_BRANCH };
#ifndef BUG
#define BUG NONE
#endif

enum { N = 64, Q = 1 << 24, MASK_RANGE = 1 << 15, BOUND = MASK_RANGE - 2 * N };
static volatile uint32_t modulus = Q;

static uint32_t reduce(uint32_t x) {
    return BUG == DIVISION ? x % modulus : x & (Q - 1);
}

static void add_product(uint32_t *sum, const uint32_t *f, const uint32_t *g) {
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N - i; j++)
            sum[i + j] += f[i] * g[j];
        for (int j = N - i; j < N; j++)
            sum[i + j - N] -= f[i] * g[j];
    }
}

/* Sets w = a v1 + v2 - c t, or a v1 + v2 without c. */
static void image(uint32_t *w, const uint32_t *v, const uint32_t *c, const uint32_t *t) {
    uint32_t a[N], ct[N] = {0}, state = 1;
    for (int i = 0; i < N; i++)
        a[i] = (state = state * 1664525 + 1013904223) >> 8;
    memcpy(w, v + N, sizeof a);
    add_product(w, a, v);
    if (c)
        add_product(ct, c, t);
    for (int i = 0; i < N; i++)
        w[i] = reduce(w[i] - ct[i]);
}

static void hash(uint8_t *out, const uint32_t *w, const uint8_t *pk, const uint8_t *m,
                 size_t mlen) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, (const uint8_t *)w, N * sizeof *w);
    crypto_hash_sha256_update(&state, pk, CRYPTO_PUBLICKEYBYTES);
    crypto_hash_sha256_update(&state, m, mlen);
    crypto_hash_sha256_final(&state, out);
}

static void challenge(uint32_t *c, const uint8_t *digest) {
    uint32_t bits = 0;
    for (int i = 0; i < N; i++) {
        if (i % 8 == 0)
            bits = (BUG == SIGNED_SHIFT ? (uint32_t)((int)bits << 8) : bits << 8) + digest[i / 8];
        c[i] = bits >> i % 8 & 1;
    }
}

static uint32_t is_large(const uint32_t *z) {
    uint32_t large = 0;
    for (int i = 0; i < 2 * N; i++) {
        volatile uint32_t size = z[i];
        uint32_t negative = z[i] >> 31;
        if (BUG != SIGN_BRANCH)
            size = (size ^ -negative) + negative;
        else if (negative)
            size = -size;
        large |= (BOUND - 1 - size) >> 31;
    }
    return large;
}

static size_t encode(uint8_t *out, const uint32_t *z) {
    size_t length = 0;
    for (int i = 0; i < 2 * N; i++) {
        uint32_t x = z[i] << 1 ^ -(z[i] >> 31);
        for (; x > 127; x >>= 7)
            out[length++] = x | 128;
        out[length++] = x;
    }
    return length;
}

/* Returns the bytes read, or 0 unless they are the shortest encoding. */
static size_t decode(uint32_t *z, const uint8_t *in, size_t available) {
    size_t length = 0;
    for (int i = 0; i < 2 * N; i++) {
        uint32_t x = 0, byte = 128;
        for (int shift = 0; byte & 128; shift += 7) {
            if (length == available || shift > 21)
                return 0;
            byte = in[length++];
            if (shift && !byte)
                return 0;
            x |= (byte & 127) << shift;
        }
        z[i] = x >> 1 ^ -(x & 1);
    }
    return length;
}

static void unpack_secret(uint32_t *s, const uint8_t *sk) {
    for (int i = 0; i < 2 * N; i++)
        s[i] = (sk[i] & 3) - 1;
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    uint32_t s[2 * N], t[N];
    randombytes(sk, 2 * N);
    unpack_secret(s, sk);
    image(t, s, NULL, NULL);
    memcpy(pk, t, sizeof t);
    memcpy(sk + 2 * N, t, sizeof t);
    return 0;
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
    uint32_t s[2 * N], z[2 * N], w[N], c[N];
    uint8_t signature[32 + 6 * N];
    unpack_secret(s, sk);
    for (;;) {
        randombytes((uint8_t *)z, sizeof z);
        for (int i = 0; i < 2 * N; i++)
            z[i] = (z[i] & (2 * MASK_RANGE - 1)) - MASK_RANGE;
        image(w, z, NULL, NULL);
        hash(signature, w, sk + 2 * N, m, mlen);
        challenge(c, signature);
        add_product(z, c, s);
        add_product(z + N, c, s + N);
        uint32_t rejected = is_large(z);
        crypto_declassify(&rejected, sizeof rejected);
        if (rejected)
            continue;
        crypto_declassify(z, sizeof z);
        size_t length = 32 + encode(signature + 32, z);
        if (BUG != TOO_LONG && length > CRYPTO_BYTES)
            continue;
        memmove(sm + length, m, mlen);
        memcpy(sm, signature, length);
        *smlen = length + mlen;
        return 0;
    }
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    uint32_t z[2 * N], w[N], c[N], t[N];
    uint8_t digest[32];
    if (smlen < 32)
        return -1;
    size_t length = 32 + decode(z, sm + 32, smlen - 32);
    if (length == 32 || (BUG != NO_NORM && is_large(z)))
        return -1;
    memcpy(t, pk, sizeof t);
    challenge(c, sm);
    image(w, z, c, t);
    hash(digest, w, pk, sm + length, smlen - length);
    if (memcmp(digest, sm, 32))
        return -1;
    *mlen = smlen - length;
    memmove(m, sm + length, *mlen);
    return 0;
}
