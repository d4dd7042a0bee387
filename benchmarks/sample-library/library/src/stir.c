#include "stir.h"

uint32_t stir(uint32_t rounds) {
    uint32_t state = 1;
    while (rounds--) {
        state = (state ^ state >> 7) * 33 + 1;
        __asm__ volatile("" : "+r"(state));
    }
    return state;
}
