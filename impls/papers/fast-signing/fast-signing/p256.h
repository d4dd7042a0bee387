/* What BPV needs of P-256: OpenSSL adds points only through its general big numbers. */
#ifndef SIGBENCH_P256_H
#define SIGBENCH_P256_H

#include <stdbool.h>
#include <stdint.h>

#define P256_SIZE 32

/* Times 2^256, and below its modulus. */
typedef struct {
    uint64_t words[4];
} residue;

typedef struct {
    residue m, r_squared;
    /* -1/m modulo 2^64. */
    uint64_t k;
} prime_field;

/* Jacobian. */
typedef struct {
    residue x, y, z;
} p256_point;

extern const prime_field p256_coordinates, p256_scalars;

/* Big-endian. Reading reduces, and says whether the number was below the modulus already. */
bool residue_read(const prime_field *field, residue *out, const uint8_t in[P256_SIZE]);
void residue_write(const prime_field *field, uint8_t out[P256_SIZE], residue value);
residue residue_add(const prime_field *field, residue a, residue b);
residue residue_multiply(const prime_field *field, residue a, residue b);
/* Its time shows only the product with the blinder, which must be random. 0 gives 0. */
residue residue_invert(const prime_field *field, residue value, residue blinder);

p256_point p256_lift(residue x, residue y);
/* If the two have the same x, the sum and all later ones have z = 0. */
void p256_add(p256_point *sum, residue x, residue y);

#endif
