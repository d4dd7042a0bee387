/* Diffie-Hellman modulo 2^31 - 1. Its cycles depend on no library but the driver's own. */
#include "device.h"

#define PRIME UINT32_C(0x7fffffff)
#define GENERATOR 7

static uint32_t power(uint32_t base, uint32_t exponent) {
    uint32_t result = 1;
    for (int8_t bit = (int8_t)parameter("bits") - 1; bit >= 0; bit--) {
        result = (uint64_t)result * result % PRIME;
        if (exponent >> bit & 1) {
            result = (uint64_t)result * base % PRIME;
        }
    }
    count("powers", 1);
    return result;
}

static void keygen(void) {
    uint32_t secret;
    random_bytes(&secret, sizeof secret);
    uint32_t public = power(GENERATOR, secret);
    output("secret_key", &secret, sizeof secret);
    output("public_key", &public, sizeof public);
}

static void derive(void) {
    uint32_t secret, peer;
    input_read("secret_key", 0, &secret, sizeof secret);
    input_read("public_key", 0, &peer, sizeof peer);
    uint32_t shared = power(peer, secret);
    output("shared_secret", &shared, sizeof shared);
}

const device_operation *device_operations(void) {
    static const device_operation operations[] = {{"keygen", keygen}, {"derive", derive}, {0}};
    return operations;
}
