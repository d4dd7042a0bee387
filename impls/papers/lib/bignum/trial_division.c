#include "trial_division.h"

#include <stdlib.h>

#include "primes.h"

/* So that a sum of 64 products with words fits in 128 bits. */
#define PRODUCT_LIMIT (UINT64_C(1) << 58)

typedef unsigned __int128 wide;

void divisors_open(trial_divisors *self, size_t words, uint32_t bound) {
    const uint32_t *prime = small_primes();
    size_t count = 0;
    while (prime[count] < bound) {
        count++;
    }
    /* A group has at least two. */
    *self = (trial_divisors){words, 0, allocate((count / 2 + 1) * (words + 2), sizeof(uint64_t))};
    for (uint64_t *row = self->rows; *prime < bound; row += words + 2, self->groups++) {
        for (row[1] = 1; *prime < bound && row[1] < PRODUCT_LIMIT / *prime; row[0]++) {
            row[1] *= *prime++;
        }
        row[2] = 1;
        for (size_t i = 1; i < words; i++) {
            row[2 + i] = (uint64_t)(((wide)row[1 + i] << 64) % row[1]);
        }
    }
}

void divisors_close(trial_divisors *self) {
    free(self->rows);
}

bool has_small_factor(const trial_divisors *self, const uint64_t *n, bool or_double) {
    const uint32_t *prime = small_primes();
    const uint64_t *row = self->rows;
    for (size_t group = 0; group < self->groups; group++, row += self->words + 2) {
        wide sum = 0;
        for (size_t i = 0; i < self->words; i++) {
            sum += (wide)n[i] * row[2 + i];
        }
        uint64_t rest = (uint64_t)(sum % row[1]);
        for (const uint32_t *end = prime + row[0]; prime < end; prime++) {
            uint64_t residue = rest % *prime;
            if (residue == 0 || (or_double && residue == *prime / 2)) {
                return true;
            }
        }
    }
    return false;
}
