#define CRYPTO_PUBLICKEYBYTES (16 * TOY_BITS)
#define CRYPTO_SECRETKEYBYTES (16 * TOY_BITS)
/* Up to three bytes of padding follow the message, and then their number. */
#define CRYPTO_BYTES (8 * TOY_BITS + 4)

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk);
int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk);
int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk);
