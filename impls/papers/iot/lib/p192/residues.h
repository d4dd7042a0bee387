/* The rest of the arithmetic modulo the field's prime p, and that modulo the group's order q. */
#ifndef SIGBENCH_RESIDUES_H
#define SIGBENCH_RESIDUES_H

#include <stdbool.h>
#include <string.h>

#include "wide.h"

extern const wide field_prime, group_order;

static inline void wide_copy(wide r, const wide a) {
    memcpy(r, a, WIDE);
}

static inline uint8_t bit_mask(uint8_t bit) {
    return (uint8_t)-(bit & 1);
}

/* Between little-endian and the big-endian of the wire, in place or not. */
void wide_reverse(uint8_t *r, const uint8_t *a);
/* A mask. */
uint8_t wide_is_zero(const wide a);
/* From below twice the modulus to below it. */
void wide_reduce(wide r, const wide modulus);
/* r / 2 modulo the odd modulus. */
void wide_halve_modulo(wide r, const wide modulus);

/* A mask. It leaves `a` below p. */
uint8_t field_is_zero(wide a);
/* Of 0 it is 0. */
void field_invert(wide r, const wide a);

/* Scalars are below q. */
bool scalar_is_valid(const wide k);
void scalar_random(wide k);
void scalar_add(wide r, const wide b);
void scalar_multiply(wide r, const wide a, const wide b);
void scalar_invert(wide r);

#endif
