/*
 * Montgomery products on limbs of 52 bits, in AVX-512 IFMA. OpenSSL uses those instructions only
 * inside a pair of equally long exponentiations, which leaves out unequal primes and tables.
 *
 * A number is `limbs` limbs, the least first, padded with zeros to whole vectors. No branch and no
 * address depends on its value.
 */
#ifndef SIGBENCH_VECTOR_MONTGOMERY_H
#define SIGBENCH_VECTOR_MONTGOMERY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIMB_BITS 52
#define LIMB_MASK ((UINT64_C(1) << LIMB_BITS) - 1)
#define LANES 8
#define MOST_VECTORS 16

typedef struct {
    uint64_t m[LANES * MOST_VECTORS];
    /* -1/m modulo 2^52. */
    uint64_t k;
    /* R = 2^(52 limbs) is over 4m. */
    size_t limbs;
    size_t vectors;
} vector_modulus;

/* Only where OpenSSL uses the instructions too, so that OPENSSL_ia32cap masks both. */
bool vectors_available(void);

/* out = a b / R modulo m. All three are below 2m, and may be the same. */
void vector_multiply(const vector_modulus *m, uint64_t *out, const uint64_t *a, const uint64_t *b);
/* Copies one of the table's entries, and reads them all. */
void vector_select(const vector_modulus *m, uint64_t *out, const uint64_t *table, size_t entries,
                   size_t index);

#endif
