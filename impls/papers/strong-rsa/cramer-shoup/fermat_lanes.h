/* Fermat's test to base 2 on eight numbers at once, one in each lane of AVX-512 IFMA. */
#ifndef SIGBENCH_FERMAT_LANES_H
#define SIGBENCH_FERMAT_LANES_H

#include <gmp.h>

#include "vector_montgomery.h"

/* The numbers are odd, and have 161 bits or 257, all the same. Bit i says whether the i-th passes.
 * Only where vectors_available(). */
unsigned fermat_lanes(mpz_t numbers[LANES], mpz_t scratch);

#endif
