/*
 * Shoup's universal one-way hash (2000), on the compression function of SHA-1 or SHA-256.
 *
 * A key is two masks for blocks, then masks for the chain. Block i, from 1, takes the first of the
 * former, and of the latter the one that follows the number of i's trailing zeros. A last block,
 * which holds the length, takes the second of the former and the first of the latter.
 */
#ifndef SIGBENCH_UOWHF_H
#define SIGBENCH_UOWHF_H

#include "bytes.h"

/* `size` is the hash's: 20 or 32. A key for a longer message will do as well. */
size_t uowhf_key_size(size_t size, size_t message_size);
void uowhf(uint8_t *out, size_t size, const uint8_t *key, bytes message);

#endif
