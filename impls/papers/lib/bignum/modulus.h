/* Powers and products modulo an odd number above 1. Bases and results are below it. */
#ifndef SIGBENCH_MODULUS_H
#define SIGBENCH_MODULUS_H

#include "numbers.h"
#include "vector_montgomery.h"
#include "word_montgomery.h"

#define MOST_VECTOR_WORDS (LANES * MOST_VECTORS)

typedef struct {
    arithmetic *owner;
    BIGNUM *n;
    /* Both are NULL until first needed, which with vectors may be never. */
    BN_MONT_CTX *montgomery;
    word_modulus *words;
    /* Without vectors, or for a modulus that is too long for them, vector.vectors is 0. */
    vector_modulus vector;
    uint64_t r_squared[MOST_VECTOR_WORDS];
} modulus;

modulus *modulus_new(arithmetic *owner, const BIGNUM *n);
void modulus_free(modulus *self);
BN_MONT_CTX *modulus_montgomery(modulus *self);
const word_modulus *modulus_words(modulus *self);

/* Its time and its addresses depend on the exponent, but not on the base. */
void power_public(modulus *self, BIGNUM *result, const BIGNUM *base, const BIGNUM *exponent);
/* They depend only on how many words the exponent has. */
void power_secret(modulus *self, BIGNUM *result, const BIGNUM *base, const BIGNUM *exponent);
/* Two of those, in place. OpenSSL has a faster way for some pairs. */
void power_secret_pair(modulus *const moduli[2], BIGNUM *const values[2],
                       BIGNUM *const exponents[2]);

/* With vectors only: into Montgomery's form, and back. */
void vector_enter(const modulus *self, uint64_t *residue, const BIGNUM *number);
void vector_leave(const modulus *self, BIGNUM *number, const uint64_t *residue);

#endif
