/* Signing and verifying on contexts that are set up once a key, as `openssl speed` does. */
#include <openssl/err.h>

#include "evp_common.h"

/* Without a pkey, it makes a used context ready for the next message. */
static bool start_message(evp_scheme *self, evp_key *key, EVP_PKEY *pkey) {
    return (key->signs ? EVP_DigestSignInit_ex : EVP_DigestVerifyInit_ex)(
               key->on_message, NULL, NULL, self->library, NULL, pkey, self->signing_settings) > 0;
}

bool evp_prepare_key(evp_scheme *self, evp_key *key, bool signs) {
    if ((key->on_digest || key->on_message) && key->signs == signs) {
        return true;
    }
    EVP_PKEY_CTX_free(key->on_digest);
    EVP_MD_CTX_free(key->on_message);
    *key = (evp_key){.pkey = key->pkey, .signs = signs};
    bool ready;
    if (self->digest) {
        key->on_digest = EVP_PKEY_CTX_new_from_pkey(self->library, key->pkey, NULL);
        ready = key->on_digest && (signs ? EVP_PKEY_sign_init_ex : EVP_PKEY_verify_init_ex)(
                                      key->on_digest, self->signing_settings) > 0;
    } else {
        key->on_message = EVP_MD_CTX_new();
        ready = key->on_message && start_message(self, key, key->pkey);
    }
    return ready || evp_fail("the key does not suit the case's parameters");
}

static bool hash(evp_scheme *self, bytes message, uint8_t *digest, unsigned *size) {
    return EVP_DigestInit_ex2(self->hashing, self->digest, NULL) &&
           EVP_DigestUpdate(self->hashing, message.data, message.size) &&
           EVP_DigestFinal_ex(self->hashing, digest, size);
}

bool evp_sign(scheme *base, void *opaque, bytes message, buffer *signature,
              signature_details *unused) {
    (void)unused;
    evp_scheme *self = (evp_scheme *)base;
    evp_key *key = opaque;
    if (!evp_prepare_key(self, key, true)) {
        return false;
    }
    uint8_t *out = buffer_resize(signature, (size_t)EVP_PKEY_get_size(key->pkey));
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned size;
    bool done = self->digest
                    ? hash(self, message, digest, &size) &&
                          EVP_PKEY_sign(key->on_digest, out, &signature->size, digest, size) > 0
                    : start_message(self, key, NULL) &&
                          EVP_DigestSign(key->on_message, out, &signature->size, message.data,
                                         message.size) > 0;
    return done || evp_fail("cannot sign");
}

bool evp_verify(scheme *base, void *opaque, bytes message, bytes signature,
                signature_details *unused) {
    (void)unused;
    evp_scheme *self = (evp_scheme *)base;
    evp_key *key = opaque;
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned size;
    bool valid =
        evp_prepare_key(self, key, false) &&
        (self->digest ? hash(self, message, digest, &size) &&
                            EVP_PKEY_verify(key->on_digest, signature.data, signature.size, digest,
                                            size) == 1
                      : start_message(self, key, NULL) &&
                            EVP_DigestVerify(key->on_message, signature.data, signature.size,
                                             message.data, message.size) == 1);
    if (!valid) {
        ERR_clear_error();
    }
    return valid;
}
