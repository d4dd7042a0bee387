/* The three schemes of Asare's chapter 3. They differ only in their blocks. */
#include <stdlib.h>
#include <string.h>

#include "blocks.h"
#include "long_hash.h"
#include "rsa_key_methods.h"

#define MOST_BLOCK_SIZE 2048
#define IMPLICIT_TRAILER 0xbc
#define TRAILER_END 0xcc

typedef struct {
    arithmetic numbers;
    rsa_shape shape;
    long_hash hash;
    block_format format;
    /* NULL where signing is hardened. */
    void (*unchecked_root)(rsa_key *key, BIGNUM *root, const BIGNUM *value);
    size_t size;
    uint8_t block[MOST_BLOCK_SIZE];
    BIGNUM *value, *other;
} deterministic_rsa;

static void close_scheme(scheme *base) {
    deterministic_rsa *self = (deterministic_rsa *)base;
    BN_free(self->value);
    BN_free(self->other);
    long_hash_close(&self->hash);
    arithmetic_close(&self->numbers);
    free(self);
}

static bool choose_format(deterministic_rsa *self, block_format *format, bool implicit) {
    format->bits = self->shape.bits;
    format->hash_size = self->hash.size;
    if (format->standard == PKCS1) {
        format->prefix = buffer_bytes(&self->hash.prefix);
    } else {
        format->trailer[0] = implicit ? IMPLICIT_TRAILER : self->hash.identifier;
        format->trailer[1] = TRAILER_END;
        format->trailer_size = implicit ? 1 : 2;
    }
    return block_has_room(format) || fail("a hash of %zu bits is too long for a modulus of %d",
                                          8 * self->hash.size, format->bits);
}

static scheme *open_scheme(const json_t *parameters, block_format format) {
    deterministic_rsa *self = allocate(1, sizeof *self);
    arithmetic_open(&self->numbers, parameters);
    bool implicit = strcmp(parameter_text(parameters, "trailer"), "implicit") == 0;
    if (!rsa_read_shape(&self->shape, parameters) ||
        !long_hash_open(&self->hash, self->numbers.library, parameters) ||
        !choose_format(self, &format, implicit)) {
        close_scheme(&self->numbers.base);
        return NULL;
    }
    self->format = format;
    const char *mode = parameter_text(parameters, "mode");
    self->unchecked_root = strcmp(mode, "plain") == 0 ? rsa_plain_root
                           : strcmp(mode, "crt") == 0 ? rsa_bare_root
                                                      : NULL;
    self->numbers.base.signature_capacity = self->size = bytes_for(self->shape.bits);
    self->value = number_new();
    self->other = number_new();
    return &self->numbers.base;
}

static scheme *open_pkcs1v15(const json_t *parameters) {
    return open_scheme(parameters, (block_format){.standard = PKCS1});
}

static scheme *open_x931(const json_t *parameters) {
    return open_scheme(parameters, (block_format){.standard = X931});
}

static scheme *open_iso9796(const json_t *parameters) {
    return open_scheme(parameters, (block_format){.standard = ISO9796});
}

static void encode(deterministic_rsa *self, bytes message) {
    long_hash_compute(&self->hash, message, block_hash(&self->format, self->block));
    block_frame(&self->format, message, self->block);
}

static bool sign_block(deterministic_rsa *self, rsa_key *key, buffer *signature) {
    BIGNUM *root = self->other;
    number_read(self->value, (bytes){self->block, self->size});
    if (self->unchecked_root) {
        self->unchecked_root(key, root, self->value);
    } else if (!rsa_root(key, root, self->value)) {
        return false;
    }
    if (self->format.standard == X931) {
        must(BN_sub(self->value, key->n, root));
        root = BN_cmp(self->value, root) < 0 ? self->value : root;
    }
    number_write(root, buffer_resize(signature, self->size), self->size);
    return true;
}

static bytes unrecovered(const deterministic_rsa *self, bytes message) {
    size_t held = block_recoverable(&self->format, message.size);
    return (bytes){message.data + held, message.size - held};
}

static bool sign(scheme *base, void *key, bytes message, buffer *signature,
                 signature_details *details) {
    deterministic_rsa *self = (deterministic_rsa *)base;
    encode(self, message);
    if ((details->recovers = self->format.standard == ISO9796)) {
        buffer_set(&details->message, unrecovered(self, message));
    }
    return sign_block(self, key, signature);
}

static bool open_block(deterministic_rsa *self, rsa_key *key, bytes signature, uint8_t *block) {
    if (signature.size != self->size) {
        return false;
    }
    number_read(self->value, signature);
    if (BN_cmp(self->value, key->n) >= 0) {
        return false;
    }
    power_public(key->modulus, self->value, self->value, key->e);
    /* A block ends in the nibble C, so n minus a block is odd. */
    if (self->format.standard == X931 && BN_is_odd(self->value)) {
        must(BN_sub(self->value, key->n, self->value));
    }
    number_write(self->value, block, self->size);
    return true;
}

/* Nothing in the block is trusted: the message is encoded again, and the two are compared. */
static bool verify(scheme *base, void *key, bytes message, bytes signature,
                   signature_details *details) {
    deterministic_rsa *self = (deterministic_rsa *)base;
    uint8_t found[MOST_BLOCK_SIZE];
    if (!open_block(self, key, signature, found)) {
        return false;
    }
    bool recovers = self->format.standard == ISO9796;
    if (recovers) {
        bytes start = block_recover(&self->format, memcpy(self->block, found, self->size));
        uint8_t *whole = buffer_resize(&details->message, start.size + message.size);
        memcpy(whole, start.data, start.size);
        memcpy(whole + start.size, message.data, message.size);
        message = buffer_bytes(&details->message);
    }
    encode(self, message);
    bool valid = memcmp(found, self->block, self->size) == 0;
    details->recovers = recovers && valid;
    return valid;
}

static bool unrecovered_part(scheme *base, void *secret, void *public, const record *inputs,
                             record *outputs, bool *valid) {
    (void)secret, (void)public, (void)valid;
    const buffer *message = record_find(inputs, "message");
    if (message) {
        buffer_set(record_field(outputs, "message"),
                   unrecovered((deterministic_rsa *)base, buffer_bytes(message)));
    }
    return message || fail("unrecovered_part needs the input 'message'");
}

/* For known answers with a hash that OpenSSL lacks. */
static bool sign_digest(scheme *base, void *secret, void *public, const record *inputs,
                        record *outputs, bool *valid) {
    (void)public, (void)valid;
    deterministic_rsa *self = (deterministic_rsa *)base;
    const buffer *message = record_find(inputs, "message"), *digest = record_find(inputs, "digest");
    const buffer *trailer = record_find(inputs, "trailer");
    if (!secret || !message || !digest || !trailer || digest->size != self->hash.size ||
        trailer->size != self->format.trailer_size) {
        return fail("sign_digest needs a key, a message, and a digest and trailer of the case's "
                    "lengths");
    }
    block_format format = self->format;
    memcpy(format.trailer, trailer->data, trailer->size);
    memcpy(block_hash(&format, self->block), digest->data, digest->size);
    block_frame(&format, buffer_bytes(message), self->block);
    return sign_block(self, secret, record_field(outputs, "signature"));
}

static const rsa_shape *shape_of(const scheme *self) {
    return &((const deterministic_rsa *)self)->shape;
}

#define METHODS                                                                                    \
    .close = close_scheme, .seed = arithmetic_seed, .sign = sign, .verify = verify, RSA_KEY_METHODS

static const extra_operation recovery_operations[] = {
    {.name = "unrecovered_part", .run = unrecovered_part},
    {.name = "sign_digest", .run = sign_digest},
    {0},
};

static const scheme_class pkcs1v15 = {.name = "rsa-pkcs1v15", .open = open_pkcs1v15, METHODS};
static const scheme_class x931 = {.name = "rsa-x931", .open = open_x931, METHODS};
static const scheme_class iso9796 = {
    .name = "rsa-iso9796", .open = open_iso9796, .extra_operations = recovery_operations, METHODS};

const scheme_class *const offered_schemes[] = {&pkcs1v15, &x931, &iso9796, NULL};

const char *library_version(void) {
    return arithmetic_version();
}
