#include <string.h>

#include "api.h"
#include "rng.h"
#include "toy.h"

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    randombytes(sk, CRYPTO_SECRETKEYBYTES);
    return toy_public(pk, sk, TOY_BITS);
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
    unsigned char padding;
    randombytes(&padding, 1);
    padding %= 4;
    *smlen = toy_sign(sm, m, mlen, sk, TOY_BITS) + padding + 1;
    memset(sm + *smlen - padding - 1, 0xf0 + 2 * padding, padding + 1);
    return 0;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    if (smlen <= 8 * TOY_BITS || (sm[smlen - 1] & 0xf9) != 0xf0) {
        return -1;
    }
    smlen -= (sm[smlen - 1] & 6) / 2 + 1;
    *mlen = smlen - 8 * TOY_BITS;
    return toy_open(m, sm, smlen, pk, TOY_BITS);
}
