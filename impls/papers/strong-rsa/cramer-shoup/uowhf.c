/* OpenSSL 3 deprecates these calls, but has no other way to the compression functions. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include "uowhf.h"

#include <endian.h>
#include <openssl/sha.h>
#include <string.h>

#define BLOCK 64

static size_t blocks_in(size_t message_size) {
    return (message_size + BLOCK - 1) / BLOCK;
}

size_t uowhf_key_size(size_t size, size_t message_size) {
    size_t masks = 1;
    for (size_t blocks = blocks_in(message_size); blocks; blocks /= 2) {
        masks++;
    }
    return 2 * BLOCK + masks * size;
}

static void compress(uint32_t *chain, size_t size, const uint8_t *chain_mask,
                     const uint8_t *block_mask, bytes content) {
    uint8_t block[BLOCK];
    memcpy(block, block_mask, BLOCK);
    for (size_t i = 0; i < content.size; i++) {
        block[i] ^= content.data[i];
    }
    for (size_t i = 0; i < size / 4; i++) {
        uint32_t mask;
        memcpy(&mask, chain_mask + 4 * i, 4);
        chain[i] ^= be32toh(mask);
    }
    /* Both states begin with the chain. */
    union {
        SHA_CTX sha1;
        SHA256_CTX sha256;
    } state;
    memcpy(&state, chain, size);
    size == SHA_DIGEST_LENGTH ? SHA1_Transform(&state.sha1, block)
                              : SHA256_Transform(&state.sha256, block);
    memcpy(chain, &state, size);
}

void uowhf(uint8_t *out, size_t size, const uint8_t *key, bytes message) {
    const uint8_t *masks = key + 2 * BLOCK;
    uint32_t chain[8] = {0};
    for (size_t i = 1, start = 0; start < message.size; i++, start += BLOCK) {
        bytes content = {message.data + start,
                         message.size - start < BLOCK ? message.size - start : BLOCK};
        compress(chain, size, masks + (1 + (size_t)__builtin_ctzl(i)) * size, key, content);
    }
    uint64_t length = htobe64(message.size);
    compress(chain, size, masks, key + BLOCK, (bytes){(uint8_t *)&length, sizeof length});
    for (size_t i = 0; i < size / 4; i++) {
        chain[i] = htobe32(chain[i]);
    }
    memcpy(out, chain, size);
}
