/* P-192's keys and signatures in DER, from and to the operation's inputs and outputs. */
#ifndef SIGBENCH_STANDARD_DER_H
#define SIGBENCH_STANDARD_DER_H

#include "points.h"

/* They refuse the operation if the key is wrong. */
bool read_secret_key(wide secret);
bool read_public_key(point *key);
bool read_signature(uint8_t signature[2 * WIDE]);

void write_secret_key(const wide secret);
void write_public_key(const point *key);
void write_signature(const uint8_t signature[2 * WIDE]);

#endif
