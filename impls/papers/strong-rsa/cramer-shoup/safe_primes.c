#include "safe_primes.h"

#include <math.h>
#include <string.h>

#include "primes.h"
#include "trial_division.h"

/* Equation 11, with the bound on p(k, t) of Damgård, Landrock and Pomerance, which starts at 3. */
static int rounds_for(double k, double j, int certainty) {
    for (int t = 3;; t++) {
        double p = pow(k, 1.5) * exp2(t) / sqrt(t) * pow(4, 2 - sqrt(t * k));
        if (p / (1 - p) * 4 / k <= exp2(-certainty) / (5 * pow(j, 1.25))) {
            return t;
        }
    }
}

/* Steps 3 to 5. As p' is odd, step 4 is one round of Miller-Rabin on p. */
static bool is_safe(arithmetic *self, const BIGNUM *half, BIGNUM *p, uint64_t j, int certainty) {
    BN_CTX_start(self->scratch);
    BIGNUM *two = secret_temporary(self);
    modulus *candidate = modulus_new(self, half);
    must(BN_set_word(two, 2));
    bool safe = passes_miller_rabin(candidate, two);
    if (safe) {
        must(BN_lshift1(p, half) && BN_add_word(p, 1) && BN_set_word(two, 2));
        modulus *doubled = modulus_new(self, p);
        safe = passes_miller_rabin(doubled, two);
        modulus_free(doubled);
    }
    if (safe) {
        int rounds = rounds_for(BN_num_bits(half), (double)j, certainty);
        count_events("rounds by equation 11", rounds);
        safe = miller_rabin(candidate, rounds);
    }
    modulus_free(candidate);
    BN_CTX_end(self->scratch);
    return safe;
}

void safe_prime(arithmetic *self, BIGNUM *p, int bits, int certainty, sieve_kind sieve) {
    if (sieve == SIEVE_OPENSSL) {
        must(BN_generate_prime_ex2(p, bits, 1, NULL, NULL, NULL, self->scratch));
        return;
    }
    size_t words = (size_t)bits / 64;
    uint64_t drawn[MOST_DIVIDED_WORDS], j = 0;
    trial_divisors divisors;
    /* Beyond about this, a division costs more than the tests that it saves. */
    divisors_open(&divisors, words, (uint32_t)(bits * bits / 32));
    BN_CTX_start(self->scratch);
    BIGNUM *half = secret_temporary(self);
    for (bool found = false; !found;) {
        j++;
        pooled_bytes(self, drawn, words * sizeof *drawn);
        drawn[0] |= 1;
        drawn[words - 1] = drawn[words - 1] >> 3 | UINT64_C(3) << 61;
        if (!has_small_factor(&divisors, drawn, sieve == SIEVE_PARALLEL)) {
            must(BN_lebin2bn((uint8_t *)drawn, bits / 8, half));
            found = is_safe(self, half, p, j, certainty);
        }
    }
    count_events("candidates", (int64_t)j);
    BN_CTX_end(self->scratch);
    divisors_close(&divisors);
    explicit_bzero(drawn, sizeof drawn);
}
