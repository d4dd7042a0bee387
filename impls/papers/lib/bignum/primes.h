/* Random primes. OpenSSL's own generator cannot keep to a range, or to fewer than 64 rounds. */
#ifndef SIGBENCH_PRIMES_H
#define SIGBENCH_PRIMES_H

#include "modulus.h"

#define SMALL_PRIME_LIMIT (1 << 20)
#define SMALL_PRIME_COUNT 82024

/* The odd primes below the limit, from 3 up. */
const uint32_t *small_primes(void);

/* One round, on an odd number above 4. It overwrites the base. */
bool passes_miller_rabin(modulus *candidate, BIGNUM *base);
/* So many rounds with random bases. */
bool miller_rabin(modulus *candidate, int rounds);

/* Draws a prime p of so many bits, at least 32, of which any `factors` have a product as long as
 * their lengths together. Where e is not 0, it shares no factor with p - 1. */
void random_prime(arithmetic *self, BIGNUM *p, int bits, size_t factors, uint64_t e);

#endif
