#include "randombytes.h"

#include <sys/random.h>

void randombytes(uint8_t *out, size_t size) {
    getrandom(out, size, 0);
}
