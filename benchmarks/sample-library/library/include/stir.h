#include <stdint.h>

#define SIGNING_ROUNDS 600000
#define VERIFYING_ROUNDS 50000

/* A chain of dependent steps, whose time is in proportion to its length. */
uint32_t stir(uint32_t rounds);
