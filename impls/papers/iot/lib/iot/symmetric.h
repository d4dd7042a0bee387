/* SHA-256, HMAC and AES-128 in counter mode, written for 8 bits. */
#ifndef SIGBENCH_SYMMETRIC_H
#define SIGBENCH_SYMMETRIC_H

#include <stdbool.h>
#include <stdint.h>

#define HASH_SIZE 32
#define KEY_SIZE 16

typedef struct {
    uint32_t state[8];
    uint8_t block[64];
    uint32_t length;
} sha256;

void sha256_begin(sha256 *self);
void sha256_add(sha256 *self, const void *data, uint16_t size);
void sha256_end(sha256 *self, uint8_t digest[HASH_SIZE]);
/* Of the two, one after the other. */
void hash_two(uint8_t digest[HASH_SIZE], const void *first, uint16_t first_size, const void *second,
              uint16_t second_size);

/* With sha256_add in between. */
void hmac_begin(sha256 *self, const uint8_t key[KEY_SIZE]);
void hmac_end(sha256 *self, const uint8_t key[KEY_SIZE], uint8_t tag[HASH_SIZE]);

/* In place. The counter starts at 0, so a key is for one message. */
void aes_ctr(const uint8_t key[KEY_SIZE], uint8_t *data, uint16_t size);

/* In the same time wherever they differ. */
bool are_equal(const void *left, const void *right, uint16_t size);

#endif
