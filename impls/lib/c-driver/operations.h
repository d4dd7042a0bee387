/* The protocol's operations, each split into what is timed and what is not. */
#ifndef SIGBENCH_OPERATIONS_H
#define SIGBENCH_OPERATIONS_H

#include "scheme.h"

/* One set of inputs, parsed before any clock starts. */
typedef struct input {
    record fields;
    /* Lends the fields and keys that this input lacks. */
    struct input *shared;
    void *secret;
    void *public;
    /* Whether a fresh key has replaced a used-up one. */
    bool renewed;
} input;

typedef struct operation operation;

/* One execution of an operation, and what it produced. */
typedef struct {
    const operation *operation;
    scheme *scheme;
    input *input;
    /* In the timed loop a used-up key is replaced; anywhere else it is an error. */
    bool may_renew;

    void *secret;
    void *public;
    bytes message;
    bytes signature;
    /* If it has data, a line verifies this in place of the message that it signed. */
    bytes verified_message;
    bytes encoded_key;

    void *made_key;
    buffer made_signature;
    signature_details details;
    bool valid;
    record outputs;
} call;

struct operation {
    const char *name;
    const char *required_inputs[4];
    /* The input that it parses itself, on the clock. */
    const char *parses;
    bool gives_verdict;
    bool (*before)(call *); /* optional, untimed */
    bool (*run)(call *);    /* timed */
    bool (*after)(call *);  /* optional, untimed: saves what the next call would change */
    bool (*encode)(call *); /* optional: completes the outputs, once they are asked for */
    const extra_operation *extra;
};

bool operation_find(const scheme *opened, const char *name, operation *found);

/* Parses the keys among the fields. Unless it is a shared input, it must be complete. */
bool input_parse(input *self, scheme *opened, const operation *op, bool is_shared);
void input_free(input *self, scheme *opened);

/* In this order, around operation->run. A call is all zero at first, and may be used again. */
bool call_begin(call *self, const operation *op, scheme *opened, input *in, bool may_renew);
bool call_end(call *self);
bool call_encode(call *self);
/* Gives back the key and the outputs, but keeps the signature's memory for the next use. */
void call_reset(call *self);
void call_free(call *self);

#endif
