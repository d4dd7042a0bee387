#include "fermat_lanes.h"

#include <stdlib.h>

#if defined(__x86_64__)

#include <immintrin.h>

#define MOST_LIMBS 5
#define VECTORISED __attribute__((target("avx512f,avx512ifma")))
#define FOR_ONE_SIZE static inline VECTORISED __attribute__((always_inline))
#define EACH(i, count) _Pragma("GCC unroll 10") for (size_t i = 0; i < (count); i++)

/* x = x² / R modulo m, doubled in some lanes. R is at least 8m, so x stays below 2m. */
FOR_ONE_SIZE void square(__m512i *x, const __m512i *m, __m512i k, __mmask8 doubled, size_t limbs) {
    __m512i sum[2 * MOST_LIMBS] = {0};
    EACH(i, limbs) {
        EACH(j, limbs) {
            sum[i + j] = _mm512_madd52lo_epu64(sum[i + j], x[i], x[j]);
            sum[i + j + 1] = _mm512_madd52hi_epu64(sum[i + j + 1], x[i], x[j]);
        }
    }
    EACH(i, 2 * limbs) {
        sum[i] = _mm512_mask_add_epi64(sum[i], doubled, sum[i], sum[i]);
    }
    EACH(i, limbs) {
        __m512i y = _mm512_madd52lo_epu64(_mm512_setzero_si512(), sum[i], k);
        EACH(j, limbs) {
            sum[i + j] = _mm512_madd52lo_epu64(sum[i + j], y, m[j]);
            sum[i + j + 1] = _mm512_madd52hi_epu64(sum[i + j + 1], y, m[j]);
        }
        sum[i + 1] += _mm512_srli_epi64(sum[i], LIMB_BITS);
    }
    __m512i carry = _mm512_setzero_si512();
    EACH(i, limbs) {
        x[i] = (sum[limbs + i] + carry) & (long long)LIMB_MASK;
        carry = _mm512_srli_epi64(sum[limbs + i] + carry, LIMB_BITS);
    }
}

/* From R to R 2^(m - 1). */
FOR_ONE_SIZE void exponentiate(__m512i *x, const __m512i *m, size_t bits, size_t limbs) {
    /* Newton's iteration doubles the right bits, of which an odd number starts with 3. */
    __m512i k = -m[0];
    for (int i = 0; i < 5; i++) {
        k = _mm512_madd52lo_epu64(_mm512_setzero_si512(), k,
                                  _mm512_madd52lo_epu64(_mm512_set1_epi64(2), k, m[0]));
    }
    for (size_t bit = bits; bit--;) {
        __m512i place = _mm512_set1_epi64(bit ? 1LL << bit % LIMB_BITS : 0);
        square(x, m, k, _mm512_test_epi64_mask(m[bit / LIMB_BITS], place), limbs);
    }
}

static void put_lane(__m512i *vectors, size_t lane, const mpz_t number) {
    uint64_t limbs[MOST_LIMBS] = {0};
    mpz_export(limbs, NULL, -1, sizeof *limbs, 0, 64 - LIMB_BITS, number);
    EACH(i, MOST_LIMBS) {
        vectors[i][lane] = (long long)limbs[i];
    }
}

VECTORISED unsigned fermat_lanes(mpz_t numbers[LANES], mpz_t scratch) {
    size_t bits = mpz_sizeinbase(numbers[0], 2), limbs = bits > 200 ? MOST_LIMBS : MOST_LIMBS - 1;
    __m512i m[MOST_LIMBS], one[MOST_LIMBS], other[MOST_LIMBS], x[MOST_LIMBS];
    for (size_t lane = 0; lane < LANES; lane++) {
        put_lane(m, lane, numbers[lane]);
        mpz_set_ui(scratch, 0);
        mpz_setbit(scratch, LIMB_BITS * limbs);
        mpz_tdiv_r(scratch, scratch, numbers[lane]);
        put_lane(one, lane, scratch);
        put_lane(x, lane, scratch);
        mpz_add(scratch, scratch, numbers[lane]);
        put_lane(other, lane, scratch);
    }
    limbs == MOST_LIMBS ? exponentiate(x, m, bits, MOST_LIMBS)
                        : exponentiate(x, m, bits, MOST_LIMBS - 1);
    unsigned is_one = 0xff, is_other = 0xff;
    EACH(i, MOST_LIMBS) {
        is_one &= _mm512_cmpeq_epi64_mask(x[i], one[i]);
        is_other &= _mm512_cmpeq_epi64_mask(x[i], other[i]);
    }
    return is_one | is_other;
}

#else

unsigned fermat_lanes(mpz_t numbers[LANES], mpz_t scratch) {
    (void)numbers, (void)scratch;
    abort();
}

#endif
