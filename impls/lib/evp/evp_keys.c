/* Making, loading and saving keys. */
#include <openssl/decoder.h>
#include <openssl/err.h>
#include <openssl/x509.h>
#include <stdlib.h>
#include <string.h>

#include "evp_common.h"

evp_key *evp_wrap(EVP_PKEY *pkey) {
    evp_key *key = allocate(1, sizeof *key);
    key->pkey = pkey;
    return key;
}

void evp_free_key(scheme *base, void *opaque) {
    (void)base;
    evp_key *key = opaque;
    EVP_PKEY_CTX_free(key->on_digest);
    EVP_MD_CTX_free(key->on_message);
    EVP_PKEY_free(key->pkey);
    free(key);
}

void *evp_keygen(scheme *base, const void *sibling) {
    (void)sibling;
    evp_scheme *self = (evp_scheme *)base;
    EVP_PKEY *pkey = NULL;
    if (EVP_PKEY_keygen_init(self->generating) <= 0 ||
        (self->keygen_settings &&
         EVP_PKEY_CTX_set_params(self->generating, self->keygen_settings) <= 0) ||
        EVP_PKEY_generate(self->generating, &pkey) <= 0) {
        evp_fail("cannot generate a key");
        return NULL;
    }
    return evp_wrap(pkey);
}

static int subgroup_bits(const EVP_PKEY *pkey) {
    BIGNUM *q = NULL;
    int bits = EVP_PKEY_get_bn_param(pkey, OSSL_PKEY_PARAM_FFC_Q, &q) ? BN_num_bits(q) : 0;
    BN_free(q);
    return bits;
}

static bool fits_case(const evp_scheme *self, const EVP_PKEY *pkey) {
    char group[64] = "an unnamed curve";
    if (!EVP_PKEY_is_a(pkey, self->algorithm)) {
        return fail("the key is for %s, but the case needs %s", EVP_PKEY_get0_type_name(pkey),
                    self->algorithm);
    }
    if (self->bits && EVP_PKEY_get_bits(pkey) != self->bits) {
        return fail("the key has bits=%d, but the case has bits=%d", EVP_PKEY_get_bits(pkey),
                    self->bits);
    }
    if (self->subgroup_bits && subgroup_bits(pkey) != self->subgroup_bits) {
        return fail("the key has qbits=%d, but the case has qbits=%d", subgroup_bits(pkey),
                    self->subgroup_bits);
    }
    if (self->group && (!EVP_PKEY_get_group_name(pkey, group, sizeof group, NULL) ||
                        strcmp(group, self->group) != 0)) {
        return fail("the key is on %s, but the case needs %s", group, self->group);
    }
    return true;
}

static EVP_PKEY *decode_pkcs1_public(evp_scheme *self, bytes encoded, const uint8_t **end) {
    EVP_PKEY *pkey = NULL;
    OSSL_DECODER_CTX *decoder = OSSL_DECODER_CTX_new_for_pkey(
        &pkey, "DER", "type-specific", "RSA", EVP_PKEY_PUBLIC_KEY, self->library, NULL);
    *end = encoded.data;
    if (decoder && OSSL_DECODER_from_data(decoder, end, &encoded.size)) {
        ERR_clear_error();
    }
    OSSL_DECODER_CTX_free(decoder);
    return pkey;
}

/* A loaded key is ready for use: its context is part of what loading costs. */
static void *load(scheme *base, bytes encoded, bool secret) {
    evp_scheme *self = (evp_scheme *)base;
    const uint8_t *end = encoded.data;
    long size = (long)encoded.size;
    EVP_PKEY *pkey = secret ? d2i_AutoPrivateKey_ex(NULL, &end, size, self->library, NULL)
                            : d2i_PUBKEY_ex(NULL, &end, size, self->library, NULL);
    if (!pkey && !secret && strcmp(self->algorithm, "RSA") == 0) {
        pkey = decode_pkcs1_public(self, encoded, &end);
    }
    if (!pkey) {
        evp_fail(secret ? "not a private key, or a damaged one"
                        : "not a public key, or a damaged one");
        return NULL;
    }
    evp_key *key = evp_wrap(pkey);
    if (!(end == encoded.data + encoded.size || fail("other data follows the key")) ||
        !fits_case(self, pkey) || !evp_prepare_key(self, key, secret)) {
        evp_free_key(base, key);
        return NULL;
    }
    base->signature_capacity = (size_t)EVP_PKEY_get_size(pkey);
    return key;
}

void *evp_load_secret(scheme *base, bytes encoded) {
    return load(base, encoded, true);
}

void *evp_load_public(scheme *base, bytes encoded) {
    return load(base, encoded, false);
}

static bool keep_der(uint8_t *der, int size, buffer *encoded) {
    if (size <= 0) {
        return evp_fail("cannot encode the key");
    }
    buffer_set(encoded, (bytes){der, (size_t)size});
    OPENSSL_clear_free(der, (size_t)size);
    return true;
}

bool evp_save_secret(scheme *base, const void *key, buffer *encoded) {
    (void)base;
    PKCS8_PRIV_KEY_INFO *info = EVP_PKEY2PKCS8(((const evp_key *)key)->pkey);
    uint8_t *der = NULL;
    int size = info ? i2d_PKCS8_PRIV_KEY_INFO(info, &der) : 0;
    PKCS8_PRIV_KEY_INFO_free(info);
    return keep_der(der, size, encoded);
}

bool evp_save_public(scheme *base, const void *key, buffer *encoded) {
    (void)base;
    uint8_t *der = NULL;
    int size = i2d_PUBKEY(((const evp_key *)key)->pkey, &der);
    return keep_der(der, size, encoded);
}

size_t evp_bare_public_size(scheme *base, const void *key) {
    buffer encoded = {0};
    int size = 0;
    if (evp_save_public(base, key, &encoded)) {
        const uint8_t *der = encoded.data;
        X509_PUBKEY *info = d2i_X509_PUBKEY(NULL, &der, (long)encoded.size);
        if (info) {
            X509_PUBKEY_get0_param(NULL, &der, &size, NULL, info);
        }
        X509_PUBKEY_free(info);
    }
    buffer_free(&encoded);
    return (size_t)size;
}
