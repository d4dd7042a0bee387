/* Schnorr signatures over ristretto255. Each value of BUG plants one bug of bugs.yaml. */
#include <sodium/crypto_core_ristretto255.h>
#include <sodium/crypto_hash_sha512.h>
#include <sodium/crypto_scalarmult_ristretto255.h>
#include <sodium/utils.h>
#include <stdlib.h>
#include <string.h>

#include "api.h"
#include "randombytes.h"

enum { NONE, UNDERFLOW, OVERLAP, LEAK, UNSET_FLAG, SPARE_BITS };
#ifndef BUG
#define BUG NONE
#endif

struct hasher {
    crypto_hash_sha512_state state;
    volatile int used;
};

static void random_scalar(unsigned char *scalar) {
    unsigned char wide[64];
    randombytes(wide, sizeof wide);
    crypto_core_ristretto255_scalar_reduce(scalar, wide);
}

static void challenge(unsigned char *e, const unsigned char *commitment, const unsigned char *pk,
                      const unsigned char *m, size_t mlen) {
    unsigned char wide[64];
    struct hasher *hasher = malloc(sizeof *hasher);
    if (!hasher)
        abort();
    if (BUG != UNSET_FLAG)
        hasher->used = 0;
    if (hasher->used)
        sodium_memzero(&hasher->state, sizeof hasher->state);
    crypto_hash_sha512_init(&hasher->state);
    crypto_hash_sha512_update(&hasher->state, commitment, 32);
    crypto_hash_sha512_update(&hasher->state, pk, 32);
    crypto_hash_sha512_update(&hasher->state, m, mlen);
    crypto_hash_sha512_final(&hasher->state, wide);
    if (BUG != LEAK)
        free(hasher);
    crypto_core_ristretto255_scalar_reduce(e, wide);
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    random_scalar(sk);
    int status = crypto_scalarmult_ristretto255_base(pk, sk);
    memcpy(sk + 32, pk, 32);
    return status;
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
    unsigned char nonce[32], e[32], product[32];
    if (BUG != OVERLAP)
        m = memmove(sm + 64, m, mlen);
    random_scalar(nonce);
    int status = crypto_scalarmult_ristretto255_base(sm, nonce);
    challenge(e, sm, sk + 32, m, mlen);
    crypto_core_ristretto255_scalar_mul(product, e, sk);
    crypto_core_ristretto255_scalar_add(sm + 32, nonce, product);
    if (BUG == OVERLAP)
        memmove(sm + 64, m, mlen);
    *smlen = mlen + 64;
    return status;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    unsigned char wide[64] = {0}, s[32], e[32], left[32], right[32];
    if (BUG != UNDERFLOW && smlen < 64)
        return -1;
    memcpy(wide, sm + 32, 32);
    if (BUG == SPARE_BITS)
        wide[31] &= 0x1f;
    crypto_core_ristretto255_scalar_reduce(s, wide);
    challenge(e, sm, pk, sm + 64, smlen - 64);
    if (memcmp(s, wide, 32) || crypto_scalarmult_ristretto255_base(left, s) ||
        crypto_scalarmult_ristretto255(right, e, pk) ||
        crypto_core_ristretto255_sub(left, left, right) || memcmp(left, sm, 32))
        return -1;
    *mlen = smlen - 64;
    memmove(m, sm + 64, *mlen);
    return 0;
}
