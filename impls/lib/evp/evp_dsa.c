/* DSA. Domain parameters cost a thousand keys, so they are an operation of their own. */
#include <openssl/err.h>

#include "evp_common.h"

static scheme *open_dsa(const json_t *parameters) {
    evp_scheme *self = evp_open("DSA", parameter_text(parameters, "hash"));
    if (!self) {
        return NULL;
    }
    self->bits = (int)parameter_integer(parameters, "bits");
    self->subgroup_bits = (int)parameter_integer(parameters, "qbits");
    OSSL_PARAM_BLD *keygen = OSSL_PARAM_BLD_new();
    OSSL_PARAM_BLD_push_int(keygen, OSSL_PKEY_PARAM_FFC_PBITS, self->bits);
    OSSL_PARAM_BLD_push_int(keygen, OSSL_PKEY_PARAM_FFC_QBITS, self->subgroup_bits);
    self->keygen_settings = evp_settings(keygen);
    return &self->base;
}

static EVP_PKEY *generate_domain(evp_scheme *self) {
    EVP_PKEY *domain = NULL;
    if (EVP_PKEY_paramgen_init(self->generating) <= 0 ||
        EVP_PKEY_CTX_set_params(self->generating, self->keygen_settings) <= 0 ||
        EVP_PKEY_generate(self->generating, &domain) <= 0) {
        evp_fail("cannot generate domain parameters");
    }
    return domain;
}

static void *keygen(scheme *base, const void *sibling) {
    evp_scheme *self = (evp_scheme *)base;
    EVP_PKEY *own_domain = sibling ? NULL : generate_domain(self);
    EVP_PKEY *domain = sibling ? ((const evp_key *)sibling)->pkey : own_domain;
    if (!domain) {
        return NULL;
    }
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(self->library, domain, NULL);
    EVP_PKEY *pkey = NULL;
    if (!context || EVP_PKEY_keygen_init(context) <= 0 || EVP_PKEY_generate(context, &pkey) <= 0) {
        evp_fail("cannot generate a key");
    }
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(own_domain);
    return pkey ? evp_wrap(pkey) : NULL;
}

static bool paramgen(scheme *base, void *secret, void *public, const record *inputs,
                     record *outputs, bool *valid) {
    (void)secret, (void)public, (void)inputs, (void)valid;
    EVP_PKEY *domain = generate_domain((evp_scheme *)base);
    uint8_t *der = NULL;
    int size = domain ? i2d_KeyParams(domain, &der) : 0;
    if (size > 0) {
        buffer_set(record_field(outputs, "domain"), (bytes){der, (size_t)size});
    }
    OPENSSL_free(der);
    EVP_PKEY_free(domain);
    return size > 0;
}

static bool paramcheck(scheme *base, void *secret, void *public, const record *inputs,
                       record *outputs, bool *valid) {
    (void)secret, (void)public, (void)outputs;
    evp_scheme *self = (evp_scheme *)base;
    const buffer *encoded = record_find(inputs, "domain");
    if (!encoded) {
        return fail("paramcheck needs the input 'domain'");
    }
    const uint8_t *der = encoded->data;
    EVP_PKEY *domain = d2i_KeyParams(EVP_PKEY_DSA, NULL, &der, (long)encoded->size);
    EVP_PKEY_CTX *context = domain ? EVP_PKEY_CTX_new_from_pkey(self->library, domain, NULL) : NULL;
    *valid =
        context && EVP_PKEY_get_bits(domain) == self->bits && EVP_PKEY_param_check(context) == 1;
    ERR_clear_error();
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(domain);
    return true;
}

static const extra_operation domain_operations[] = {
    {.name = "paramgen", .run = paramgen},
    {.name = "paramcheck", .run = paramcheck, .gives_verdict = true},
    {0},
};

const scheme_class evp_dsa = {.name = "dsa",
                              .open = open_dsa,
                              .keygen = keygen,
                              .extra_operations = domain_operations,
                              EVP_METHODS};
