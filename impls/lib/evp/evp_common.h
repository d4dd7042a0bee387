/* What all EVP schemes share. Each family fills in an evp_scheme when it is opened. */
#ifndef SIGBENCH_EVP_COMMON_H
#define SIGBENCH_EVP_COMMON_H

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>

#include "evp_schemes.h"

typedef struct evp_scheme {
    scheme base;
    /* Private, so that a seed reaches no other user of OpenSSL in the process. */
    OSSL_LIB_CTX *library;
    char algorithm[32];
    /* NULL where the algorithm takes the whole message. */
    EVP_MD *digest;
    EVP_MD_CTX *hashing;
    OSSL_PARAM *keygen_settings;
    OSSL_PARAM *signing_settings;
    /* Kept between key generations, like the contexts of a key. */
    EVP_PKEY_CTX *generating;
    /* What a loaded key must have, where not zero. */
    int bits;
    int subgroup_bits;
    const char *group;
} evp_scheme;

typedef struct {
    EVP_PKEY *pkey;
    /* Set up once, for signing if the key is secret and for verifying if not. Which of the two
     * is in use depends on evp_scheme.digest. */
    EVP_PKEY_CTX *on_digest;
    EVP_MD_CTX *on_message;
    bool signs;
} evp_key;

/* fail(), with the reason that OpenSSL gives. */
bool evp_fail(const char *what);

/* hash is NULL where the algorithm takes the whole message. */
evp_scheme *evp_open(const char *algorithm, const char *hash);
/* Frees the builder and returns its parameters. */
OSSL_PARAM *evp_settings(OSSL_PARAM_BLD *builder);
void evp_close(scheme *base);
bool evp_seed(scheme *base, const uint8_t seed[SEED_SIZE]);

/* Takes over pkey. */
evp_key *evp_wrap(EVP_PKEY *pkey);
void *evp_keygen(scheme *base, const void *sibling);
void *evp_load_secret(scheme *base, bytes encoded);
void *evp_load_public(scheme *base, bytes encoded);
bool evp_save_secret(scheme *base, const void *key, buffer *encoded);
bool evp_save_public(scheme *base, const void *key, buffer *encoded);
size_t evp_bare_public_size(scheme *base, const void *key);
void evp_free_key(scheme *base, void *key);

bool evp_prepare_key(evp_scheme *self, evp_key *key, bool signs);
bool evp_sign(scheme *base, void *key, bytes message, buffer *signature, signature_details *unused);
bool evp_verify(scheme *base, void *key, bytes message, bytes signature, signature_details *unused);

/* Every method but open and keygen. */
#define EVP_METHODS                                                                                \
    .close = evp_close, .seed = evp_seed, .load_secret = evp_load_secret,                          \
    .load_public = evp_load_public, .save_secret = evp_save_secret,                                \
    .save_public = evp_save_public, .bare_public_size = evp_bare_public_size,                      \
    .free_key = evp_free_key, .sign = evp_sign, .verify = evp_verify

#endif
