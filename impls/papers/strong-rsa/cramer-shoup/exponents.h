/* Section 6: the prime e of each signature. It is public, and so is all the work on it. */
#ifndef SIGBENCH_EXPONENTS_H
#define SIGBENCH_EXPONENTS_H

#include <gmp.h>
#include <openssl/evp.h>

#include "fermat_lanes.h"
#include "numbers.h"
#include "trial_division.h"

/* A chain of primes that ends in e. Each after the first is 2PR + 1, with P the one before. */
#define MOST_LINKS 3

typedef enum { E_BARE, E_CERTIFIED, E_BY_CIPHER, E_BY_HASH } exponent_form;

typedef struct {
    arithmetic *owner;
    exponent_form form;
    size_t links;
    size_t bits[MOST_LINKS];
    /* Of what a candidate is made from, of what a signature has for it, and of its public key. */
    size_t output_size, seed_size, key_size;
    trial_divisors divisors[MOST_LINKS];
    mpz_t chain[MOST_LINKS], batch[LANES], lowest, width, r, t, u, v;
    EVP_CIPHER_CTX *cipher;
    EVP_MD_CTX *hashing;
} exponent_source;

void exponents_open(exponent_source *self, arithmetic *owner, exponent_form form, int l);
void exponents_close(exponent_source *self);

/* `keys` is the public key's links × key_size bytes. Appends what the signature says of e. */
void exponent_draw(exponent_source *self, const uint8_t *keys, BIGNUM *e, buffer *out);
/* Any prime of l + 1 bits, by iterated Miller-Rabin. */
void exponent_draw_uniform(exponent_source *self, BIGNUM *e);
/* False unless it is odd, has l + 1 bits, and is proven prime where the form has a proof. */
bool exponent_read(exponent_source *self, const uint8_t *keys, reader *in, BIGNUM *e);

/* The first condition of Lemma 2 that fails, from 1, or 0 if e is prime. P is a prime with
 * (2P)^2 < e < (2P)^4, and 2P divides e - 1. */
int lemma2_failure(exponent_source *self, const mpz_t e, const mpz_t P, const mpz_t a);
/* By the Miller-Rabin test, on an odd number above the base and above 4. */
bool is_strong_probable_prime(exponent_source *self, const mpz_t n, const mpz_t base);
/* Exact, for an odd number from 25 to 10^16. */
bool is_short_prime(exponent_source *self, const mpz_t n);

static inline void integer_read(mpz_t number, bytes encoded) {
    mpz_import(number, encoded.size, 1, 1, 0, 0, encoded.data);
}

#endif
