/* The key methods of a scheme on RSA keys. The file that includes this defines shape_of(). */
#include "rsa_key.h"

static const rsa_shape *shape_of(const scheme *self);

static void *keygen(scheme *base, const void *sibling) {
    (void)sibling;
    return rsa_generate((arithmetic *)base, shape_of(base));
}

static void *load_secret(scheme *base, bytes encoded) {
    return rsa_load_secret((arithmetic *)base, encoded, shape_of(base)->bits);
}

static void *load_public(scheme *base, bytes encoded) {
    return rsa_load_public((arithmetic *)base, encoded, shape_of(base)->bits);
}

static bool save_secret(scheme *base, const void *key, buffer *encoded) {
    (void)base;
    rsa_save_secret(key, encoded);
    return true;
}

static bool save_public(scheme *base, const void *key, buffer *encoded) {
    (void)base;
    rsa_save_public(key, encoded);
    return true;
}

static size_t bare_public_size(scheme *base, const void *key) {
    (void)base;
    return rsa_bare_public_size(key);
}

static void free_key(scheme *base, void *key) {
    (void)base;
    rsa_key_free(key);
}

#define RSA_KEY_METHODS                                                                            \
    .keygen = keygen, .load_secret = load_secret, .load_public = load_public,                      \
    .save_secret = save_secret, .save_public = save_public, .bare_public_size = bare_public_size,  \
    .free_key = free_key
