#include <stddef.h>
#include <stdint.h>

#include "config.h"

#define CRYPTO_PUBLICKEYBYTES (16 * TOY_BITS)
#define CRYPTO_SECRETKEYBYTES (16 * TOY_BITS)
#define CRYPTO_BYTES (8 * TOY_BITS)

#define crypto_sign_keypair TOY_NAMESPACE(keypair)
int crypto_sign_keypair(uint8_t *pk, uint8_t *sk);

#define crypto_sign TOY_NAMESPACE(sign)
int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                size_t ctxlen, const uint8_t *sk);

#define crypto_sign_open TOY_NAMESPACE(open)
int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *ctx,
                     size_t ctxlen, const uint8_t *pk);
