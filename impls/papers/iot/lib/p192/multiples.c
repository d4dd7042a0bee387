/*
 * Multiples of a point. An odd scalar is a sum of all powers of two below 2^192, each with a sign,
 * so every step adds something. A sum can meet its own next term only in the last step.
 */
#include "points.h"

#define WINDOW 4
#define ODD_MULTIPLES 8

extern const uint8_t base_comb_table[COMB_SIZE] IN_FLASH;

flash_address base_comb(void) {
    return FLASH_ADDRESS(base_comb_table);
}

/* Bit i is set where 2^i has the sign plus. An even k is minus the odd q - k. */
static void to_signs(wide signs, const wide k) {
    uint8_t even = (uint8_t)~bit_mask(k[0]);
    wide negative;
    wide_copy(signs, k);
    wide_copy(negative, group_order);
    wide_subtract(negative, k, 0xff);
    wide_swap(signs, negative, even);
    wide_halve(signs, 0xff);
    for (uint8_t i = 0; i < WIDE; i++) {
        signs[i] ^= even;
    }
}

static void make_odd_multiples(point table[ODD_MULTIPLES], const point *p) {
    projective found[ODD_MULTIPLES];
    point_lift(&found[0], p);
    /* An odd multiple is twice an earlier one, plus or minus p. */
    point negative = *p;
    point_negate(&negative, 0xff);
    for (uint8_t i = 1; i < ODD_MULTIPLES; i++) {
        found[i] = found[i / 2];
        point_double(&found[i]);
        point_add(&found[i], i % 2 ? p : &negative);
    }
    points_lower(table, found, ODD_MULTIPLES);
}

static void window_term(point *term, const point *table, const wide signs, uint8_t position) {
    uint8_t byte = signs[position / 2], bits = position % 2 ? byte >> WINDOW : byte;
    uint8_t negative = (uint8_t)~bit_mask(bits >> (WINDOW - 1));
    *term = table[(bits ^ negative) % ODD_MULTIPLES];
    point_negate(term, negative);
}

static void make_room(projective *r) {
    for (uint8_t i = 0; i < WINDOW; i++) {
        point_double(r);
    }
}

void point_multiply(projective *r, const wide k, const point *p) {
    point table[ODD_MULTIPLES], term;
    wide signs;
    count("point multiplications", 1);
    to_signs(signs, k);
    make_odd_multiples(table, p);
    window_term(&term, table, signs, 2 * WIDE - 1);
    point_lift(r, &term);
    for (uint8_t position = 2 * WIDE - 1; position--;) {
        make_room(r);
        window_term(&term, table, signs, position);
        position ? (void)point_add(r, &term) : point_add_any(r, &term);
    }
}

static void add_public(projective *r, const point *p) {
    if (field_is_zero(r->z)) {
        point_lift(r, p);
    } else if (point_add(r, p)) {
        point_lift(r, p);
        point_double(r);
    }
}

void point_multiply_two(projective *r, const wide j, const wide k, const point *p) {
    point tables[2][ODD_MULTIPLES], term;
    wide signs[2];
    count("point multiplications", 2);
    count("point additions", 1);
    to_signs(signs[0], j);
    to_signs(signs[1], k);
    base_point(&term);
    make_odd_multiples(tables[0], &term);
    make_odd_multiples(tables[1], p);
    memset(r, 0, sizeof *r);
    for (uint8_t position = 2 * WIDE; position--;) {
        for (uint8_t i = 0; i < 2; i++) {
            window_term(&term, tables[i], signs[i], position);
            add_public(r, &term);
        }
        if (position) {
            make_room(r);
        }
    }
}

static void comb_term(point *term, flash_address comb, const wide signs, uint8_t half,
                      uint8_t row) {
    uint8_t bits = 0;
    for (uint8_t tooth = COMB_TEETH; tooth--;) {
        uint8_t position = (uint8_t)((half * COMB_TEETH + tooth) * COMB_SPACING + row);
        bits = (uint8_t)(bits << 1 | (signs[position / 8] >> position % 8 & 1));
    }
    uint8_t negative = (uint8_t)~bit_mask(bits >> (COMB_TEETH - 1));
    uint16_t entry = (uint16_t)(half * COMB_ENTRIES + (uint8_t)(bits ^ negative) % COMB_ENTRIES);
    point_from_flash(term, comb + entry * POINT_SIZE);
    point_negate(term, negative);
}

void comb_multiply(projective *r, const wide k, flash_address comb) {
    point term;
    wide signs;
    count("table multiplications", 1);
    to_signs(signs, k);
    for (uint8_t row = COMB_SPACING; row--;) {
        comb_term(&term, comb, signs, 0, row);
        if (row == COMB_SPACING - 1) {
            point_lift(r, &term);
        } else {
            point_double(r);
            point_add(r, &term);
        }
        comb_term(&term, comb, signs, 1, row);
        row ? (void)point_add(r, &term) : point_add_any(r, &term);
    }
}
