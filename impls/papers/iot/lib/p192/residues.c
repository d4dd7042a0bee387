#include "residues.h"

#include "device.h"

#define ONES 0xff, 0xff, 0xff, 0xff

const wide field_prime = {ONES, ONES, 0xfe, 0xff, 0xff, 0xff, ONES, ONES, ONES};
const wide group_order = {0x31, 0x28, 0xd2, 0xb4, 0xb1, 0xc9, 0x6b, 0x14,
                          0x36, 0xf8, 0xde, 0x99, ONES, ONES, ONES};

void wide_reverse(uint8_t *r, const uint8_t *a) {
    for (uint8_t i = 0; i < WIDE / 2; i++) {
        uint8_t low = a[i];
        r[i] = a[WIDE - 1 - i];
        r[WIDE - 1 - i] = low;
    }
}

uint8_t wide_is_zero(const wide a) {
    static const wide one = {1};
    return wide_less(a, one);
}

void wide_reduce(wide r, const wide modulus) {
    wide_subtract(r, modulus, (uint8_t)~wide_less(r, modulus));
}

void wide_halve_modulo(wide r, const wide modulus) {
    wide_halve(r, wide_add(r, modulus, bit_mask(r[0])));
}

uint8_t field_is_zero(wide a) {
    wide_reduce(a, field_prime);
    return wide_is_zero(a);
}

/* r = r^(2^squarings) times the factor, which may be r itself. */
static void extend(wide r, uint8_t squarings, const wide factor) {
    wide power;
    field_square(power, r);
    while (--squarings) {
        field_square(power, power);
    }
    field_multiply(r, power, factor);
}

/* p - 2 in binary is 127 ones, a zero, 62 ones, and 01. run is a^(2^n - 1), for ever longer n. */
void field_invert(wide r, const wide a) {
    wide run, run_62;
    wide_copy(run, a);
    for (uint8_t n = 1; n < 127; n = (uint8_t)(2 * n + 1)) {
        extend(run, n, run);
        if (n == 31) {
            wide_copy(run_62, run);
        }
        extend(run, 1, a);
    }
    extend(run, 63, run_62);
    extend(run, 2, a);
    wide_copy(r, run);
}

bool scalar_is_valid(const wide k) {
    return (uint8_t)~wide_is_zero(k) & wide_less(k, group_order);
}

void scalar_random(wide k) {
    /* One draw in 2^97 is repeated. */
    do {
        random_bytes(k, WIDE);
    } while (!scalar_is_valid(k));
}

void scalar_add(wide r, const wide b) {
    uint8_t carry = wide_add(r, b, 0xff);
    wide_subtract(r, group_order, carry | (uint8_t)~wide_less(r, group_order));
}

/* 2^192 - q has 95 bits, so each fold of the high half shortens it by 97. */
void scalar_multiply(wide r, const wide a, const wide b) {
    uint8_t product[2 * WIDE];
    wide gap = {0};
    wide_subtract(gap, group_order, 0xff);
    wide_multiply(product, a, b);
    memset(r, 0, WIDE);
    for (uint8_t fold = 0; fold < 3; fold++) {
        wide_reduce(product, group_order);
        scalar_add(r, product);
        if (fold < 2) {
            wide_multiply(product, product + WIDE, gap);
        }
    }
}

/* Möller's binary algorithm, which keeps a = u r and b = v r modulo q, in a fixed number of steps.
 */
void scalar_invert(wide r) {
    wide a, b, u = {1};
    uint8_t *v = r;
    wide_copy(a, r);
    wide_copy(b, group_order);
    memset(v, 0, WIDE);
    for (uint16_t step = 0; step < 2 * 8 * WIDE; step++) {
        uint8_t odd = bit_mask(a[0]), less = odd & wide_less(a, b);
        wide_swap(a, b, less);
        wide_swap(u, v, less);
        wide_subtract(a, b, odd);
        wide_halve(a, 0);
        wide_add(u, group_order, wide_subtract(u, v, odd));
        wide_halve_modulo(u, group_order);
    }
}
