/*
 * X9.31 and ISO 9796-2 share one frame, of exactly as many bits as the modulus:
 *
 *     01, a bit for "more follows", zeros, 1, recoverable bytes, hash, trailer
 *
 * Then each nibble after the first, up to the one with that 1, is XORed with B. Where the length
 * is a multiple of 8, this gives the familiar 6B BB .. BA, 4B BB .. BA, 6A and 4A.
 */
#include "blocks.h"

#include <string.h>

#define HEADER_BITS 4
#define PKCS1_LEAST_PADDING 11

static size_t tail_size(const block_format *format) {
    return format->prefix.size + format->hash_size + format->trailer_size;
}

bool block_has_room(const block_format *format) {
    if (format->standard == PKCS1) {
        return tail_size(format) + PKCS1_LEAST_PADDING <= bytes_for(format->bits);
    }
    return 8 * tail_size(format) + 8 <= (size_t)format->bits;
}

uint8_t *block_hash(const block_format *format, uint8_t *block) {
    return block + bytes_for(format->bits) - format->trailer_size - format->hash_size;
}

size_t block_recoverable(const block_format *format, size_t message_size) {
    if (format->standard != ISO9796) {
        return 0;
    }
    size_t capacity = ((size_t)format->bits - HEADER_BITS) / 8 - tail_size(format);
    return message_size < capacity ? message_size : capacity;
}

/* Nibbles count from the block's first bit, and need not lie in one byte. */
static size_t nibble_offset(const block_format *format, size_t nibble) {
    return 8 * bytes_for(format->bits) - (size_t)format->bits + 4 * nibble;
}

static unsigned read_nibble(const uint8_t *block, size_t offset) {
    return (unsigned)(block[offset / 8] << 8 | block[offset / 8 + 1]) >> (12 - offset % 8) & 15;
}

static void flip_nibble(uint8_t *block, size_t offset, unsigned value) {
    block[offset / 8] ^= (uint8_t)(value << (12 - offset % 8) >> 8);
    block[offset / 8 + 1] ^= (uint8_t)(value << (12 - offset % 8));
}

void block_frame(const block_format *format, bytes message, uint8_t *block) {
    uint8_t *hash = block_hash(format, block);
    memcpy(hash + format->hash_size, format->trailer, format->trailer_size);
    if (format->standard == PKCS1) {
        uint8_t *prefix =
            memcpy(hash - format->prefix.size, format->prefix.data, format->prefix.size);
        memset(block, 0xff, (size_t)(prefix - block));
        block[0] = prefix[-1] = 0;
        block[1] = 1;
        return;
    }
    size_t held = block_recoverable(format, message.size), padding = (size_t)(hash - block) - held;
    bool more = format->standard == X931 || held < message.size;
    if (held) {
        memcpy(block + padding, message.data, held);
    }
    /* The Bs, a byte at a time. The last may reach into what follows. */
    size_t second = nibble_offset(format, 1);
    uint8_t pattern = (uint8_t)(0xbbbb >> second % 4);
    memset(block, pattern, padding);
    block[padding] ^= pattern & (uint8_t)~(0xff >> second % 4);
    block[0] &= (uint8_t)(0xff >> second);
    block[1] &= (uint8_t)(0xffff >> second);
    block[padding - 1] ^= 1;
    flip_nibble(block, nibble_offset(format, 0), more ? 6 : 4);
}

bytes block_recover(const block_format *format, uint8_t *block) {
    const uint8_t *hash = block_hash(format, block);
    size_t end = 8 * (size_t)(hash - block), offset = nibble_offset(format, 0);
    if (read_nibble(block, offset) % 2 == 0) {
        do {
            offset += 4;
        } while (offset < end && read_nibble(block, offset) == 0xb);
        flip_nibble(block, offset, 0xb);
    }
    /* In a true block the 1 ends the byte in which its nibble starts. */
    const uint8_t *start = block + offset / 8 + 1;
    return (bytes){start, start < hash ? (size_t)(hash - start) : 0};
}
