/* Lamport's one-time signature. docs/survey.md gives the encodings. */
#include <openssl/rand.h>
#include <stdlib.h>
#include <string.h>

#include "element_hash.h"
#include "evp_random.h"

enum { UNUSED, USED };

typedef struct {
    scheme base;
    OSSL_LIB_CTX *library;
    const element_hash *hash;
    /* Two elements for each bit of a digest. */
    size_t elements;
    size_t half_size;
} lamport;

typedef struct {
    /* NULL where the key lacks that half. A key that has signed has no secrets. */
    uint8_t *secrets;
    uint8_t *images;
} lamport_key;

static scheme *open_lamport(const json_t *parameters) {
    const element_hash *hash = element_hash_named(parameter_text(parameters, "hash"));
    OSSL_LIB_CTX *library = hash ? OSSL_LIB_CTX_new() : NULL;
    if (!library) {
        fail(hash ? "cannot start OpenSSL" : "the hash must be sha256 or sha512");
        return NULL;
    }
    lamport *self = allocate(1, sizeof *self);
    *self = (lamport){.library = library, .hash = hash, .elements = 2 * 8 * hash->size};
    self->half_size = self->elements * hash->size;
    self->base.signature_capacity = self->half_size / 2;
    return &self->base;
}

static void close_lamport(scheme *base) {
    OSSL_LIB_CTX_free(((lamport *)base)->library);
    free(base);
}

static bool seed(scheme *base, const uint8_t value[SEED_SIZE]) {
    return evp_seed_library(((lamport *)base)->library, value);
}

static void forget_secrets(const lamport *self, lamport_key *key) {
    if (key->secrets) {
        explicit_bzero(key->secrets, self->half_size);
        free(key->secrets);
        key->secrets = NULL;
    }
}

static void free_key(scheme *base, void *opaque) {
    lamport_key *key = opaque;
    forget_secrets((lamport *)base, key);
    free(key->images);
    free(key);
}

static void *keygen(scheme *base, const void *sibling) {
    (void)sibling;
    const lamport *self = (lamport *)base;
    lamport_key *key = allocate(1, sizeof *key);
    key->secrets = allocate(self->half_size, 1);
    key->images = allocate(self->half_size, 1);
    if (RAND_priv_bytes_ex(self->library, key->secrets, self->half_size, 0) <= 0) {
        free_key(base, key);
        fail("the random generator failed");
        return NULL;
    }
    self->hash->of_elements(key->secrets, self->elements, key->images);
    return key;
}

/* Where the element lies that this bit of the digest picks. Bits count from the first byte's top.
 */
static size_t picked(const lamport *self, const uint8_t *digest, size_t bit) {
    return (2 * bit + (size_t)(digest[bit / 8] >> (7 - bit % 8) & 1)) * self->hash->size;
}

static bool sign(scheme *base, void *opaque, bytes message, buffer *signature,
                 signature_details *unused) {
    (void)unused;
    const lamport *self = (lamport *)base;
    lamport_key *key = opaque;
    if (!key->secrets) {
        return fail("the key is used up: it cannot sign again");
    }
    uint8_t digest[MOST_ELEMENT_SIZE];
    self->hash->of_message(message, digest);
    uint8_t *revealed = buffer_resize(signature, self->half_size / 2);
    for (size_t bit = 0; bit < self->elements / 2; bit++) {
        memcpy(revealed + bit * self->hash->size, key->secrets + picked(self, digest, bit),
               self->hash->size);
    }
    forget_secrets(self, key);
    return true;
}

static bool verify(scheme *base, void *opaque, bytes message, bytes signature,
                   signature_details *unused) {
    (void)unused;
    const lamport *self = (lamport *)base;
    const lamport_key *key = opaque;
    if (signature.size != self->half_size / 2) {
        return false;
    }
    uint8_t digest[MOST_ELEMENT_SIZE], images[8 * MOST_ELEMENT_SIZE * MOST_ELEMENT_SIZE];
    self->hash->of_message(message, digest);
    self->hash->of_elements(signature.data, self->elements / 2, images);
    int differences = 0;
    for (size_t bit = 0; bit < self->elements / 2; bit++) {
        differences |= memcmp(images + bit * self->hash->size,
                              key->images + picked(self, digest, bit), self->hash->size);
    }
    return differences == 0;
}

static uint64_t signatures_left(scheme *base, const void *key) {
    (void)base;
    return ((const lamport_key *)key)->secrets != NULL;
}

static uint8_t *copy_of(const uint8_t *data, size_t size) {
    return memcpy(allocate(size, 1), data, size);
}

static void *load_secret(scheme *base, bytes encoded) {
    const lamport *self = (lamport *)base;
    bool used = encoded.size == 1 && encoded.data[0] == USED;
    if (!used && !(encoded.size == 1 + self->half_size && encoded.data[0] == UNUSED)) {
        fail("not a Lamport private key for %s, or a damaged one", self->hash->name);
        return NULL;
    }
    lamport_key *key = allocate(1, sizeof *key);
    key->secrets = used ? NULL : copy_of(encoded.data + 1, self->half_size);
    return key;
}

static void *load_public(scheme *base, bytes encoded) {
    const lamport *self = (lamport *)base;
    if (encoded.size != self->half_size) {
        fail("not a Lamport public key for %s, or a damaged one", self->hash->name);
        return NULL;
    }
    lamport_key *key = allocate(1, sizeof *key);
    key->images = copy_of(encoded.data, encoded.size);
    return key;
}

static bool save_secret(scheme *base, const void *opaque, buffer *encoded) {
    const lamport_key *key = opaque;
    size_t size = key->secrets ? ((lamport *)base)->half_size : 0;
    uint8_t *out = buffer_resize(encoded, 1 + size);
    out[0] = key->secrets ? UNUSED : USED;
    if (key->secrets) {
        memcpy(out + 1, key->secrets, size);
    }
    return true;
}

static bool save_public(scheme *base, const void *key, buffer *encoded) {
    buffer_set(encoded, (bytes){((const lamport_key *)key)->images, ((lamport *)base)->half_size});
    return true;
}

static const scheme_class lamport_class = {
    .name = "lamport",
    .open = open_lamport,
    .close = close_lamport,
    .seed = seed,
    .keygen = keygen,
    .load_secret = load_secret,
    .load_public = load_public,
    .save_secret = save_secret,
    .save_public = save_public,
    .free_key = free_key,
    .sign = sign,
    .verify = verify,
    .signatures_left = signatures_left,
};

const scheme_class *const offered_schemes[] = {&lamport_class, NULL};

const char *library_version(void) {
    return OpenSSL_version(OPENSSL_VERSION);
}
