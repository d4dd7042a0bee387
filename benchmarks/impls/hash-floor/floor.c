/* No scheme: its results mean nothing, and it would pass no check. Only its times count. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <string.h>

#include "scheme.h"

static scheme only;
static size_t size;
static char route;
static EVP_MD *digest;
static EVP_MD_CTX *context;
static uint8_t elements[(1 << 16) + 64], digests[1 << 16];

static void hash_elements(size_t count) {
    static SHA256_CTX small[16];
    static SHA512_CTX large[16];
    for (size_t i = 0; i < count; i++) {
        const uint8_t *in = elements + i * size;
        uint8_t *out = digests + i * size;
        if (route == 'e') {
            EVP_DigestInit_ex2(context, digest, NULL);
            EVP_DigestUpdate(context, in, size);
            EVP_DigestFinal_ex(context, out, NULL);
        } else if (route == 'b' && size == 32) {
            /* The compression function alone, on independent states: no padding, no output. */
            SHA256_Transform(&small[i % 16], in);
        } else if (route == 'b') {
            SHA512_Transform(&large[i % 16], in);
        } else if (size == 32) {
            SHA256_Init(small);
            SHA256_Update(small, in, size);
            SHA256_Final(out, small);
        } else {
            SHA512_Init(large);
            SHA512_Update(large, in, size);
            SHA512_Final(out, large);
        }
    }
}

static scheme *open_floor(const json_t *parameters) {
    digest = EVP_MD_fetch(NULL, parameter_text(parameters, "hash"), NULL);
    context = EVP_MD_CTX_new();
    size = (size_t)EVP_MD_get_size(digest);
    route = parameter_text(parameters, "route")[0];
    return &only;
}

static void *keygen(scheme *self, const void *sibling) {
    (void)sibling;
    RAND_priv_bytes(elements, (int)(16 * size * size));
    hash_elements(16 * size);
    return self;
}

static bool verify(scheme *self, void *key, bytes message, bytes signature,
                   signature_details *details) {
    (void)self, (void)key, (void)message, (void)signature, (void)details;
    hash_elements(8 * size + 1);
    return true;
}

static void *load(scheme *self, bytes encoded) {
    (void)encoded;
    return self;
}

static void free_key(scheme *self, void *key) {
    (void)self, (void)key;
}

static void close_floor(scheme *self) {
    (void)self;
    EVP_MD_CTX_free(context);
    EVP_MD_free(digest);
}

static const scheme_class floor_class = {.name = "hash-floor",
                                         .open = open_floor,
                                         .close = close_floor,
                                         .keygen = keygen,
                                         .load_secret = load,
                                         .load_public = load,
                                         .free_key = free_key,
                                         .verify = verify};

const scheme_class *const offered_schemes[] = {&floor_class, NULL};

const char *library_version(void) {
    return OpenSSL_version(OPENSSL_VERSION);
}
