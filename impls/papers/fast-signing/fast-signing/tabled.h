/*
 * What FAAS and SCRA share: both sign by adding up signatures from a table in the key.
 *
 * The table has a signature of each index, and after those, in FAAS, one of each mask.
 */
#ifndef SIGBENCH_TABLED_H
#define SIGBENCH_TABLED_H

#include "aggregate.h"

#define Z_SIZE 16
#define P_SIZE 32

typedef struct {
    scheme base;
    aggregate *inner;
    unsigned b, L, k, t_bits;
    size_t indexes, masks, p_size;
    bool stored;
} tabled;

typedef struct {
    uint8_t *elements;
    size_t count, size;
} table;

typedef struct {
    /* The aggregate signature's public key. Its secret half is not kept. */
    void *inner;
    uint8_t P[P_SIZE], z[Z_SIZE];
    /* The first in a public key, and the others in a secret one. A new key has all. */
    table index_mappings, signatures, mask_mappings;
} tabled_key;

static inline void *table_at(const table *self, size_t index) {
    return self->elements + index * self->size;
}

/* With `masked`, FAAS. */
scheme *tabled_open(const scheme_class *inner, const json_t *parameters, bool masked);
void tabled_close(scheme *self);
bool tabled_seed(scheme *self, const uint8_t seed[SEED_SIZE]);
void *tabled_keygen(scheme *self, const void *sibling);
void *tabled_load_secret(scheme *self, bytes encoded);
void *tabled_load_public(scheme *self, bytes encoded);
bool tabled_save_secret(scheme *self, const void *key, buffer *encoded);
bool tabled_save_public(scheme *self, const void *key, buffer *encoded);
void tabled_free_key(scheme *self, void *key);

/* H_1, and its mapping. */
void map_mask(const tabled *self, const tabled_key *key, size_t mask, void *mapping);
/* So many numbers of so many bits, from the hash of both strings, the least bit first. */
void pick(size_t *numbers, unsigned count, unsigned bits, hash_label label, bytes first,
          bytes second);

#define TABLED(scheme_name, opener)                                                                \
    {.name = scheme_name,                                                                          \
     .open = opener,                                                                               \
     .close = tabled_close,                                                                        \
     .seed = tabled_seed,                                                                          \
     .keygen = tabled_keygen,                                                                      \
     .load_secret = tabled_load_secret,                                                            \
     .load_public = tabled_load_public,                                                            \
     .save_secret = tabled_save_secret,                                                            \
     .save_public = tabled_save_public,                                                            \
     .free_key = tabled_free_key,                                                                  \
     .sign = sign,                                                                                 \
     .verify = verify}

extern const scheme_class condensed_rsa, pqntrusign;

#endif
