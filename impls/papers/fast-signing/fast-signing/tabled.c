#include "tabled.h"

#include <stdlib.h>
#include <string.h>

#define MOST_INDEX_BITS 12
#define MOST_INDEXES 16384
#define MOST_PICKS (MOST_TERMS / 2)

static bool is_between(int64_t value, int64_t least, int64_t most) {
    return least <= value && value <= most;
}

scheme *tabled_open(const scheme_class *inner, const json_t *parameters, bool masked) {
    int64_t b = parameter_integer(parameters, "b"), L = parameter_integer(parameters, "L");
    int64_t k = parameter_integer(parameters, "k"), t = parameter_integer(parameters, "t");
    if (!is_between(b, 1, MOST_INDEX_BITS) || !is_between(L, 2, MOST_PICKS) ||
        (masked ? !is_between(k, 2, MOST_PICKS) || !is_between(t, 2, 1 << MOST_INDEX_BITS) ||
                      t & (t - 1)
                : L << b > MOST_INDEXES)) {
        fail("b, L, k or t is out of range");
        return NULL;
    }
    scheme *opened = inner->open(parameters);
    if (!opened) {
        return NULL;
    }
    opened->class = inner;
    tabled *self = allocate(1, sizeof *self);
    *self = (tabled){.base.signature_capacity = 2 * MOST_ELEMENT_SIZE,
                     .inner = (aggregate *)opened,
                     .b = (unsigned)b,
                     .L = (unsigned)L,
                     .indexes = (size_t)(masked ? 1 : L) << b,
                     .p_size = masked ? 0 : P_SIZE};
    if (masked) {
        self->k = (unsigned)k;
        self->t_bits = (unsigned)__builtin_ctzl(self->masks = (size_t)t);
        self->stored = strcmp(parameter_text(parameters, "stored"), "true") == 0;
    }
    return &self->base;
}

static scheme *inner_of(const scheme *self) {
    return (scheme *)((const tabled *)self)->inner;
}

void tabled_close(scheme *self) {
    inner_of(self)->class->close(inner_of(self));
    free(self);
}

bool tabled_seed(scheme *self, const uint8_t seed[SEED_SIZE]) {
    return arithmetic_seed(inner_of(self), seed);
}

void pick(size_t *numbers, unsigned count, unsigned bits, hash_label label, bytes first,
          bytes second) {
    uint8_t hash[MOST_PICKS * MOST_INDEX_BITS / 8 + 2] = {0};
    blake2(hash, bytes_for((int)(count * bits)), label, first, second);
    for (unsigned i = 0; i < count; i++) {
        const uint8_t *at = hash + i * bits / 8;
        numbers[i] =
            (size_t)((at[0] | at[1] << 8 | at[2] << 16) >> i * bits % 8 & ((1 << bits) - 1));
    }
}

/* The message is the number in two bytes, and then a string of the key's. */
static void map_numbered(const tabled *self, const tabled_key *key, hash_label label, size_t number,
                         bytes after, void *mapping) {
    uint8_t message[2 + P_SIZE] = {(uint8_t)(number >> 8), (uint8_t)number};
    memcpy(message + 2, after.data, after.size);
    self->inner->methods->map(self->inner, key->inner, label, (bytes){message, 2 + after.size},
                              mapping);
}

void map_mask(const tabled *self, const tabled_key *key, size_t mask, void *mapping) {
    map_numbered(self, key, HASH_MASK, mask, (bytes){key->z, Z_SIZE}, mapping);
}

static void table_open(table *made, const tabled *self, const tabled_key *key, element_kind kind,
                       size_t count) {
    size_t size = (self->inner->methods->element_size(key->inner, kind) + 63) / 64 * 64;
    *made = (table){count ? aligned_alloc(64, count * size) : NULL, count, size};
    must(made->elements || !count);
}

void tabled_free_key(scheme *self, void *opaque) {
    tabled_key *key = opaque;
    table *tables[] = {&key->index_mappings, &key->signatures, &key->mask_mappings};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        if (tables[i]->elements) {
            explicit_bzero(tables[i]->elements, tables[i]->count * tables[i]->size);
            free(tables[i]->elements);
        }
    }
    if (key->inner) {
        inner_of(self)->class->free_key(inner_of(self), key->inner);
    }
    explicit_bzero(key, sizeof *key);
    free(key);
}

static void *kept_if(bool usable, tabled *self, tabled_key *key) {
    if (!usable) {
        tabled_free_key(&self->base, key);
    }
    return usable ? key : NULL;
}

static void map_indexes(const tabled *self, tabled_key *key) {
    table_open(&key->index_mappings, self, key, MAPPING, self->indexes);
    for (size_t i = 0; i < self->indexes; i++) {
        map_numbered(self, key, HASH_INDEX, i, (bytes){key->P, self->p_size},
                     table_at(&key->index_mappings, i));
    }
}

static void open_secret_tables(const tabled *self, tabled_key *key) {
    table_open(&key->signatures, self, key, SIGNATURE, self->indexes + self->masks);
    table_open(&key->mask_mappings, self, key, MAPPING, self->stored ? self->masks : 0);
}

void *tabled_keygen(scheme *base, const void *sibling) {
    (void)sibling;
    tabled *self = (tabled *)base;
    tabled_key *key = allocate(1, sizeof *key);
    scheme *inner = inner_of(base);
    if (!(key->inner = inner->class->keygen(inner, NULL))) {
        return kept_if(false, self, key);
    }
    random_bytes(&self->inner->numbers, key->P, P_SIZE);
    random_bytes(&self->inner->numbers, key->z, Z_SIZE);
    map_indexes(self, key);
    open_secret_tables(self, key);
    bool done = true;
    element scratch;
    for (size_t i = 0; done && i < key->signatures.count; i++) {
        size_t mask = i - self->indexes;
        void *mapping = i < self->indexes ? table_at(&key->index_mappings, i)
                        : self->stored    ? table_at(&key->mask_mappings, mask)
                                          : &scratch;
        if (i >= self->indexes) {
            map_mask(self, key, mask, mapping);
        }
        done = self->inner->methods->sign(self->inner, key->inner, mapping,
                                          table_at(&key->signatures, i));
    }
    return kept_if(done, self, key);
}

bool tabled_save_public(scheme *base, const void *opaque, buffer *encoded) {
    const tabled_key *key = opaque;
    bool done = inner_of(base)->class->save_public(inner_of(base), key->inner, encoded);
    put_bytes(encoded, (bytes){key->P, ((tabled *)base)->p_size});
    return done;
}

static void put_table(buffer *out, tabled *self, const tabled_key *key, element_kind kind,
                      const table *from) {
    size_t start = out->size, size = self->inner->methods->encoded_size(self->inner, kind, 1);
    uint8_t *place = buffer_resize(out, start + from->count * size) + start;
    for (size_t i = 0; i < from->count; i++) {
        self->inner->methods->encode(self->inner, key->inner, kind, 1, table_at(from, i),
                                     place + i * size);
    }
}

bool tabled_save_secret(scheme *base, const void *opaque, buffer *encoded) {
    tabled *self = (tabled *)base;
    const tabled_key *key = opaque;
    buffer public = {0};
    bool done = tabled_save_public(base, key, &public);
    buffer_resize(encoded, 0);
    put_block(encoded, buffer_bytes(&public));
    buffer_free(&public);
    put_bytes(encoded, (bytes){key->z, self->masks ? Z_SIZE : 0});
    put_table(encoded, self, key, SIGNATURE, &key->signatures);
    put_table(encoded, self, key, MAPPING, &key->mask_mappings);
    return done;
}

static bool read_public(tabled *self, tabled_key *key, bytes encoded) {
    if (encoded.size <= self->p_size) {
        return fail("not a key of this scheme, or a damaged one");
    }
    encoded.size -= self->p_size;
    memcpy(key->P, encoded.data + encoded.size, self->p_size);
    scheme *inner = inner_of(&self->base);
    return (key->inner = inner->class->load_public(inner, encoded));
}

void *tabled_load_public(scheme *base, bytes encoded) {
    tabled_key *key = allocate(1, sizeof *key);
    bool whole = read_public((tabled *)base, key, encoded);
    if (whole) {
        map_indexes((tabled *)base, key);
    }
    return kept_if(whole, (tabled *)base, key);
}

static void take_table(reader *in, tabled *self, const tabled_key *key, element_kind kind,
                       const table *into) {
    const aggregate_methods *methods = self->inner->methods;
    for (size_t i = 0; i < into->count && !in->broken; i++) {
        bytes taken = take_bytes(in, methods->encoded_size(self->inner, kind, 1));
        in->broken = in->broken || !methods->decode(self->inner, key->inner, kind, 1, taken.data,
                                                    table_at(into, i));
    }
}

void *tabled_load_secret(scheme *base, bytes encoded) {
    tabled *self = (tabled *)base;
    tabled_key *key = allocate(1, sizeof *key);
    reader in = {encoded, false};
    if (!read_public(self, key, take_block(&in))) {
        return kept_if(false, self, key);
    }
    bytes z = take_bytes(&in, self->masks ? Z_SIZE : 0);
    if (z.size) {
        memcpy(key->z, z.data, Z_SIZE);
    }
    open_secret_tables(self, key);
    take_table(&in, self, key, SIGNATURE, &key->signatures);
    take_table(&in, self, key, MAPPING, &key->mask_mappings);
    return kept_if((!in.broken && !in.rest.size) ||
                       fail("not a private key of this case, or a damaged one"),
                   self, key);
}
