#include "toy.h"

uint64_t toy_round(uint64_t word) {
    word *= 0x2545f491;
    return word ^ word >> 29;
}
