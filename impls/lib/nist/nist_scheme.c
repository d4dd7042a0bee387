/* A scheme over the NIST interface. Its signature is the whole signed message. */
#include <stdlib.h>
#include <string.h>

#include "nist_random.h"
#include "scheme.h"
#include "sigbench_nist.h"

typedef struct {
    scheme base;
    buffer opened;
} nist_scheme;

/* NULL for a half that it lacks. */
typedef struct {
    uint8_t *secret, *public;
} nist_key;

static scheme *open_scheme(const json_t *parameters) {
    (void)parameters;
    random_use_stream(NULL);
    nist_scheme *self = allocate(1, sizeof *self);
    self->base.signature_capacity = sigbench_nist.signature_bytes;
    self->base.holds_message = true;
    return &self->base;
}

static void close_scheme(scheme *base) {
    buffer_free(&((nist_scheme *)base)->opened);
    free(base);
}

static bool seed_scheme(scheme *base, const uint8_t seed[SEED_SIZE]) {
    (void)base;
    random_use_stream(seed);
    return true;
}

static void free_key(scheme *base, void *opaque) {
    (void)base;
    nist_key *key = opaque;
    if (key->secret) {
        explicit_bzero(key->secret, sigbench_nist.secret_bytes);
    }
    free(key->secret);
    free(key->public);
    free(key);
}

static void *keygen(scheme *base, const void *sibling) {
    (void)sibling;
    nist_key *key = allocate(1, sizeof *key);
    key->secret = allocate(sigbench_nist.secret_bytes, 1);
    key->public = allocate(sigbench_nist.public_bytes, 1);
    int status = sigbench_nist.keypair(key->public, key->secret);
    if (status != 0) {
        fail("crypto_sign_keypair returns %d", status);
        free_key(base, key);
        return NULL;
    }
    return key;
}

static void *load(bytes encoded, bool secret) {
    size_t size = secret ? sigbench_nist.secret_bytes : sigbench_nist.public_bytes;
    if (encoded.size != size) {
        fail("the key has %zu bytes, but must have %zu", encoded.size, size);
        return NULL;
    }
    nist_key *key = allocate(1, sizeof *key);
    *(secret ? &key->secret : &key->public) = memcpy(allocate(size, 1), encoded.data, size);
    return key;
}

static void *load_secret(scheme *base, bytes encoded) {
    (void)base;
    return load(encoded, true);
}

static void *load_public(scheme *base, bytes encoded) {
    (void)base;
    report_size("code", CODE_BYTES);
    report_size("signature_bound", sigbench_nist.signature_bytes);
    return load(encoded, false);
}

static bool save(const uint8_t *half, size_t size, buffer *encoded) {
    if (half) {
        buffer_set(encoded, (bytes){half, size});
    }
    return half || fail("the key lacks that half");
}

static bool save_secret(scheme *base, const void *key, buffer *encoded) {
    (void)base;
    return save(((const nist_key *)key)->secret, sigbench_nist.secret_bytes, encoded);
}

static bool save_public(scheme *base, const void *key, buffer *encoded) {
    (void)base;
    return save(((const nist_key *)key)->public, sigbench_nist.public_bytes, encoded);
}

static bool sign(scheme *base, void *key, bytes message, buffer *signature,
                 signature_details *unused) {
    (void)base, (void)unused;
    size_t room = message.size + sigbench_nist.signature_bytes, length = 0;
    int status =
        sigbench_nist.sign(buffer_resize(signature, room), &length, (uint8_t *)message.data,
                           message.size, ((nist_key *)key)->secret);
    if (status != 0) {
        return fail("crypto_sign returns %d", status);
    }
    if (length > room) {
        return fail("crypto_sign adds %zu bytes, but CRYPTO_BYTES is %zu", length - message.size,
                    sigbench_nist.signature_bytes);
    }
    signature->size = length;
    return true;
}

static bool verify(scheme *base, void *key, bytes message, bytes signature,
                   signature_details *unused) {
    (void)unused;
    uint8_t *opened = buffer_resize(&((nist_scheme *)base)->opened, signature.size);
    size_t length = 0;
    return sigbench_nist.open(opened, &length, (uint8_t *)signature.data, signature.size,
                              ((nist_key *)key)->public) == 0 &&
           length == message.size && (!length || memcmp(opened, message.data, length) == 0);
}

/* One entry of a response file, as NIST's generator makes it from a seed and a message. */
static bool known_answer(scheme *base, void *secret, void *public, const record *inputs,
                         record *outputs, bool *valid) {
    (void)secret, (void)public, (void)valid;
    const buffer *seed = record_find(inputs, "seed"), *message = record_find(inputs, "message");
    if (!seed || !message || seed->size != KAT_SEED_SIZE) {
        return fail("known_answer needs a message, and a seed of %d bytes", KAT_SEED_SIZE);
    }
    random_use_drbg(seed->data);
    void *key = keygen(base, NULL);
    bool done = key && save_secret(base, key, record_field(outputs, "secret_key")) &&
                save_public(base, key, record_field(outputs, "public_key")) &&
                sign(base, key, buffer_bytes(message), record_field(outputs, "signature"), NULL);
    if (key) {
        free_key(base, key);
    }
    random_use_stream(NULL);
    return done;
}

static const scheme_class nist = {
    .name = SCHEME_NAME,
    .open = open_scheme,
    .close = close_scheme,
    .seed = seed_scheme,
    .keygen = keygen,
    .load_secret = load_secret,
    .load_public = load_public,
    .save_secret = save_secret,
    .save_public = save_public,
    .free_key = free_key,
    .sign = sign,
    .verify = verify,
    .extra_operations = (const extra_operation[]){{"known_answer", known_answer, false}, {0}},
};

const scheme_class *const offered_schemes[] = {&nist, NULL};

const char *library_version(void) {
    return "code on the NIST interface";
}
