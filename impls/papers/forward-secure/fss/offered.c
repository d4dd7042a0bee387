#include <openssl/crypto.h>

#include "evp_schemes.h"
#include "forward_secure.h"

const scheme_class *const offered_schemes[] = {FORWARD_SECURE_SCHEMES, EVP_SCHEMES, NULL};

const char *library_version(void) {
    return OpenSSL_version(OPENSSL_VERSION);
}
