#include "word_montgomery.h"

#include <string.h>

#include "numbers.h"

typedef unsigned __int128 wide;

/* sum += a × factor. Returns the carry. */
static inline uint64_t add_row_portably(uint64_t *sum, const uint64_t *a, size_t words,
                                        uint64_t factor) {
    wide column = 0;
    for (size_t i = 0; i < words; i++) {
        column = (wide)a[i] * factor + sum[i] + (uint64_t)(column >> 64);
        sum[i] = (uint64_t)column;
    }
    return (uint64_t)(column >> 64);
}

#if defined(__x86_64__)

#define BMI2_BIT 8
#define ADX_BIT 19
#define COLUMN(offset, high, carry)                                                                \
    "mulx " #offset "(%[a]), %[low], %[" #high "]; adcx %[" #carry "], %[low];"                    \
    "adox " #offset "(%[sum]), %[low]; mov %[low], " #offset "(%[sum]);"

/* With two chains of carries, which no compiler makes. Nothing in the loop touches the flags. */
static inline uint64_t add_row_in_adx(uint64_t *sum, const uint64_t *a, size_t words,
                                      uint64_t factor) {
    uint64_t low, high, carry, turns = words / 4;
    // clang-format off
    __asm__ volatile(
        "xor %k[carry], %k[carry]; 1:"
        COLUMN(0, high, carry) COLUMN(8, carry, high) COLUMN(16, high, carry) COLUMN(24, carry, high)
        "lea 32(%[a]), %[a]; lea 32(%[sum]), %[sum]; lea -1(%%rcx), %%rcx; jrcxz 2f; jmp 1b;"
        "2: adcx %%rcx, %[carry]; adox %%rcx, %[carry]"
        : [low] "=&r"(low), [high] "=&r"(high), [carry] "=&r"(carry), [a] "+&r"(a), [sum] "+&r"(sum), "+&c"(turns)
        : "d"(factor)
        : "cc", "memory");
    // clang-format on
    return carry;
}

#endif

static inline uint64_t add_row(uint64_t *sum, const uint64_t *a, size_t words, uint64_t factor) {
#if defined(__x86_64__)
    static int has_adx = -1;
    if (has_adx < 0) {
        has_adx = openssl_uses_feature(BMI2_BIT) && openssl_uses_feature(ADX_BIT);
    }
    if (has_adx) {
        return add_row_in_adx(sum, a, words, factor);
    }
#endif
    return add_row_portably(sum, a, words, factor);
}

void word_multiply(const word_modulus *m, uint64_t *out, const uint64_t *a, const uint64_t *b) {
    size_t words = m->words;
    uint64_t sum[2 * MOST_WORDS], top = 0, borrow = 0;
    memset(sum, 0, words * sizeof *sum);
    for (size_t i = 0; i < words; i++) {
        wide last = (wide)add_row(sum + i, a, words, b[i]) + top;
        last += add_row(sum + i, m->m, words, sum[i] * m->k);
        sum[words + i] = (uint64_t)last;
        top = (uint64_t)(last >> 64);
    }
    /* The upper half is below 2m. The lower one, now free, takes that less m. */
    for (size_t i = 0; i < words; i++) {
        wide difference = (wide)sum[words + i] - m->m[i] - borrow;
        sum[i] = (uint64_t)difference;
        borrow = (uint64_t)(difference >> 64) & 1;
    }
    uint64_t keep = top - borrow;
    for (size_t i = 0; i < words; i++) {
        out[i] = (sum[words + i] & keep) | (sum[i] & ~keep);
    }
    explicit_bzero(sum, 2 * words * sizeof *sum);
}
