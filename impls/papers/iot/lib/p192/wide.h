/*
 * Numbers of 192 bits, as little-endian bytes, and the field of P-192.
 *
 * wide_avr.S has these for the chip, and wide_portable.c for all others. None branches on a value.
 * A mask is 0 or 0xff. A result may be in the place of an operand.
 */
#ifndef SIGBENCH_WIDE_H
#define SIGBENCH_WIDE_H

#include <stdint.h>

#define WIDE 24

typedef uint8_t wide[WIDE];

/* r += b & mask, and r -= b & mask. They return the carry, or the borrow, as a mask. */
uint8_t wide_add(wide r, const wide b, uint8_t mask);
uint8_t wide_subtract(wide r, const wide b, uint8_t mask);
/* A mask. */
uint8_t wide_less(const wide a, const wide b);
void wide_swap(wide a, wide b, uint8_t mask);
/* Shifts right, and puts the mask's bit on top. */
void wide_halve(wide r, uint8_t top);
void wide_multiply(uint8_t product[2 * WIDE], const wide a, const wide b);

/* Modulo p = 2^192 - 2^64 - 1. Operands and results are below 2^192, but not always below p. */
void field_add(wide r, const wide a, const wide b);
void field_subtract(wide r, const wide a, const wide b);
void field_multiply(wide r, const wide a, const wide b);
void field_square(wide r, const wide a);

#endif
