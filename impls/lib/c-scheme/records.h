/* Byte strings of numbers and blocks. A number has 8 bytes, and a block 4 of length before it. */
#ifndef SIGBENCH_RECORDS_H
#define SIGBENCH_RECORDS_H

#include <stdbool.h>

#include "bytes.h"

void put_bytes(buffer *out, bytes value);
void put_number(buffer *out, uint64_t value);
void put_block(buffer *out, bytes value);

/* Past its end it gives nothing, or 0, and is broken from then on. */
typedef struct {
    bytes rest;
    bool broken;
} reader;

bytes take_bytes(reader *in, size_t size);
uint64_t take_number(reader *in);
bytes take_block(reader *in);

#endif
