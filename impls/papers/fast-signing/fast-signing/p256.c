#include "p256.h"

#include <endian.h>
#include <gmp.h>
#include <string.h>

#define EACH(i) _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++)
#define INLINE static inline __attribute__((always_inline))

typedef unsigned __int128 wide;

const prime_field p256_coordinates = {{{0xffffffffffffffff, 0xffffffff, 0x0, 0xffffffff00000001}},
                                      {{0x3, 0xfffffffbffffffff, 0xfffffffffffffffe, 0x4fffffffd}},
                                      0x1};
const prime_field p256_scalars = {
    {{0xf3b9cac2fc632551, 0xbce6faada7179e84, 0xffffffffffffffff, 0xffffffff00000000}},
    {{0x83244c95be79eea2, 0x4699799c49bd6fa6, 0x2845b2392b6bec59, 0x66e12d94f3d95620}},
    0xccd1c8aaee00bc4f};

/* Returns the borrow. */
INLINE uint64_t subtract_words(residue *out, residue a, residue b) {
    uint64_t borrow = 0;
    EACH(i) {
        wide difference = (wide)a.words[i] - b.words[i] - borrow;
        out->words[i] = (uint64_t)difference;
        borrow = (uint64_t)(difference >> 64) & 1;
    }
    return borrow;
}

/* Adds b where the mask is set, and returns the carry. */
INLINE uint64_t add_words(residue *out, residue b, uint64_t mask) {
    wide carry = 0;
    EACH(i) {
        carry += (wide)out->words[i] + (b.words[i] & mask);
        out->words[i] = (uint64_t)carry;
        carry >>= 64;
    }
    return (uint64_t)carry;
}

/* From a value below 2m, whose bit 256 is `top`. */
INLINE residue reduce_once(const prime_field *field, residue value, uint64_t top) {
    uint64_t borrow = subtract_words(&value, value, field->m);
    add_words(&value, field->m, top - borrow);
    return value;
}

INLINE residue multiply(const prime_field *field, residue a, residue b) {
    residue t = {0};
    uint64_t top = 0;
    EACH(i) {
        wide product = (wide)a.words[0] * b.words[i] + t.words[0];
        uint64_t y = (uint64_t)product * field->k;
        wide reduced = (wide)y * field->m.words[0] + (uint64_t)product;
        for (int j = 1; j < 4; j++) {
            product = (wide)a.words[j] * b.words[i] + t.words[j] + (uint64_t)(product >> 64);
            reduced = (wide)y * field->m.words[j] + (uint64_t)product + (uint64_t)(reduced >> 64);
            t.words[j - 1] = (uint64_t)reduced;
        }
        wide last = (product >> 64) + (reduced >> 64) + top;
        t.words[3] = (uint64_t)last;
        top = (uint64_t)(last >> 64);
    }
    return reduce_once(field, t, top);
}

residue residue_multiply(const prime_field *field, residue a, residue b) {
    return multiply(field, a, b);
}

residue residue_add(const prime_field *field, residue a, residue b) {
    uint64_t top = add_words(&a, b, UINT64_MAX);
    return reduce_once(field, a, top);
}

bool residue_read(const prime_field *field, residue *out, const uint8_t in[P256_SIZE]) {
    residue value, difference;
    EACH(i) {
        memcpy(&value.words[i], in + 8 * (3 - i), 8);
        value.words[i] = be64toh(value.words[i]);
    }
    *out = residue_multiply(field, reduce_once(field, value, 0), field->r_squared);
    return subtract_words(&difference, value, field->m);
}

void residue_write(const prime_field *field, uint8_t out[P256_SIZE], residue value) {
    value = residue_multiply(field, value, (residue){{1}});
    EACH(i) {
        uint64_t word = htobe64(value.words[i]);
        memcpy(out + 8 * (3 - i), &word, 8);
    }
}

residue residue_invert(const prime_field *field, residue value, residue blinder) {
    residue blinded =
                residue_multiply(field, residue_multiply(field, value, blinder), (residue){{1}}),
            result = {0};
    mpz_t number, m, inverse;
    mpz_init(inverse);
    if (mpz_invert(inverse, mpz_roinit_n(number, blinded.words, 4),
                   mpz_roinit_n(m, field->m.words, 4))) {
        mpz_export(result.words, NULL, -1, 8, 0, 0, inverse);
    }
    mpz_clear(inverse);
    return residue_multiply(field, residue_multiply(field, result, field->r_squared), blinder);
}

static residue times(residue a, residue b) {
    return multiply(&p256_coordinates, a, b);
}

INLINE residue minus(residue a, residue b) {
    uint64_t borrow = subtract_words(&a, a, b);
    add_words(&a, p256_coordinates.m, 0 - borrow);
    return a;
}

p256_point p256_lift(residue x, residue y) {
    return (p256_point){x, y, times(p256_coordinates.r_squared, (residue){{1}})};
}

void p256_add(p256_point *sum, residue x, residue y) {
    residue zz = times(sum->z, sum->z);
    residue h = minus(times(x, zz), sum->x), r = minus(times(y, times(zz, sum->z)), sum->y);
    residue hh = times(h, h), hhh = times(hh, h), v = times(sum->x, hh);
    sum->x = minus(minus(minus(times(r, r), hhh), v), v);
    sum->y = minus(times(r, minus(v, sum->x)), times(sum->y, hhh));
    sum->z = times(sum->z, h);
}
