/* A secret is a number, its public key that times an odd constant, and the shared one the product.
 */
#include "device.h"
#include "stir.h"

static void keygen(void) {
    uint32_t secret;
    random_bytes(&secret, sizeof secret);
    secret |= 1;
    uint32_t public = secret * 0x9e3779b1;
    output("secret_key", &secret, sizeof secret);
    output("public_key", &public, sizeof public);
}

static void derive(void) {
    uint32_t secret, shared;
    input_read("secret_key", 0, &secret, sizeof secret);
    input_read("public_key", 0, &shared, sizeof shared);
    stir(SIGNING_ROUNDS / 100);
    shared *= secret;
    output("shared_secret", &shared, sizeof shared);
}

const device_operation *device_operations(void) {
    static const device_operation operations[] = {{"keygen", keygen}, {"derive", derive}, {0}};
    return operations;
}
