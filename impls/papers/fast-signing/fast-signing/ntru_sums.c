/* Sums over the integers: reduced modulo q, a signature would lose its parity. */
#include <string.h>

#include "pqntrusign.h"

/* Of each term, so many bytes are added at a time, in registers. */
#define STRETCH 256

static void add_portably(element_kind kind, const void *const *terms, size_t count, void *sum) {
    memset(sum, 0, kind == MAPPING ? sizeof(ntru_mapping) : sizeof(polynomial));
    for (size_t term = 0; term < count; term++) {
        if (kind == MAPPING) {
            for (size_t i = 0; i < sizeof(ntru_mapping); i++) {
                ((uint8_t *)sum)[i] += ((const uint8_t *)terms[term])[i];
            }
        } else {
            for (size_t i = 0; i < N; i++) {
                ((polynomial *)sum)->at[i] += ((const polynomial *)terms[term])->at[i];
            }
        }
    }
}

#if defined(__x86_64__)

#include <immintrin.h>

/* No byte of a mapping overflows into the next, so both kinds add as words. */
__attribute__((target("avx2"))) static void add_in_avx2(size_t size, const void *const *terms,
                                                        size_t count, void *sum) {
    enum { VECTORS = STRETCH / sizeof(__m256i) };
    for (size_t start = 0; start < size / sizeof(__m256i); start += VECTORS) {
        __m256i totals[VECTORS] = {0};
        for (size_t term = 0; term < count; term++) {
            for (size_t i = 0; i < VECTORS; i++) {
                totals[i] = _mm256_add_epi32(
                    totals[i], _mm256_loadu_si256((const __m256i *)terms[term] + start + i));
            }
        }
        memcpy((__m256i *)sum + start, totals, STRETCH);
    }
}

#endif

void ntru_add_up(aggregate *self, void *key, element_kind kind, const void *const *terms,
                 size_t count, void *sum) {
    (void)self, (void)key;
    count_events("aggregations", (int64_t)count - 1);
#if defined(__x86_64__)
    if (((ntru *)self)->vectors && __builtin_cpu_supports("avx2")) {
        add_in_avx2(kind == MAPPING ? sizeof(ntru_mapping) : sizeof(polynomial), terms, count, sum);
        return;
    }
#endif
    add_portably(kind, terms, count, sum);
}
