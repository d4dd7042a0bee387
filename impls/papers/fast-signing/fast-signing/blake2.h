/* Every hash of these schemes: BLAKE2b-512, personalised with a label, at any length. */
#ifndef SIGBENCH_BLAKE2_H
#define SIGBENCH_BLAKE2_H

#include "bytes.h"

/* The first byte of the personalisation. */
typedef enum {
    HASH_MESSAGE,
    HASH_MASK,
    HASH_INDEX,
    HASH_PICK_MASKS,
    HASH_PICK_INDEXES,
    HASH_KEY
} hash_label;

/* Up to 64 bytes are the start of the digest of both strings. More are the digests of that digest,
 * with the salts 1, 2, 3 and so on. */
void blake2(uint8_t *out, size_t size, hash_label label, bytes first, bytes second);

#endif
