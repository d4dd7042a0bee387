/* Schnorr signatures over ristretto255. */
#include <sodium/crypto_core_ristretto255.h>
#include <sodium/crypto_hash_sha512.h>
#include <sodium/crypto_scalarmult_ristretto255.h>
#include <string.h>

#include "api.h"
#include "randombytes.h"

#define SIZE 32

static void random_scalar(unsigned char *scalar) {
    unsigned char wide[2 * SIZE];
    randombytes(wide, sizeof wide);
    crypto_core_ristretto255_scalar_reduce(scalar, wide);
}

static void challenge(unsigned char *e, const unsigned char *commitment, const unsigned char *pk,
                      const unsigned char *m, unsigned long long mlen) {
    unsigned char wide[2 * SIZE];
    crypto_hash_sha512_state state;
    crypto_hash_sha512_init(&state);
    crypto_hash_sha512_update(&state, commitment, SIZE);
    crypto_hash_sha512_update(&state, pk, SIZE);
    crypto_hash_sha512_update(&state, m, mlen);
    crypto_hash_sha512_final(&state, wide);
    crypto_core_ristretto255_scalar_reduce(e, wide);
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    random_scalar(sk);
    int status = crypto_scalarmult_ristretto255_base(pk, sk);
    memcpy(sk + SIZE, pk, SIZE);
    return status;
}

/* The signed message is the commitment, the response, and the message. */
int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
    unsigned char nonce[SIZE], e[SIZE];
    random_scalar(nonce);
    int status = crypto_scalarmult_ristretto255_base(sm, nonce);
    challenge(e, sm, sk + SIZE, m, mlen);
    crypto_core_ristretto255_scalar_mul(e, e, sk);
    crypto_core_ristretto255_scalar_add(sm + SIZE, nonce, e);
    memcpy(sm + CRYPTO_BYTES, m, mlen);
    *smlen = CRYPTO_BYTES + mlen;
    return status;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    unsigned char e[SIZE], left[SIZE], right[SIZE];
    if (smlen < CRYPTO_BYTES) {
        return -1;
    }
    challenge(e, sm, pk, sm + CRYPTO_BYTES, smlen - CRYPTO_BYTES);
    if (crypto_scalarmult_ristretto255_base(left, sm + SIZE) != 0 ||
        crypto_scalarmult_ristretto255(right, e, pk) != 0 ||
        crypto_core_ristretto255_add(right, right, sm) != 0 || memcmp(left, right, SIZE) != 0) {
        return -1;
    }
    *mlen = smlen - CRYPTO_BYTES;
    memcpy(m, sm + CRYPTO_BYTES, *mlen);
    return 0;
}
