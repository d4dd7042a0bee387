#include "evp_random.h"

#include <openssl/rand.h>
#include <string.h>

#include "evp_common.h"

#define DRBG_STRENGTH 256

static EVP_RAND_CTX *new_generator(OSSL_LIB_CTX *library, const char *name, EVP_RAND_CTX *parent,
                                   const OSSL_PARAM *settings) {
    EVP_RAND *kind = EVP_RAND_fetch(library, name, NULL);
    EVP_RAND_CTX *generator = kind ? EVP_RAND_CTX_new(kind, parent) : NULL;
    EVP_RAND_free(kind);
    if (generator && !EVP_RAND_instantiate(generator, DRBG_STRENGTH, 0, NULL, 0, settings)) {
        EVP_RAND_CTX_free(generator);
        return NULL;
    }
    return generator;
}

/* A CTR-DRBG that never reseeds, and whose source has no entropy. */
static EVP_RAND_CTX *blank_generator(OSSL_LIB_CTX *library) {
    unsigned strength = DRBG_STRENGTH, no_requests = 0;
    time_t no_interval = 0;
    uint8_t zeros[SEED_SIZE] = {0};
    OSSL_PARAM source_settings[] = {
        OSSL_PARAM_uint(OSSL_RAND_PARAM_STRENGTH, &strength),
        OSSL_PARAM_octet_string(OSSL_RAND_PARAM_TEST_ENTROPY, zeros, sizeof zeros),
        OSSL_PARAM_octet_string(OSSL_RAND_PARAM_TEST_NONCE, zeros, sizeof zeros / 2),
        OSSL_PARAM_END,
    };
    OSSL_PARAM settings[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_DRBG_PARAM_CIPHER, "AES-256-CTR", 0),
        OSSL_PARAM_uint(OSSL_DRBG_PARAM_RESEED_REQUESTS, &no_requests),
        OSSL_PARAM_time_t(OSSL_DRBG_PARAM_RESEED_TIME_INTERVAL, &no_interval),
        OSSL_PARAM_END,
    };
    EVP_RAND_CTX *source = new_generator(library, "TEST-RAND", NULL, source_settings);
    EVP_RAND_CTX *generator = source ? new_generator(library, "CTR-DRBG", source, settings) : NULL;
    EVP_RAND_CTX_free(source);
    return generator;
}

static bool is_blank_kind(EVP_RAND_CTX *generator) {
    unsigned requests = 1;
    OSSL_PARAM wanted[] = {OSSL_PARAM_uint(OSSL_DRBG_PARAM_RESEED_REQUESTS, &requests),
                           OSSL_PARAM_END};
    return EVP_RAND_CTX_get_params(generator, wanted) && requests == 0;
}

static bool replace_generators(OSSL_LIB_CTX *library) {
    EVP_RAND_CTX *public = blank_generator(library), *private = blank_generator(library);
    if (public && private && RAND_set0_public(library, public)) {
        public = NULL;
        if (RAND_set0_private(library, private)) {
            return true;
        }
    }
    EVP_RAND_CTX_free(public);
    EVP_RAND_CTX_free(private);
    return false;
}

/* The seed goes in as the personalisation string, since OpenSSL keeps no copy of that. */
static bool restart(EVP_RAND_CTX *generator, uint8_t label, const uint8_t seed[SEED_SIZE]) {
    uint8_t string[1 + SEED_SIZE] = {label};
    memcpy(string + 1, seed, SEED_SIZE);
    bool done = EVP_RAND_uninstantiate(generator) &&
                EVP_RAND_instantiate(generator, DRBG_STRENGTH, 0, string, sizeof string, NULL);
    explicit_bzero(string, sizeof string);
    return done;
}

bool evp_seed_library(OSSL_LIB_CTX *library, const uint8_t seed[SEED_SIZE]) {
    /* OpenSSL frees a context's generators only if it once made its own. */
    return (RAND_get0_public(library) && RAND_get0_private(library) &&
            (is_blank_kind(RAND_get0_private(library)) || replace_generators(library)) &&
            restart(RAND_get0_public(library), 0, seed) &&
            restart(RAND_get0_private(library), 1, seed)) ||
           evp_fail("cannot seed the random generators");
}
