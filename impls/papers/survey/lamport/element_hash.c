/* OpenSSL 3 deprecates these calls, but EVP's overhead is more than one block costs. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include "element_hash.h"

#include <endian.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <string.h>

/* Blocks are filled a batch ahead, so that hashing one never waits for the stores that made it. */
#define BATCH 16

/* FIPS 180-4, section 5.1: a one bit, zeros, and the length in bits. */
static void pad(uint8_t *block, size_t size) {
    memset(block + size, 0, size);
    block[size] = 0x80;
    block[2 * size - 2] = (uint8_t)(8 * size >> 8);
}

#define DEFINE_HASH(BITS, WORD_BITS)                                                               \
    static void sha##BITS##_of_message(bytes message, uint8_t *digest) {                           \
        SHA##BITS##_CTX context;                                                                   \
        SHA##BITS##_Init(&context);                                                                \
        SHA##BITS##_Update(&context, message.data, message.size);                                  \
        SHA##BITS##_Final(digest, &context);                                                       \
    }                                                                                              \
                                                                                                   \
    static void sha##BITS##_of_elements(const uint8_t *elements, size_t count, uint8_t *digests) { \
        enum { SIZE = BITS / 8 };                                                                  \
        SHA##BITS##_CTX fresh, contexts[BATCH];                                                    \
        _Alignas(64) uint8_t blocks[BATCH][2 * SIZE];                                              \
        SHA##BITS##_Init(&fresh);                                                                  \
        for (size_t i = 0; i < BATCH; i++) {                                                       \
            pad(blocks[i], SIZE);                                                                  \
        }                                                                                          \
        for (size_t first = 0; first < count; first += BATCH) {                                    \
            size_t batch = count - first < BATCH ? count - first : BATCH;                          \
            for (size_t i = 0; i < batch; i++) {                                                   \
                memcpy(blocks[i], elements + (first + i) * SIZE, SIZE);                            \
                memcpy(contexts[i].h, fresh.h, SIZE);                                              \
            }                                                                                      \
            for (size_t i = 0; i < batch; i++) {                                                   \
                SHA##BITS##_Transform(&contexts[i], blocks[i]);                                    \
            }                                                                                      \
            for (size_t i = 0; i < 8 * batch; i++) {                                               \
                uint##WORD_BITS##_t word = htobe##WORD_BITS(contexts[i / 8].h[i % 8]);             \
                memcpy(digests + first * SIZE + i * sizeof word, &word, sizeof word);              \
            }                                                                                      \
        }                                                                                          \
        OPENSSL_cleanse(blocks, sizeof blocks);                                                    \
    }

DEFINE_HASH(256, 32)
DEFINE_HASH(512, 64)

const element_hash *element_hash_named(const char *name) {
    static const element_hash hashes[] = {
        {"sha256", SHA256_DIGEST_LENGTH, sha256_of_message, sha256_of_elements},
        {"sha512", SHA512_DIGEST_LENGTH, sha512_of_message, sha512_of_elements},
    };
    for (size_t i = 0; i < sizeof hashes / sizeof *hashes; i++) {
        if (strcmp(hashes[i].name, name) == 0) {
            return &hashes[i];
        }
    }
    return NULL;
}
