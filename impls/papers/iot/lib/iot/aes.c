#include <string.h>

#include "device.h"
#include "symmetric.h"

#define BLOCK 16

extern const uint8_t aes_box[256] IN_FLASH;

static uint8_t substitute(uint8_t byte) {
    return flash_byte(&aes_box[byte]);
}

static uint8_t times_x(uint8_t byte) {
    return (uint8_t)(byte << 1 ^ (-(byte >> 7) & 0x1b));
}

static void next_round_key(uint8_t key[KEY_SIZE], uint8_t constant) {
    for (uint8_t i = 0; i < KEY_SIZE; i++) {
        key[i] ^= i < 4 ? substitute(key[12 + (i + 1) % 4]) : key[i - 4];
        key[0] ^= i ? 0 : constant;
    }
}

static void mix_column(uint8_t column[4]) {
    uint8_t first = column[0], all = column[0] ^ column[1] ^ column[2] ^ column[3];
    for (uint8_t i = 0; i < 4; i++) {
        column[i] ^= all ^ times_x(column[i] ^ (i < 3 ? column[i + 1] : first));
    }
}

static void encrypt_block(const uint8_t key[KEY_SIZE], uint8_t block[BLOCK]) {
    uint8_t round_key[KEY_SIZE], shifted[BLOCK], constant = 1;
    memcpy(round_key, key, KEY_SIZE);
    for (uint8_t round = 1; round <= 10; round++, constant = times_x(constant)) {
        for (uint8_t i = 0; i < BLOCK; i++) {
            uint8_t source = (uint8_t)(5 * i) % BLOCK;
            shifted[i] = substitute(block[source] ^ round_key[source]);
        }
        for (uint8_t i = 0; i < BLOCK && round < 10; i += 4) {
            mix_column(shifted + i);
        }
        memcpy(block, shifted, BLOCK);
        next_round_key(round_key, constant);
    }
    for (uint8_t i = 0; i < BLOCK; i++) {
        block[i] ^= round_key[i];
    }
}

void aes_ctr(const uint8_t key[KEY_SIZE], uint8_t *data, uint16_t size) {
    uint8_t stream[BLOCK];
    for (uint16_t i = 0; i < size; i++) {
        if (i % BLOCK == 0) {
            memset(stream, 0, BLOCK);
            stream[BLOCK - 2] = (uint8_t)(i / BLOCK >> 8);
            stream[BLOCK - 1] = (uint8_t)(i / BLOCK);
            encrypt_block(key, stream);
        }
        data[i] ^= stream[i % BLOCK];
    }
}
