/* Powers of one base, by the tables of Lim and Lee (1994). */
#ifndef SIGBENCH_FIXED_BASE_H
#define SIGBENCH_FIXED_BASE_H

#include "entries.h"

typedef struct {
    modulus *modulus;
    /* The squarings of one power. */
    size_t columns;
    uint64_t *tables;
} fixed_base;

void fixed_base_open(fixed_base *self, modulus *m, const BIGNUM *base);
/* Also of one that is all zero. */
void fixed_base_close(fixed_base *self);
/* The exponent is no longer than the modulus. Neither time nor addresses depend on it. */
void fixed_base_power(const fixed_base *self, BIGNUM *result, const BIGNUM *exponent);

#endif
