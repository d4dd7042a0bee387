#include "toy.h"

#include <string.h>

/* The driver has a function of this name too. */
uint64_t allocate(uint64_t word) {
    for (int round = 0; round < 200; round++) {
        word = toy_round(word) + 1;
    }
    return word;
}

static uint64_t word_at(const uint8_t *bytes, size_t index) {
    uint64_t word;
    memcpy(&word, bytes + 8 * index, 8);
    return word;
}

static uint64_t digest(const uint8_t *m, size_t mlen) {
    uint64_t state = mlen;
    while (mlen--) {
        state = toy_round(state) + *m++;
    }
    return allocate(state);
}

int toy_public(uint8_t *pk, const uint8_t *sk, size_t bits) {
    for (size_t i = 0; i < 2 * bits; i++) {
        memcpy(pk + 8 * i, &(uint64_t){allocate(word_at(sk, i))}, 8);
    }
    return 0;
}

size_t toy_sign(uint8_t *sm, const uint8_t *m, size_t mlen, const uint8_t *sk, size_t bits) {
    uint64_t chosen = digest(m, mlen);
    for (size_t i = 0; i < bits; i++) {
        memcpy(sm + 8 * i, sk + 8 * (2 * i + (chosen >> i & 1)), 8);
    }
    memcpy(sm + 8 * bits, m, mlen);
    return 8 * bits + mlen;
}

int toy_open(uint8_t *m, const uint8_t *sm, size_t smlen, const uint8_t *pk, size_t bits) {
    if (smlen < 8 * bits) {
        return -1;
    }
    uint64_t chosen = digest(sm + 8 * bits, smlen - 8 * bits), wrong = 0;
    for (size_t i = 0; i < bits; i++) {
        wrong |= allocate(word_at(sm, i)) ^ word_at(pk, 2 * i + (chosen >> i & 1));
    }
    memcpy(m, sm + 8 * bits, smlen - 8 * bits);
    return wrong ? -1 : 0;
}
