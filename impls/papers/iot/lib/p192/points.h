/*
 * The points of P-192. Cycles never depend on a scalar, except in the function that says so. Tables
 * are indexed by secret bits, which only a processor without a cache can afford.
 */
#ifndef SIGBENCH_POINTS_H
#define SIGBENCH_POINTS_H

#include "device.h"
#include "residues.h"

#define POINT_SIZE (2 * WIDE)
/* A comb is two tables of 128 points; generate_base_comb.py defines them. */
#define COMB_TEETH 8
#define COMB_SPACING 12
#define COMB_ENTRIES 128
#define COMB_SIZE (2 * COMB_ENTRIES * POINT_SIZE)

/* Never the point at infinity. Its coordinates are below p. */
typedef struct {
    wide x, y;
} point;

/* Jacobian: (x / z², y / z³). z is 0 at infinity. */
typedef struct {
    wide x, y, z;
} projective;

/* On the wire and in flash, a point is x and y, each big-endian. */
void point_encode(uint8_t encoded[POINT_SIZE], const point *p);
/* False unless it is on the curve. */
bool point_decode(point *p, const uint8_t encoded[POINT_SIZE]);
void point_from_flash(point *p, flash_address address);
void base_point(point *p);
void point_negate(point *p, uint8_t mask);

void point_lift(projective *r, const point *p);
/* With one inversion. False if any is at infinity. */
bool points_lower(point *r, const projective *p, uint8_t number);
void point_double(projective *r);
/* r is not at infinity. If it was p, it is spoilt, and the mask says so. */
uint8_t point_add(projective *r, const point *p);
/* Right also where r is p, for the price of a doubling. */
void point_add_any(projective *r, const point *p);

/* k is below q. */
void point_multiply(projective *r, const wide k, const point *p);
void comb_multiply(projective *r, const wide k, flash_address comb);
flash_address base_comb(void);
/* j G + k P, for public scalars: its cycles depend on them. */
void point_multiply_two(projective *r, const wide j, const wide k, const point *p);

#endif
