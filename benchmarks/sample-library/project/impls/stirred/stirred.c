#include "evp_common.h"
#include "stir.h"

static scheme_class stirred;

const scheme_class *const offered_schemes[] = {&stirred, NULL};

const char *library_version(void) {
    return "stir";
}

static bool sign(scheme *self, void *key, bytes message, buffer *out, signature_details *details) {
    stir(SIGNING_ROUNDS);
    return evp_sign(self, key, message, out, details);
}

static bool verify(scheme *self, void *key, bytes message, bytes in, signature_details *details) {
    stir(VERIFYING_ROUNDS);
    return evp_verify(self, key, message, in, details);
}

__attribute__((constructor)) static void derive_class(void) {
    stirred = evp_ed25519;
    stirred.name = "stirred";
    stirred.sign = sign;
    stirred.verify = verify;
}
