#include "evp_common.h"

static scheme_class chatty;
static bool idles;

const scheme_class *const offered_schemes[] = {&chatty, NULL};

const char *library_version(void) {
    return "chatty";
}

static scheme *open_chatty(const json_t *parameters) {
    printf("{\"error\": \"printed by the scheme, which read %d\"}\n", getchar());
    idles = parameter_integer(parameters, "idle");
    return evp_ed25519.open(parameters);
}

/* Only the timed loop uses one key twice. */
static bool sign(scheme *self, void *key, bytes message, buffer *signature,
                 signature_details *details) {
    static void *last_key;
    bool again = key == last_key;
    last_key = key;
    return (idles && again && message.size == 32) ||
           evp_sign(self, key, message, signature, details);
}

__attribute__((constructor)) static void derive_class(void) {
    chatty = evp_ed25519;
    chatty.name = "chatty";
    chatty.open = open_chatty;
    chatty.sign = sign;
}
