/* Ed25519, whose signature is followed by its remainder modulo a small prime. */
#include <string.h>

#include "evp_common.h"
#include "numbers.h"

#define PLAIN_SIZE 64
#define CHECKSUM_SIZE 2
#define PRIME 65521

static scheme_class summed;

const scheme_class *const offered_schemes[] = {&summed, NULL};

const char *library_version(void) {
    return "summed 1";
}

static void write_checksum(const uint8_t *plain, uint8_t checksum[CHECKSUM_SIZE]) {
    BIGNUM *number = number_new();
    number_read(number, (bytes){plain, PLAIN_SIZE});
    must(BN_set_word(number, BN_mod_word(number, PRIME)));
    number_write(number, checksum, CHECKSUM_SIZE);
    BN_free(number);
}

static bool sign(scheme *self, void *key, bytes message, buffer *out, signature_details *details) {
    if (!evp_sign(self, key, message, out, details)) {
        return false;
    }
    uint8_t *signature = buffer_resize(out, PLAIN_SIZE + CHECKSUM_SIZE);
    write_checksum(signature, signature + PLAIN_SIZE);
    return true;
}

static bool verify(scheme *self, void *key, bytes message, bytes in, signature_details *details) {
    uint8_t checksum[CHECKSUM_SIZE];
    if (in.size != PLAIN_SIZE + CHECKSUM_SIZE) {
        return false;
    }
    write_checksum(in.data, checksum);
    return memcmp(checksum, in.data + PLAIN_SIZE, CHECKSUM_SIZE) == 0 &&
           evp_verify(self, key, message, (bytes){in.data, PLAIN_SIZE}, details);
}

__attribute__((constructor)) static void derive_class(void) {
    summed = evp_ed25519;
    summed.name = "summed";
    summed.sign = sign;
    summed.verify = verify;
}
