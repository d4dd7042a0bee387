#include <stddef.h>
#include <stdint.h>

uint64_t toy_round(uint64_t word);
int toy_public(uint8_t *pk, const uint8_t *sk, size_t bits);
size_t toy_sign(uint8_t *sm, const uint8_t *m, size_t mlen, const uint8_t *sk, size_t bits);
int toy_open(uint8_t *m, const uint8_t *sm, size_t smlen, const uint8_t *pk, size_t bits);
