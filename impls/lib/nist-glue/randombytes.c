/* These take the place of the scheme's own, so that all schemes pay the same for randomness. */
#include "sigbench_nist.h"

int randombytes(unsigned char *out, size_t size) {
    sigbench_random(out, size);
    return 0;
}

int PQCLEAN_randombytes(unsigned char *out, size_t size) __attribute__((alias("randombytes")));
