#include <stddef.h>
#include <stdint.h>

#define PQCLEAN_TOY32_CLEAN_CRYPTO_PUBLICKEYBYTES 512
#define PQCLEAN_TOY32_CLEAN_CRYPTO_SECRETKEYBYTES 512
#define PQCLEAN_TOY32_CLEAN_CRYPTO_BYTES 256

int PQCLEAN_TOY32_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int PQCLEAN_TOY32_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                    const uint8_t *sk);
int PQCLEAN_TOY32_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                                         const uint8_t *pk);
