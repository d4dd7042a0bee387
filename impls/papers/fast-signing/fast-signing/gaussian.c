/* By inversion, with a guide from a draw's top bits into the cumulative table. */
#include "gaussian.h"

#include <math.h>

/* The tail beyond 10σ is below the table's precision. */
#define SIZES (10 * SIGMA)
#define GUIDE_BITS 12

/* The chance, in 2^-63, that a value is larger in size than each. */
static uint64_t larger[SIZES];
/* The least size that a draw with those top bits can give. */
static uint16_t guide[1 << GUIDE_BITS];

static void prepare_tables(void) {
    long double tails[SIZES], total = 0;
    for (size_t size = SIZES; size--;) {
        tails[size] = total;
        total += (size ? 2 : 1) * expl(-(long double)(size * size) / (2 * SIGMA * SIGMA));
    }
    for (size_t size = 0; size < SIZES; size++) {
        larger[size] = (uint64_t)ldexpl(tails[size] / total, 63);
    }
    uint16_t size = 0;
    for (uint64_t top = 1 << GUIDE_BITS; top; top--) {
        while (larger[size] >= top << (63 - GUIDE_BITS)) {
            size++;
        }
        guide[top - 1] = size;
    }
}

void gaussian_sample(arithmetic *source, polynomial *out) {
    if (!larger[0]) {
        prepare_tables();
    }
    uint64_t draws[N];
    count_events("Gaussian samples", N);
    random_bytes(source, draws, sizeof draws);
    for (size_t i = 0; i < N; i++) {
        uint64_t draw = draws[i] >> 1;
        int32_t size = guide[draw >> (63 - GUIDE_BITS)], negative = -(int32_t)(draws[i] & 1);
        size += draw < larger[size];
        while (draw < larger[size]) {
            size++;
        }
        out->at[i] = (size ^ negative) - negative;
    }
}
