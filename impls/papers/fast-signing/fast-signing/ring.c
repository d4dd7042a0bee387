#include "ring.h"

#include <stdlib.h>

#include "scheme.h"

#define STAGES 9
#define HALF (N / 2)
/* 3 generates the group, so its 64th power has the order 2N. */
#define ROOT_EXPONENT 64

static _Alignas(64) int32_t twiddles[2][STAGES][HALF];

/* As 2^16 is -1. The result is at most 32769 + |x| / 2^16 in size. */
static inline int32_t fold(int32_t x) {
    return (int16_t)x - ((x + 32768) >> 16);
}

/* From at most 3q/2 in size. */
static inline int32_t centre(int32_t x) {
    return x + (x < -Q / 2 ? Q : 0) - (x > Q / 2 ? Q : 0);
}

static int32_t power(int64_t base, unsigned exponent) {
    int64_t result = 1;
    for (; exponent; exponent /= 2, base = base * base % Q) {
        result = exponent % 2 ? result * base % Q : result;
    }
    return centre((int32_t)result);
}

static void prepare_twiddles(void) {
    for (unsigned node = 1; node < N; node++) {
        unsigned reversed = 0, stage = 31 - (unsigned)__builtin_clz(node);
        for (unsigned bit = 0; bit < STAGES; bit++) {
            reversed |= (node >> bit & 1) << (STAGES - 1 - bit);
        }
        int32_t forward = power(3, ROOT_EXPONENT * reversed), backward = power(forward, Q - 2);
        for (unsigned j = node - (1U << stage); j < HALF; j += 1U << stage) {
            twiddles[0][stage][j] = forward;
            twiddles[1][stage][j] = backward;
        }
    }
}

/* Pease's order: every stage pairs the same places, so that all of them vectorise alike.
 * Values stay below 32900 in size, and so their products below 2^31. */
static inline void split(int32_t *restrict out, const int32_t *restrict in, const int32_t *w) {
    for (size_t j = 0; j < HALF; j++) {
        int32_t t = fold(in[j + HALF] * w[j]);
        out[2 * j] = fold(in[j] + t);
        out[2 * j + 1] = fold(in[j] - t);
    }
}

static inline void merge(int32_t *restrict out, const int32_t *restrict in, const int32_t *w) {
    for (size_t j = 0; j < HALF; j++) {
        out[j] = fold(in[2 * j] + in[2 * j + 1]);
        out[j + HALF] = fold(fold(fold(in[2 * j] - in[2 * j + 1]) * w[j]));
    }
}

FOR_EACH_PROCESSOR void ring_transform(polynomial *out, const polynomial *in) {
    if (!twiddles[0][0][0]) {
        prepare_twiddles();
    }
    count_events("transforms", 1);
    polynomial other;
    for (size_t i = 0; i < N; i++) {
        other.at[i] = fold(fold(in->at[i]));
    }
    for (size_t stage = 0; stage < STAGES; stage++) {
        split(stage % 2 ? other.at : out->at, stage % 2 ? out->at : other.at, twiddles[0][stage]);
    }
}

FOR_EACH_PROCESSOR void ring_product(polynomial *out, const polynomial *left,
                                     const polynomial *right) {
    count_events("transforms", 1);
    polynomial other;
    for (size_t i = 0; i < N; i++) {
        other.at[i] = fold(fold(left->at[i] * right->at[i]));
    }
    for (size_t stage = STAGES; stage--;) {
        merge(stage % 2 ? other.at : out->at, stage % 2 ? out->at : other.at, twiddles[1][stage]);
    }
    for (size_t i = 0; i < N; i++) {
        /* -128 is 1/N. */
        out->at[i] = centre(fold(out->at[i] * -128));
    }
}

/* By one inversion, of the product of all. */
bool ring_invert(polynomial *out, const polynomial *in) {
    int64_t before[N], running = 1;
    for (size_t i = 0; i < N; i++) {
        before[i] = running;
        running = running * in->at[i] % Q;
    }
    int64_t inverse = power(running, Q - 2);
    for (size_t i = N; i--;) {
        int64_t factor = in->at[i];
        out->at[i] = centre((int32_t)(inverse * before[i] % Q));
        inverse = inverse * factor % Q;
    }
    return running != 0;
}

FOR_EACH_PROCESSOR bool ring_is_within(const polynomial *self, int32_t bound) {
    int32_t beyond = 0;
    for (size_t i = 0; i < N; i++) {
        beyond |= abs(self->at[i]) > bound;
    }
    return !beyond;
}

void ring_pack(uint8_t *out, const polynomial *self, unsigned bits, int32_t offset) {
    uint64_t waiting = 0;
    for (unsigned i = 0, held = 0; i < N; i++) {
        waiting |= (uint64_t)(self->at[i] + offset) << held;
        if ((held += bits) >= 32) {
            for (unsigned shift = 0; shift < 32; shift += 8) {
                *out++ = (uint8_t)(waiting >> shift);
            }
            waiting >>= 32;
            held -= 32;
        }
    }
}

void ring_unpack(polynomial *self, const uint8_t *in, unsigned bits, int32_t offset) {
    uint64_t waiting = 0;
    for (unsigned i = 0, held = 0; i < N; i++, waiting >>= bits, held -= bits) {
        if (held < bits) {
            waiting |= ((uint64_t)in[0] | (uint64_t)in[1] << 8 | (uint64_t)in[2] << 16 |
                        (uint64_t)in[3] << 24)
                       << held;
            in += 4;
            held += 32;
        }
        self->at[i] = (int32_t)(waiting & ((1U << bits) - 1)) - offset;
    }
}
