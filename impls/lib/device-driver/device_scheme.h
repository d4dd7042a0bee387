/* A scheme whose operations are those of device.h, on keys that stay as they were encoded. */
#ifndef SIGBENCH_DEVICE_SCHEME_H
#define SIGBENCH_DEVICE_SCHEME_H

#include <openssl/crypto.h>

#include "scheme.h"

typedef struct {
    scheme base;
    OSSL_LIB_CTX *library;
    json_t *parameters;
} device_scheme;

typedef struct {
    device_scheme *scheme;
    const char *op;
    /* Without data where they are absent. */
    bytes secret_key, public_key, message, signature;
    const record *other_inputs;
    record *outputs;
    bool valid, refused;
} device_call;

/* Runs it, in a simulator or directly. Whoever links this library defines it. */
bool device_execute(device_call *call);
/* The services up to SERVICE_IS_OPERATION. */
int32_t device_answer(device_call *call, uint8_t service, const char *name, uint32_t number,
                      uint8_t *data, uint16_t size);

scheme *device_open(const json_t *parameters);
void device_close(scheme *self);
bool device_seed(scheme *self, const uint8_t seed[SEED_SIZE]);
void *device_keygen(scheme *self, const void *sibling);
void *device_load_secret(scheme *self, bytes encoded);
void *device_load_public(scheme *self, bytes encoded);
bool device_save_secret(scheme *self, const void *key, buffer *encoded);
bool device_save_public(scheme *self, const void *key, buffer *encoded);
void device_free_key(scheme *self, void *key);
bool device_sign(scheme *self, void *key, bytes message, buffer *signature, signature_details *);
bool device_verify(scheme *self, void *key, bytes message, bytes signature, signature_details *);
extern const extra_operation device_extra_operations[];

/* An entry of offered_schemes. */
#define DEVICE_SCHEME(scheme_name)                                                                 \
    &(const scheme_class){.name = scheme_name,                                                     \
                          .open = device_open,                                                     \
                          .close = device_close,                                                   \
                          .seed = device_seed,                                                     \
                          .keygen = device_keygen,                                                 \
                          .load_secret = device_load_secret,                                       \
                          .load_public = device_load_public,                                       \
                          .save_secret = device_save_secret,                                       \
                          .save_public = device_save_public,                                       \
                          .free_key = device_free_key,                                             \
                          .sign = device_sign,                                                     \
                          .verify = device_verify,                                                 \
                          .extra_operations = device_extra_operations}

#endif
