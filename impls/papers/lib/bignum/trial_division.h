/* Trial division of numbers of one length, by several primes at a time. */
#ifndef SIGBENCH_TRIAL_DIVISION_H
#define SIGBENCH_TRIAL_DIVISION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOST_DIVIDED_WORDS 64

typedef struct {
    size_t words, groups;
    /* For each group: how many primes it has, their product, and 2^(64 i) modulo that. */
    uint64_t *rows;
} trial_divisors;

/* The odd primes below the bound, which is below SMALL_PRIME_LIMIT. */
void divisors_open(trial_divisors *self, size_t words, uint32_t bound);
void divisors_close(trial_divisors *self);
/* Whether one divides n, which has its least word first, or with `or_double` divides 2n + 1. */
bool has_small_factor(const trial_divisors *self, const uint64_t *n, bool or_double);

#endif
