#include "primes.h"

#include <string.h>

/* Odd numbers that are sieved at once. */
#define STRETCH 8192

const uint32_t *small_primes(void) {
    static uint32_t primes[SMALL_PRIME_COUNT];
    static bool composite[SMALL_PRIME_LIMIT / 2];
    for (uint32_t n = 3, found = 0; !primes[SMALL_PRIME_COUNT - 1]; n += 2) {
        if (!composite[n / 2]) {
            primes[found++] = n;
            for (uint64_t multiple = (uint64_t)n * n; multiple < SMALL_PRIME_LIMIT;
                 multiple += 2 * n) {
                composite[multiple / 2] = true;
            }
        }
    }
    return primes;
}

bool passes_miller_rabin(modulus *candidate, BIGNUM *x) {
    arithmetic *self = candidate->owner;
    count_events("Miller-Rabin rounds", 1);
    BN_CTX_start(self->scratch);
    BIGNUM *minus_one = secret_temporary(self), *odd = secret_temporary(self);
    must(BN_sub(minus_one, candidate->n, BN_value_one()));
    int twos = 1;
    while (!BN_is_bit_set(minus_one, twos)) {
        twos++;
    }
    must(BN_rshift(odd, minus_one, twos));
    power_secret(candidate, x, x, odd);
    bool passes = BN_is_one(x) || BN_cmp(x, minus_one) == 0;
    for (int i = 1; i < twos && !passes; i++) {
        must(BN_mod_sqr(x, x, candidate->n, self->scratch));
        passes = BN_cmp(x, minus_one) == 0;
    }
    BN_CTX_end(self->scratch);
    return passes;
}

bool miller_rabin(modulus *candidate, int rounds) {
    arithmetic *self = candidate->owner;
    BN_CTX_start(self->scratch);
    BIGNUM *x = secret_temporary(self), *limit = secret_temporary(self);
    must(BN_copy(limit, candidate->n) && BN_sub_word(limit, 3));
    bool passes = true;
    for (int round = 0; passes && round < rounds; round++) {
        random_below(self, x, limit);
        must(BN_add_word(x, 2));
        passes = passes_miller_rabin(candidate, x);
    }
    BN_CTX_end(self->scratch);
    return passes;
}

/* Damgård, Landrock and Pomerance bound the chance that a random composite passes by
 * k^1.5 2^t t^-0.5 4^(2 - sqrt(t k)), for k bits and t rounds. These keep it below 2^-128
 * from 1024 bits up, and below 2^-100 for the shorter primes of weaker keys. */
static int rounds_for(int bits) {
    return bits >= 1024 ? 6 : bits >= 512 ? 8 : bits >= 256 ? 17 : 50;
}

static uint64_t gcd(uint64_t a, uint64_t b) {
    return b ? gcd(b, a % b) : a;
}

/* Marks each i where start + 2i has a small factor. */
static void sieve(const BIGNUM *start, bool excluded[STRETCH]) {
    /* Beyond about so many, a division costs more than the tests that it saves. */
    size_t bits = (size_t)BN_num_bits(start), count = bits * bits / 400;
    const uint32_t *primes = small_primes();
    memset(excluded, 0, STRETCH);
    for (size_t i = 0; i < count && i < SMALL_PRIME_COUNT; i++) {
        uint64_t p = primes[i], lacking = (p - BN_mod_word(start, p)) % p;
        for (uint64_t j = (lacking % 2 ? lacking + p : lacking) / 2; j < STRETCH; j += p) {
            excluded[j] = true;
        }
    }
}

static bool is_wanted(arithmetic *self, const BIGNUM *p, int bits, uint64_t e) {
    if (BN_num_bits(p) != bits || (e && gcd(e, (BN_mod_word(p, e) + e - 1) % e) != 1)) {
        return false;
    }
    modulus *candidate = modulus_new(self, p);
    bool prime = miller_rabin(candidate, rounds_for(bits));
    modulus_free(candidate);
    return prime;
}

void random_prime(arithmetic *self, BIGNUM *p, int bits, size_t factors, uint64_t e) {
    BN_CTX_start(self->scratch);
    BIGNUM *top = number_temporary(self), *width = number_temporary(self);
    BIGNUM *start = secret_temporary(self);
    /* The highest 1/2k of the range will do, since (1 - 1/2k)^k is at least a half. */
    must(BN_set_bit(top, bits) && BN_copy(width, top) && BN_sub_word(top, 1));
    BN_div_word(width, 2 * factors);
    bool excluded[STRETCH], found = false;
    while (!found) {
        random_below(self, start, width);
        must(BN_sub(start, top, start) && BN_set_bit(start, 0));
        sieve(start, excluded);
        for (size_t i = 0; i < STRETCH && !found; i++) {
            if (!excluded[i]) {
                must(BN_copy(p, start) && BN_add_word(p, 2 * i));
                found = is_wanted(self, p, bits, e);
            }
        }
    }
    explicit_bzero(excluded, sizeof excluded);
    BN_CTX_end(self->scratch);
}
