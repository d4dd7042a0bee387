/*
 * Definitions 1 and 2 of Ozmen's chapter 3: a signature whose messages and signatures add up.
 *
 * An element is the mapping of a message, a signature, or a sum of either. In memory it is opaque,
 * and belongs to one key.
 */
#ifndef SIGBENCH_AGGREGATE_H
#define SIGBENCH_AGGREGATE_H

#include "blake2.h"
#include "numbers.h"

#define MOST_ELEMENT_SIZE 2048
#define MOST_TERMS 128

typedef enum { MAPPING, SIGNATURE } element_kind;
typedef struct {
    _Alignas(64) uint8_t content[MOST_ELEMENT_SIZE];
} element;

typedef struct aggregate aggregate;

typedef struct {
    void (*map)(aggregate *self, void *key, hash_label label, bytes message, void *mapping);
    bool (*sign)(aggregate *self, void *key, const void *mapping, void *signature);
    void (*add_up)(aggregate *self, void *key, element_kind kind, const void *const *terms,
                   size_t count, void *sum);
    /* Of the sums of so many terms. */
    bool (*verify)(aggregate *self, void *key, const void *mapping, const void *signature,
                   size_t count);

    /* In memory. It is a multiple of 8. */
    size_t (*element_size)(const void *key, element_kind kind);
    /* A sum of so many terms as bytes. Decoding refuses what no such sum could be. */
    size_t (*encoded_size)(const aggregate *self, element_kind kind, size_t count);
    void (*encode)(aggregate *self, void *key, element_kind kind, size_t count, const void *sum,
                   uint8_t *out);
    bool (*decode)(aggregate *self, void *key, element_kind kind, size_t count, const uint8_t *in,
                   void *sum);
    /* A signature that stands alone may have a shorter form, and a stricter verifier. */
    void (*release)(aggregate *self, void *key, const void *mapping, const void *signature,
                    buffer *out);
    bool (*accept)(aggregate *self, void *key, const void *mapping, bytes released,
                   void *signature);
} aggregate_methods;

/* The first member of each. Its scheme class makes, loads and saves its keys. */
struct aggregate {
    arithmetic numbers;
    const aggregate_methods *methods;
};

void aggregate_open(aggregate *self, const aggregate_methods *methods, const json_t *parameters);
void aggregate_close(scheme *self);
bool aggregate_sign(scheme *self, void *key, bytes message, buffer *signature, signature_details *);
bool aggregate_verify(scheme *self, void *key, bytes message, bytes signature, signature_details *);
/* They take blocks of `messages`, with blocks of `signatures` or with their aggregate `signature`.
 */
bool run_aggregate(scheme *, void *secret, void *public, const record *, record *, bool *valid);
bool run_verify_aggregate(scheme *, void *secret, void *public, const record *, record *,
                          bool *valid);

#define AGGREGATE_OPERATIONS                                                                       \
    {"aggregate", run_aggregate, false}, {                                                         \
        "verify_aggregate", run_verify_aggregate, true                                             \
    }
#define AGGREGATE_METHODS                                                                          \
    .close = aggregate_close, .seed = arithmetic_seed, .sign = aggregate_sign,                     \
    .verify = aggregate_verify

#endif
