#include "clock.h"
#include "evp_common.h"

#define EXTRA_PERCENT 3

static scheme_class rsa, ecdsa, ed25519;

const scheme_class *const offered_schemes[] = {&rsa, &ecdsa, &ed25519, NULL};

const char *library_version(void) {
    return OpenSSL_version(OPENSSL_VERSION);
}

static bool sign_slowly(scheme *self, void *key, bytes message, buffer *signature,
                        signature_details *details) {
    int64_t start = read_nanoseconds();
    bool done = evp_sign(self, key, message, signature, details);
    int64_t end = start + (read_nanoseconds() - start) * (100 + EXTRA_PERCENT) / 100;
    while (read_nanoseconds() < end) {
    }
    return done;
}

__attribute__((constructor)) static void derive_classes(void) {
    rsa = evp_rsa_pkcs1v15;
    ecdsa = evp_ecdsa;
    ed25519 = evp_ed25519;
    rsa.sign = ecdsa.sign = ed25519.sign = sign_slowly;
}
