#include "points.h"

/* b, then G. */
extern const uint8_t curve_constants[3 * WIDE] IN_FLASH;

void point_encode(uint8_t encoded[POINT_SIZE], const point *p) {
    wide_reverse(encoded, p->x);
    wide_reverse(encoded + WIDE, p->y);
}

bool point_decode(point *p, const uint8_t encoded[POINT_SIZE]) {
    static const wide three = {3};
    wide_reverse(p->x, encoded);
    wide_reverse(p->y, encoded + WIDE);
    wide right, other;
    field_square(right, p->x);
    field_subtract(right, right, three);
    field_multiply(right, right, p->x);
    flash_read(other, FLASH_ADDRESS(curve_constants), WIDE);
    wide_reverse(other, other);
    field_add(right, right, other);
    field_square(other, p->y);
    field_subtract(right, right, other);
    return wide_less(p->x, field_prime) & wide_less(p->y, field_prime) & field_is_zero(right);
}

void point_from_flash(point *p, flash_address address) {
    flash_read(p, address, POINT_SIZE);
    wide_reverse(p->x, p->x);
    wide_reverse(p->y, p->y);
}

void base_point(point *p) {
    point_from_flash(p, FLASH_ADDRESS(curve_constants) + WIDE);
}

void point_negate(point *p, uint8_t mask) {
    wide negative;
    wide_copy(negative, field_prime);
    wide_subtract(negative, p->y, 0xff);
    wide_swap(p->y, negative, mask);
}

void point_lift(projective *r, const point *p) {
    memcpy(r, p, sizeof *p);
    memset(r->z, 0, WIDE);
    r->z[0] = 1;
}

bool points_lower(point *r, const projective *p, uint8_t number) {
    /* Montgomery's trick. Each r[i].x first holds the product of the z up to its own. */
    wide inverse, own, power;
    wide_copy(r[0].x, p[0].z);
    for (uint8_t i = 1; i < number; i++) {
        field_multiply(r[i].x, r[i - 1].x, p[i].z);
    }
    field_invert(inverse, r[number - 1].x);
    uint8_t infinite = field_is_zero(inverse);
    for (uint8_t i = number; i--;) {
        wide_copy(own, inverse);
        if (i > 0) {
            field_multiply(own, inverse, r[i - 1].x);
            field_multiply(inverse, inverse, p[i].z);
        }
        field_square(power, own);
        field_multiply(r[i].x, p[i].x, power);
        field_multiply(power, power, own);
        field_multiply(r[i].y, p[i].y, power);
        wide_reduce(r[i].x, field_prime);
        wide_reduce(r[i].y, field_prime);
    }
    return (uint8_t)~infinite & 1;
}

/* 4 products and 4 squares. With a = -3, the slope is 3/2 (x - z²)(x + z²) over y z. */
void point_double(projective *r) {
    wide slope, t;
    field_square(t, r->z);
    field_add(slope, r->x, t);
    field_subtract(t, r->x, t);
    field_multiply(t, t, slope);
    wide_copy(slope, t);
    wide_halve_modulo(slope, field_prime);
    field_add(slope, slope, t);
    field_multiply(r->z, r->z, r->y);
    field_square(r->y, r->y);
    field_multiply(t, r->x, r->y);
    field_square(r->x, slope);
    field_subtract(r->x, r->x, t);
    field_subtract(r->x, r->x, t);
    field_subtract(t, t, r->x);
    field_multiply(t, t, slope);
    field_square(r->y, r->y);
    field_subtract(r->y, t, r->y);
}

/* 8 products and 3 squares. The slope is rise over run z. */
uint8_t point_add(projective *r, const point *p) {
    wide run, rise, t;
    field_square(t, r->z);
    field_multiply(run, t, p->x);
    field_subtract(run, run, r->x);
    field_multiply(t, t, r->z);
    field_multiply(rise, t, p->y);
    field_subtract(rise, rise, r->y);
    uint8_t same = field_is_zero(run) & field_is_zero(rise);
    field_multiply(r->z, r->z, run);
    field_square(t, run);
    field_multiply(run, run, t);
    field_multiply(t, t, r->x);
    field_square(r->x, rise);
    field_subtract(r->x, r->x, t);
    field_subtract(r->x, r->x, t);
    field_subtract(r->x, r->x, run);
    field_subtract(t, t, r->x);
    field_multiply(t, t, rise);
    field_multiply(run, run, r->y);
    field_subtract(r->y, t, run);
    return same;
}

void point_add_any(projective *r, const point *p) {
    projective twice = *r;
    point_double(&twice);
    uint8_t same = point_add(r, p);
    wide_swap(r->x, twice.x, same);
    wide_swap(r->y, twice.y, same);
    wide_swap(r->z, twice.z, same);
}
