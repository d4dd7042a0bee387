/* A scheme's own OpenSSL: its library context, its hash and its random generators. */
#include <openssl/err.h>
#include <stdlib.h>

#include "evp_common.h"
#include "evp_random.h"

bool evp_fail(const char *what) {
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    return reason ? fail("%s (OpenSSL: %s)", what, reason) : fail("%s", what);
}

evp_scheme *evp_open(const char *algorithm, const char *hash) {
    evp_scheme *self = allocate(1, sizeof *self);
    snprintf(self->algorithm, sizeof self->algorithm, "%s", algorithm);
    self->library = OSSL_LIB_CTX_new();
    self->hashing = EVP_MD_CTX_new();
    /* Fetched once: a look-up by name costs more than hashing a short message. */
    self->digest = hash ? EVP_MD_fetch(self->library, hash, NULL) : NULL;
    self->generating = EVP_PKEY_CTX_new_from_name(self->library, algorithm, NULL);
    if (!self->library || !self->hashing || (hash && !self->digest) || !self->generating) {
        evp_fail("OpenSSL lacks this algorithm or hash");
        evp_close(&self->base);
        return NULL;
    }
    return self;
}

OSSL_PARAM *evp_settings(OSSL_PARAM_BLD *builder) {
    OSSL_PARAM *settings = OSSL_PARAM_BLD_to_param(builder);
    OSSL_PARAM_BLD_free(builder);
    return settings;
}

void evp_close(scheme *base) {
    evp_scheme *self = (evp_scheme *)base;
    OSSL_PARAM_free(self->keygen_settings);
    OSSL_PARAM_free(self->signing_settings);
    EVP_PKEY_CTX_free(self->generating);
    EVP_MD_CTX_free(self->hashing);
    EVP_MD_free(self->digest);
    OSSL_LIB_CTX_free(self->library);
    free(self);
}

bool evp_seed(scheme *base, const uint8_t seed[SEED_SIZE]) {
    return evp_seed_library(((evp_scheme *)base)->library, seed);
}
