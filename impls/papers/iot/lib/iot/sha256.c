#include <string.h>

#include "device.h"
#include "symmetric.h"

#define INLINE static inline __attribute__((always_inline))

extern const uint32_t sha256_start[8] IN_FLASH, sha256_rounds[64] IN_FLASH;

/* The AVR moves whole bytes and single bits quickly, and anything else in a loop. */
INLINE uint32_t rotate(uint32_t x, int bytes, int bits) {
    x = bytes ? x >> 8 * bytes | x << (32 - 8 * bytes) : x;
    for (; bits > 0; bits--) {
        x = x >> 1 | x << 31;
    }
    for (; bits < 0; bits++) {
        x = x << 1 | x >> 31;
    }
    return x;
}

static void compress(sha256 *self) {
    /* The working variables slide down v, which saves moving them. */
    uint32_t w[16], v[16];
    for (uint8_t i = 0; i < 16; i++) {
        const uint8_t *word = self->block + 4 * i;
        w[i] = (uint32_t)word[0] << 24 | (uint32_t)word[1] << 16 | (uint32_t)word[2] << 8 | word[3];
    }
    memcpy(v, self->state, sizeof self->state);
    for (uint8_t i = 0; i < 64; i++) {
        if (i % 8 == 0) {
            memcpy(v + 8, v, sizeof self->state);
        }
        uint32_t *s = v + 8 - i % 8, *word = &w[i % 16];
        if (i >= 16) {
            uint32_t x = w[(i + 1) % 16], y = w[(i + 14) % 16];
            *word += (rotate(x, 1, -1) ^ rotate(x, 2, 2) ^ x >> 3) + w[(i + 9) % 16] +
                     (rotate(y, 2, 1) ^ rotate(y, 2, 3) ^ y >> 8 >> 2);
        }
        uint32_t t = s[7] + (rotate(s[4], 1, -2) ^ rotate(s[4], 1, 3) ^ rotate(s[4], 3, 1)) +
                     (s[6] ^ (s[4] & (s[5] ^ s[6]))) + flash_word(&sha256_rounds[i]) + *word;
        s[3] += t;
        s[-1] = t + (rotate(s[0], 0, 2) ^ rotate(s[0], 2, -3) ^ rotate(s[0], 3, -2)) +
                ((s[0] & s[1]) | (s[2] & (s[0] | s[1])));
    }
    for (uint8_t i = 0; i < 8; i++) {
        self->state[i] += v[i];
    }
}

void sha256_begin(sha256 *self) {
    for (uint8_t i = 0; i < 8; i++) {
        self->state[i] = flash_word(&sha256_start[i]);
    }
    self->length = 0;
}

void sha256_add(sha256 *self, const void *data, uint16_t size) {
    for (const uint8_t *byte = data; size--; byte++) {
        self->block[self->length++ % 64] = *byte;
        if (self->length % 64 == 0) {
            compress(self);
        }
    }
}

void sha256_end(sha256 *self, uint8_t digest[HASH_SIZE]) {
    uint8_t used = self->length % 64;
    count("hashes", 1);
    memset(self->block + used, 0, 64u - used);
    self->block[used] = 0x80;
    if (used >= 56) {
        compress(self);
        memset(self->block, 0, 64);
    }
    for (uint8_t i = 0; i < 4; i++) {
        self->block[63 - i] = (uint8_t)(8 * self->length >> 8 * i);
    }
    compress(self);
    for (uint8_t i = 0; i < HASH_SIZE; i++) {
        digest[i] = (uint8_t)(self->state[i / 4] >> (24 - 8 * (i % 4)));
    }
}

void hash_two(uint8_t digest[HASH_SIZE], const void *first, uint16_t first_size, const void *second,
              uint16_t second_size) {
    sha256 hash;
    sha256_begin(&hash);
    sha256_add(&hash, first, first_size);
    sha256_add(&hash, second, second_size);
    sha256_end(&hash, digest);
}

static void begin_keyed(sha256 *self, const uint8_t key[KEY_SIZE], uint8_t pad) {
    sha256_begin(self);
    for (uint8_t i = 0; i < 64; i++) {
        self->block[i] = (i < KEY_SIZE ? key[i] : 0) ^ pad;
    }
    self->length = 64;
    compress(self);
}

void hmac_begin(sha256 *self, const uint8_t key[KEY_SIZE]) {
    begin_keyed(self, key, 0x36);
}

void hmac_end(sha256 *self, const uint8_t key[KEY_SIZE], uint8_t tag[HASH_SIZE]) {
    sha256_end(self, tag);
    begin_keyed(self, key, 0x5c);
    sha256_add(self, tag, HASH_SIZE);
    sha256_end(self, tag);
}

bool are_equal(const void *left, const void *right, uint16_t size) {
    uint8_t difference = 0;
    while (size--) {
        difference |= ((const uint8_t *)left)[size] ^ ((const uint8_t *)right)[size];
    }
    return difference == 0;
}
