#include "vector_montgomery.h"

#include <stdlib.h>

#if defined(__x86_64__)

#include <immintrin.h>

#include "numbers.h"

#define VECTORISED __attribute__((target("avx512f,avx512ifma,bmi2")))
/* Inlined for each size, so that the loops unroll and their vectors stay in registers. */
#define FOR_ONE_SIZE static inline VECTORISED __attribute__((always_inline))
#define EACH(v, count) _Pragma("GCC unroll 16") for (size_t v = 0; v < (count); v++)
#define IFMA_BIT 21

typedef unsigned __int128 wide;

bool vectors_available(void) {
    return openssl_uses_feature(IFMA_BIT) && __builtin_cpu_supports("avx512ifma");
}

FOR_ONE_SIZE __m512i load(const uint64_t *number, size_t vector) {
    return _mm512_loadu_si512(number + LANES * vector);
}

FOR_ONE_SIZE __m512i everywhere(uint64_t limb) {
    return _mm512_set1_epi64((long long)limb);
}

/* From lanes below 2^62 to limbs. */
FOR_ONE_SIZE void store_normalised(uint64_t *out, __m512i *sum, size_t vectors) {
    const __m512i mask = everywhere(LIMB_MASK);
    __m512i lower = _mm512_setzero_si512();
    wide generate = 0, propagate = 0;
    EACH(v, vectors) {
        __m512i excess = _mm512_srli_epi64(sum[v], LIMB_BITS);
        sum[v] = (sum[v] & mask) + _mm512_alignr_epi64(excess, lower, LANES - 1);
        lower = excess;
        generate |= (wide)_mm512_cmpgt_epu64_mask(sum[v], mask) << LANES * v;
        propagate |= (wide)_mm512_cmpeq_epu64_mask(sum[v], mask) << LANES * v;
    }
    /* What remains is a carry of one at most, and one addition ripples them all. */
    wide carries = ((generate << 1) + propagate) ^ propagate;
    EACH(v, vectors) {
        __mmask8 lanes = (__mmask8)(carries >> LANES * v);
        __m512i carried = _mm512_mask_add_epi64(sum[v], lanes, sum[v], everywhere(1));
        _mm512_storeu_si512(out + LANES * v, carried & mask);
    }
}

/* Each step adds a b[i] and the multiple y m that clears the lowest limb, and drops that limb.
 * The lowest limb lives in a scalar register, so that the next y need not wait for the vectors. */
FOR_ONE_SIZE void multiply(const vector_modulus *m, uint64_t *out, const uint64_t *a,
                           const uint64_t *b, size_t vectors) {
    const __m512i zero = _mm512_setzero_si512();
    __m512i sum[MOST_VECTORS + 1];
    __m512i factor = everywhere(b[0]);
    EACH(v, vectors) {
        sum[v] = _mm512_madd52lo_epu64(zero, load(a, v), factor);
    }
    sum[vectors] = zero;
    uint64_t lowest = 0;
    for (size_t i = 0; i < m->limbs; i++) {
        wide column = (wide)a[0] * b[i] + lowest;
        uint64_t y = (uint64_t)column * m->k & LIMB_MASK;
        uint64_t second = (uint64_t)_mm_extract_epi64(_mm512_castsi512_si128(sum[0]), 1);
        lowest = second + (m->m[1] * y & LIMB_MASK) +
                 (uint64_t)((column + (wide)m->m[0] * y) >> LIMB_BITS);

        __m512i multiple = everywhere(y), next = everywhere(i + 1 < m->limbs ? b[i + 1] : 0);
        EACH(v, vectors) {
            sum[v] = _mm512_madd52lo_epu64(sum[v], load(m->m, v), multiple);
        }
        EACH(v, vectors) {
            __m512i above = _mm512_madd52hi_epu64(zero, load(a, v), factor);
            above = _mm512_madd52lo_epu64(above, load(a, v), next);
            above = _mm512_madd52hi_epu64(above, load(m->m, v), multiple);
            sum[v] = _mm512_alignr_epi64(sum[v + 1], sum[v], 1) + above;
        }
        factor = next;
    }
    sum[0] = _mm512_mask_set1_epi64(sum[0], 1, (long long)lowest);
    store_normalised(out, sum, vectors);
}

FOR_ONE_SIZE void select_entry(uint64_t *out, const uint64_t *table, size_t entries, size_t index,
                               size_t vectors) {
    __m512i found[MOST_VECTORS], distance = everywhere(index);
    EACH(v, vectors) {
        found[v] = _mm512_setzero_si512();
    }
    for (size_t entry = 0; entry < entries; entry++, table += LANES * vectors) {
        __m512i wanted = _mm512_srai_epi64((distance - 1) & ~distance, 63);
        /* Hidden from the compiler, which could make a masked load of it. */
        __asm__("" : "+v"(wanted));
        EACH(v, vectors) {
            found[v] |= load(table, v) & wanted;
        }
        distance -= 1;
    }
    EACH(v, vectors) {
        _mm512_storeu_si512(out + LANES * v, found[v]);
    }
}

// clang-format off
#define BY_SIZE(function, ...)                                                                     \
    switch (m->vectors) {                                                                          \
        FOUR_SIZES(1, function, __VA_ARGS__) FOUR_SIZES(5, function, __VA_ARGS__)                  \
        FOUR_SIZES(9, function, __VA_ARGS__) FOUR_SIZES(13, function, __VA_ARGS__)                 \
    }
#define FOUR_SIZES(n, ...)                                                                         \
    SIZE(n, __VA_ARGS__) SIZE(n + 1, __VA_ARGS__) SIZE(n + 2, __VA_ARGS__) SIZE(n + 3, __VA_ARGS__)
#define SIZE(n, function, ...) case n: function(__VA_ARGS__, n); break;
// clang-format on

VECTORISED void vector_multiply(const vector_modulus *m, uint64_t *out, const uint64_t *a,
                                const uint64_t *b) {
    BY_SIZE(multiply, m, out, a, b);
}

VECTORISED void vector_select(const vector_modulus *m, uint64_t *out, const uint64_t *table,
                              size_t entries, size_t index) {
    BY_SIZE(select_entry, out, table, entries, index);
}

#else

bool vectors_available(void) {
    return false;
}

void vector_multiply(const vector_modulus *m, uint64_t *out, const uint64_t *a, const uint64_t *b) {
    (void)m, (void)out, (void)a, (void)b;
    abort();
}

void vector_select(const vector_modulus *m, uint64_t *out, const uint64_t *table, size_t entries,
                   size_t index) {
    (void)m, (void)out, (void)table, (void)entries, (void)index;
    abort();
}

#endif
