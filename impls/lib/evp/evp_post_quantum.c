/* ML-DSA (FIPS 204) and SLH-DSA (FIPS 205), with an empty context string. */
#include <string.h>

#include "evp_common.h"

static scheme *open_set(const char *algorithm, const json_t *parameters) {
    evp_scheme *self = evp_open(algorithm, NULL);
    if (!self) {
        return NULL;
    }
    OSSL_PARAM_BLD *signing = OSSL_PARAM_BLD_new();
    OSSL_PARAM_BLD_push_int(signing, OSSL_SIGNATURE_PARAM_MESSAGE_ENCODING,
                            strcmp(parameter_text(parameters, "interface"), "internal") != 0);
    OSSL_PARAM_BLD_push_int(signing, OSSL_SIGNATURE_PARAM_DETERMINISTIC,
                            strcmp(parameter_text(parameters, "signing"), "deterministic") == 0);
    self->signing_settings = evp_settings(signing);
    return &self->base;
}

static scheme *open_ml_dsa(const json_t *parameters) {
    char algorithm[32];
    snprintf(algorithm, sizeof algorithm, "ML-DSA-%d", (int)parameter_integer(parameters, "set"));
    return open_set(algorithm, parameters);
}

static scheme *open_slh_dsa(const json_t *parameters) {
    char algorithm[32];
    snprintf(algorithm, sizeof algorithm, "SLH-DSA-%.16s", parameter_text(parameters, "set"));
    return open_set(algorithm, parameters);
}

const scheme_class evp_ml_dsa = {
    .name = "ml-dsa", .open = open_ml_dsa, .keygen = evp_keygen, EVP_METHODS};
const scheme_class evp_slh_dsa = {
    .name = "slh-dsa", .open = open_slh_dsa, .keygen = evp_keygen, EVP_METHODS};
