/* Polynomials modulo x^512 + 1 and q = 65537. */
#ifndef SIGBENCH_RING_H
#define SIGBENCH_RING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define N 512
#define Q 65537

#if defined(__x86_64__)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

typedef struct {
    _Alignas(64) int32_t at[N];
} polynomial;

/* Takes coefficients below 2^24 in size. `out` may be `in`. */
void ring_transform(polynomial *out, const polynomial *in);
/* Of two transforms: their product, no longer transformed, from -32768 to 32768. */
void ring_product(polynomial *out, const polynomial *left, const polynomial *right);
/* Of a transform, and so is its result. False if there is none. */
bool ring_invert(polynomial *out, const polynomial *in);
bool ring_is_within(const polynomial *self, int32_t bound);

/* Each coefficient plus `offset`, in so many bits, the least first. */
void ring_pack(uint8_t *out, const polynomial *self, unsigned bits, int32_t offset);
void ring_unpack(polynomial *self, const uint8_t *in, unsigned bits, int32_t offset);

#endif
