#include "api.h"
#include "randombytes.h"
#include "toy.h"

int PQCLEAN_TOY32_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    randombytes(sk, PQCLEAN_TOY32_CLEAN_CRYPTO_SECRETKEYBYTES);
    return toy_public(pk, sk, 32);
}

int PQCLEAN_TOY32_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                    const uint8_t *sk) {
    *smlen = toy_sign(sm, m, mlen, sk, 32);
    return 0;
}

int PQCLEAN_TOY32_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                                         const uint8_t *pk) {
    *mlen = smlen - PQCLEAN_TOY32_CLEAN_CRYPTO_BYTES;
    return toy_open(m, sm, smlen, pk, 32);
}
