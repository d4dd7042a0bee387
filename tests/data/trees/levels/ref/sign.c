#include "sign.h"

#include "randombytes.h"
#include "toy.h"

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    randombytes(sk, CRYPTO_SECRETKEYBYTES);
    return toy_public(pk, sk, TOY_BITS);
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                size_t ctxlen, const uint8_t *sk) {
    *smlen = toy_sign(sm, m, mlen, sk, TOY_BITS);
    return ctx || ctxlen;
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *ctx,
                     size_t ctxlen, const uint8_t *pk) {
    *mlen = smlen - CRYPTO_BYTES;
    return ctx || ctxlen || toy_open(m, sm, smlen, pk, TOY_BITS);
}
