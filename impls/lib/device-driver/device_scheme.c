#include "device_scheme.h"

#include <stdlib.h>

#include "evp_random.h"

typedef struct {
    buffer secret, public;
} device_key;

scheme *device_open(const json_t *parameters) {
    device_scheme *self = allocate(1, sizeof *self);
    self->library = OSSL_LIB_CTX_new();
    self->parameters = json_deep_copy(parameters);
    return &self->base;
}

void device_close(scheme *base) {
    device_scheme *self = (device_scheme *)base;
    OSSL_LIB_CTX_free(self->library);
    json_decref(self->parameters);
    free(self);
}

bool device_seed(scheme *self, const uint8_t seed[SEED_SIZE]) {
    return evp_seed_library(((device_scheme *)self)->library, seed);
}

static bool run(scheme *self, device_call *call, const device_key *secret,
                const device_key *public) {
    call->scheme = (device_scheme *)self;
    call->secret_key = secret ? buffer_bytes(&secret->secret) : (bytes){0};
    call->public_key = public ? buffer_bytes(&public->public) : (bytes){0};
    return device_execute(call) && !call->refused;
}

static bool take(const record *outputs, const char *name, buffer *value) {
    const buffer *found = record_find(outputs, name);
    if (found) {
        buffer_set(value, buffer_bytes(found));
    }
    return found || fail("the firmware gave no output '%s'", name);
}

void device_free_key(scheme *self, void *opaque) {
    (void)self;
    device_key *key = opaque;
    buffer_free(&key->secret);
    buffer_free(&key->public);
    free(key);
}

static void *kept_if(bool usable, device_key *key) {
    if (!usable) {
        device_free_key(NULL, key);
    }
    return usable ? key : NULL;
}

void *device_keygen(scheme *self, const void *sibling) {
    device_key *key = allocate(1, sizeof *key);
    record outputs = {0};
    bool made = run(self, &(device_call){.op = "keygen", .outputs = &outputs}, NULL, sibling) &&
                take(&outputs, "secret_key", &key->secret) &&
                take(&outputs, "public_key", &key->public);
    record_free(&outputs);
    return kept_if(made, key);
}

/* The firmware parses a key in each operation that uses it, and may refuse it there. */
void *device_load_secret(scheme *self, bytes encoded) {
    (void)self;
    device_key *key = allocate(1, sizeof *key);
    buffer_set(&key->secret, encoded);
    return key;
}

void *device_load_public(scheme *self, bytes encoded) {
    (void)self;
    device_key *key = allocate(1, sizeof *key);
    buffer_set(&key->public, encoded);
    return key;
}

bool device_save_secret(scheme *self, const void *key, buffer *encoded) {
    (void)self;
    buffer_set(encoded, buffer_bytes(&((const device_key *)key)->secret));
    return true;
}

bool device_save_public(scheme *self, const void *key, buffer *encoded) {
    (void)self;
    buffer_set(encoded, buffer_bytes(&((const device_key *)key)->public));
    return true;
}

bool device_sign(scheme *self, void *key, bytes message, buffer *signature,
                 signature_details *unused) {
    (void)unused;
    record outputs = {0};
    device_call call = {.op = "sign", .message = message, .outputs = &outputs};
    bool done = run(self, &call, key, NULL) && take(&outputs, "signature", signature);
    record_free(&outputs);
    return done;
}

bool device_verify(scheme *self, void *key, bytes message, bytes signature,
                   signature_details *details) {
    record outputs = {0};
    device_call call = {
        .op = "verify", .message = message, .signature = signature, .outputs = &outputs};
    details->failed = !run(self, &call, NULL, key);
    record_free(&outputs);
    return call.valid && !details->failed;
}

#define FORWARDED(operation)                                                                       \
    static bool operation(scheme *self, void *secret, void *public, const record *inputs,          \
                          record *outputs, bool *valid) {                                          \
        device_call call = {.op = #operation, .other_inputs = inputs, .outputs = outputs};         \
        bool done = run(self, &call, secret, public);                                              \
        *valid = call.valid;                                                                       \
        return done;                                                                               \
    }

FORWARDED(derive)
FORWARDED(encrypt)
FORWARDED(decrypt)
FORWARDED(provision)
FORWARDED(step)
FORWARDED(self_test)

const extra_operation device_extra_operations[] = {
    {"derive", derive, false},
    {"encrypt", encrypt, false},
    {"decrypt", decrypt, true},
    {"provision", provision, false},
    {"step", step, true},
    {"self_test", self_test, false},
    {0},
};
