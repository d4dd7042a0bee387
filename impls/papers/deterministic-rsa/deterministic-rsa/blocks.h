/* The encoded blocks of sections 3.8 to 3.10. A block is big-endian, in the modulus's bytes. */
#ifndef SIGBENCH_BLOCKS_H
#define SIGBENCH_BLOCKS_H

#include "numbers.h"

typedef struct {
    enum { PKCS1, X931, ISO9796 } standard;
    int bits;
    /* What stands just before the hash, and what follows it. */
    bytes prefix;
    size_t hash_size;
    uint8_t trailer[2];
    size_t trailer_size;
} block_format;

/* Whether the hash leaves room for the least padding. The other functions require it. */
bool block_has_room(const block_format *format);
uint8_t *block_hash(const block_format *format, uint8_t *block);
/* How many of a message's first bytes its block holds. */
size_t block_recoverable(const block_format *format, size_t message_size);

/* Completes a block that already has its hash. */
void block_frame(const block_format *format, bytes message, uint8_t *block);
/* The message bytes that an ISO 9796-2 block seems to hold. It overwrites the block. */
bytes block_recover(const block_format *format, uint8_t *block);

#endif
