/*
 * Guards: known bytes beside a buffer, which show afterwards whether a scheme wrote outside it.
 *
 * The NIST interface passes no capacities, so a wrong size in api.h would otherwise corrupt the
 * driver's heap in silence.
 */
#ifndef SIGBENCH_NIST_GUARDS_H
#define SIGBENCH_NIST_GUARDS_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "bytes.h"

#ifdef __SANITIZE_ADDRESS__
/* AddressSanitizer has guards of its own, and names the line that oversteps them. */
#define GUARD_SIZE 0
#else
#define GUARD_SIZE 64
#endif

/* No byte of it is 0x00 or 0xff, which are the likeliest to be written. */
static const char GUARD[] = "Kq3#vZ8!mT1$xB6%hN9&cW4*rJ7(dF2)sL5+gY0-pA=uE?iO@eM[tH]yC{wR}kD~";

static inline void guard_set(uint8_t *guard) {
    memcpy(guard, GUARD, GUARD_SIZE);
}

static inline bool guard_is_intact(const uint8_t *guard) {
    return memcmp(guard, GUARD, GUARD_SIZE) == 0;
}

/* Returns zeroed memory with a guard before it and one after it. */
static inline uint8_t *guarded_allocate(size_t size) {
    uint8_t *data = (uint8_t *)allocate(size + 2 * GUARD_SIZE, 1) + GUARD_SIZE;
    guard_set(data - GUARD_SIZE);
    guard_set(data + size);
    return data;
}

static inline bool guards_are_intact(const uint8_t *data, size_t size) {
    return guard_is_intact(data - GUARD_SIZE) && guard_is_intact(data + size);
}

static inline void guarded_free(uint8_t *data) {
    if (data) {
        free(data - GUARD_SIZE);
    }
}

#endif
