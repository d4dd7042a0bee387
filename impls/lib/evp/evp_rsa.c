#include <openssl/rsa.h>
#include <string.h>

#include "evp_common.h"

static int salt_length(const json_t *parameters) {
    const char *word = parameter_text(parameters, "salt");
    if (strcmp(word, "digest") == 0) {
        return RSA_PSS_SALTLEN_DIGEST;
    }
    return strcmp(word, "max") == 0 ? RSA_PSS_SALTLEN_MAX
                                    : (int)parameter_integer(parameters, "salt");
}

static scheme *open_rsa(const json_t *parameters, int padding) {
    const char *hash = parameter_text(parameters, "hash");
    evp_scheme *self = evp_open("RSA", hash);
    if (!self) {
        return NULL;
    }
    self->bits = (int)parameter_integer(parameters, "bits");

    OSSL_PARAM_BLD *keygen = OSSL_PARAM_BLD_new();
    OSSL_PARAM_BLD_push_int(keygen, OSSL_PKEY_PARAM_RSA_BITS, self->bits);
    OSSL_PARAM_BLD_push_uint64(keygen, OSSL_PKEY_PARAM_RSA_E,
                               (uint64_t)parameter_integer(parameters, "e"));
    self->keygen_settings = evp_settings(keygen);

    OSSL_PARAM_BLD *signing = OSSL_PARAM_BLD_new();
    OSSL_PARAM_BLD_push_int(signing, OSSL_SIGNATURE_PARAM_PAD_MODE, padding);
    OSSL_PARAM_BLD_push_utf8_string(signing, OSSL_SIGNATURE_PARAM_DIGEST, hash, 0);
    if (padding == RSA_PKCS1_PSS_PADDING) {
        OSSL_PARAM_BLD_push_int(signing, OSSL_SIGNATURE_PARAM_PSS_SALTLEN, salt_length(parameters));
    }
    self->signing_settings = evp_settings(signing);
    return &self->base;
}

static scheme *open_pkcs1v15(const json_t *parameters) {
    return open_rsa(parameters, RSA_PKCS1_PADDING);
}

static scheme *open_pss(const json_t *parameters) {
    return open_rsa(parameters, RSA_PKCS1_PSS_PADDING);
}

const scheme_class evp_rsa_pkcs1v15 = {
    .name = "rsa-pkcs1v15", .open = open_pkcs1v15, .keygen = evp_keygen, EVP_METHODS};
const scheme_class evp_rsa_pss = {
    .name = "rsa-pss", .open = open_pss, .keygen = evp_keygen, EVP_METHODS};
