/* Section 7: primes p = 2p' + 1, with p' prime. */
#ifndef SIGBENCH_SAFE_PRIMES_H
#define SIGBENCH_SAFE_PRIMES_H

#include "numbers.h"

typedef enum { SIEVE_PARALLEL, SIEVE_NAIVE, SIEVE_OPENSSL } sieve_kind;

/* Its two top bits are set, and `bits` is a multiple of 64. It errs less than once in 2^certainty.
 */
void safe_prime(arithmetic *self, BIGNUM *p, int bits, int certainty, sieve_kind sieve);

#endif
