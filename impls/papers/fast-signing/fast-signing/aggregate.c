/* An aggregate signature as a scheme of its own. */
#include "aggregate.h"

#include <sodium.h>
#include <stdlib.h>

void aggregate_open(aggregate *self, const aggregate_methods *methods, const json_t *parameters) {
    /* It picks the fastest BLAKE2. */
    must(sodium_init() >= 0);
    arithmetic_open(&self->numbers, parameters);
    self->methods = methods;
    self->numbers.base.signature_capacity = MOST_ELEMENT_SIZE;
}

void aggregate_close(scheme *self) {
    arithmetic_close((arithmetic *)self);
    free(self);
}

bool aggregate_sign(scheme *base, void *key, bytes message, buffer *signature,
                    signature_details *unused) {
    (void)unused;
    aggregate *self = (aggregate *)base;
    element mapping, made;
    self->methods->map(self, key, HASH_MESSAGE, message, &mapping);
    bool done = self->methods->sign(self, key, &mapping, &made);
    if (done) {
        self->methods->release(self, key, &mapping, &made, signature);
    }
    return done;
}

bool aggregate_verify(scheme *base, void *key, bytes message, bytes signature,
                      signature_details *unused) {
    (void)unused;
    aggregate *self = (aggregate *)base;
    element mapping, accepted;
    self->methods->map(self, key, HASH_MESSAGE, message, &mapping);
    return self->methods->accept(self, key, &mapping, signature, &accepted);
}

static reader input(const record *inputs, const char *name) {
    const buffer *found = record_find(inputs, name);
    return (reader){found ? buffer_bytes(found) : (bytes){0}, false};
}

/* Adds up the messages' mappings, or their signatures. Returns how many, or 0 after fail(). */
static size_t add_inputs(aggregate *self, void *key, const record *inputs, element_kind kind,
                         element *sum) {
    reader messages = input(inputs, "messages"), signatures = input(inputs, "signatures");
    element terms[2];
    size_t count = 0;
    for (; key && messages.rest.size && count < MOST_TERMS; count++) {
        self->methods->map(self, key, HASH_MESSAGE, take_block(&messages), &terms[MAPPING]);
        if (messages.broken ||
            (kind == SIGNATURE &&
             !self->methods->accept(self, key, &terms[MAPPING], take_block(&signatures),
                                    &terms[SIGNATURE]))) {
            return fail("message %zu is cut short, or its signature is not valid", count + 1);
        }
        element so_far = count ? *sum : terms[kind];
        self->methods->add_up(self, key, kind, (const void *[]){&so_far, &terms[kind]},
                              count ? 2 : 1, sum);
    }
    return count && !messages.rest.size
               ? count
               : fail("it takes a public key, and 1 to %d messages", MOST_TERMS);
}

bool run_aggregate(scheme *base, void *secret, void *key, const record *inputs, record *outputs,
                   bool *valid) {
    (void)secret, (void)valid;
    aggregate *self = (aggregate *)base;
    element sum;
    size_t count = add_inputs(self, key, inputs, SIGNATURE, &sum);
    if (count) {
        size_t size = self->methods->encoded_size(self, SIGNATURE, count);
        self->methods->encode(self, key, SIGNATURE, count, &sum,
                              buffer_resize(record_field(outputs, "signature"), size));
    }
    return count;
}

bool run_verify_aggregate(scheme *base, void *secret, void *key, const record *inputs,
                          record *outputs, bool *valid) {
    (void)secret, (void)outputs;
    aggregate *self = (aggregate *)base;
    element mapping, signature;
    bytes given = input(inputs, "signature").rest;
    size_t count = add_inputs(self, key, inputs, MAPPING, &mapping);
    *valid = count && given.size == self->methods->encoded_size(self, SIGNATURE, count) &&
             self->methods->decode(self, key, SIGNATURE, count, given.data, &signature) &&
             self->methods->verify(self, key, &mapping, &signature, count);
    return count;
}
