#include <string.h>

#include "evp_common.h"

static const char *openssl_group(const char *curve) {
    static const char *const names[][2] = {
        {"p192", "prime192v1"},     {"p224", "secp224r1"},      {"p256", "prime256v1"},
        {"p384", "secp384r1"},      {"p521", "secp521r1"},      {"secp256k1", "secp256k1"},
        {"sect163k1", "sect163k1"}, {"sect233k1", "sect233k1"},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(names[i][0], curve) == 0) {
            return names[i][1];
        }
    }
    fail("unknown curve '%.64s'", curve);
    return NULL;
}

static scheme *open_ecdsa(const json_t *parameters) {
    const char *group = openssl_group(parameter_text(parameters, "curve"));
    evp_scheme *self = group ? evp_open("EC", parameter_text(parameters, "hash")) : NULL;
    if (!self) {
        return NULL;
    }
    self->group = group;
    OSSL_PARAM_BLD *keygen = OSSL_PARAM_BLD_new();
    OSSL_PARAM_BLD_push_utf8_string(keygen, OSSL_PKEY_PARAM_GROUP_NAME, group, 0);
    self->keygen_settings = evp_settings(keygen);
    return &self->base;
}

static scheme *open_ed25519(const json_t *parameters) {
    (void)parameters;
    return (scheme *)evp_open("ED25519", NULL);
}

static scheme *open_ed448(const json_t *parameters) {
    (void)parameters;
    return (scheme *)evp_open("ED448", NULL);
}

const scheme_class evp_ecdsa = {
    .name = "ecdsa", .open = open_ecdsa, .keygen = evp_keygen, EVP_METHODS};
const scheme_class evp_ed25519 = {
    .name = "ed25519", .open = open_ed25519, .keygen = evp_keygen, EVP_METHODS};
const scheme_class evp_ed448 = {
    .name = "ed448", .open = open_ed448, .keygen = evp_keygen, EVP_METHODS};
