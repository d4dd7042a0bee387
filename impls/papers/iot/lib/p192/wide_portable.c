/* wide.h for processors with at least 32 bits. */
#include "wide.h"

#ifndef __AVR__

#define WORDS 6

static uint32_t word(const uint8_t *number, int index) {
    number += 4 * index;
    return number[0] | (uint32_t)number[1] << 8 | (uint32_t)number[2] << 16 |
           (uint32_t)number[3] << 24;
}

/* Stores the low word of the sum, and returns its carry, which may be negative. */
static int64_t put_word(uint8_t *number, int index, int64_t sum) {
    for (int i = 0; i < 4; i++) {
        number[4 * index + i] = (uint8_t)((uint64_t)sum >> 8 * i);
    }
    return sum >> 32;
}

static int64_t add_times(wide r, const wide a, const wide b, int64_t factor) {
    int64_t carry = 0;
    for (int i = 0; i < WORDS; i++) {
        carry = put_word(r, i, carry + word(a, i) + factor * word(b, i));
    }
    return carry;
}

uint8_t wide_add(wide r, const wide b, uint8_t mask) {
    return (uint8_t)-add_times(r, r, b, mask & 1);
}

uint8_t wide_subtract(wide r, const wide b, uint8_t mask) {
    return (uint8_t)add_times(r, r, b, -(mask & 1));
}

uint8_t wide_less(const wide a, const wide b) {
    wide difference;
    return (uint8_t)add_times(difference, a, b, -1);
}

void wide_swap(wide a, wide b, uint8_t mask) {
    for (int i = 0; i < WIDE; i++) {
        uint8_t difference = (a[i] ^ b[i]) & mask;
        a[i] ^= difference;
        b[i] ^= difference;
    }
}

void wide_halve(wide r, uint8_t top) {
    for (int i = 0; i < WIDE; i++) {
        r[i] = (uint8_t)(r[i] >> 1 | (i + 1 < WIDE ? r[i + 1] : top) << 7);
    }
}

void wide_multiply(uint8_t product[2 * WIDE], const wide a, const wide b) {
    uint32_t words[2 * WORDS] = {0};
    for (int i = 0; i < WORDS; i++) {
        uint64_t sum = 0;
        for (int j = 0; j < WORDS; j++) {
            sum = (sum >> 32) + words[i + j] + (uint64_t)word(a, i) * word(b, j);
            words[i + j] = (uint32_t)sum;
        }
        words[i + WORDS] = (uint32_t)(sum >> 32);
    }
    for (int i = 0; i < 2 * WORDS; i++) {
        put_word(product, i, words[i]);
    }
}

/* 2^192 is 2^64 + 1. The second round cannot overflow. */
static void fold(wide r, int64_t excess) {
    static const wide weight = {[0] = 1, [8] = 1};
    add_times(r, r, weight, add_times(r, r, weight, excess));
}

void field_add(wide r, const wide a, const wide b) {
    fold(r, add_times(r, a, b, 1));
}

void field_subtract(wide r, const wide a, const wide b) {
    fold(r, add_times(r, a, b, -1));
}

/* In words of 64 bits: (c2, c1, c0) + (0, c3, c3) + (c4, c4, 0) + (c5, c5, c5). */
void field_multiply(wide r, const wide a, const wide b) {
    uint8_t c[2 * WIDE];
    wide_multiply(c, a, b);
    int64_t sum = 0;
    for (int i = 0; i < WORDS; i++) {
        sum += (int64_t)word(c, i) + word(c, 10 + i % 2);
        sum += (int64_t)(i < 4 ? word(c, 6 + i % 2) : 0) + (i >= 2 ? word(c, 8 + i % 2) : 0);
        sum = put_word(r, i, sum);
    }
    fold(r, sum);
}

void field_square(wide r, const wide a) {
    field_multiply(r, a, a);
}

#endif
