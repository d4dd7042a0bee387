#include "pqntrusign.h"

#include <endian.h>
#include <math.h>
#include <string.h>

#define TAU 13.3
#define S_BITS 12
#define SUM_BITS 24

FOR_EACH_PROCESSOR static void spread_bits(uint8_t *restrict out, const uint8_t *restrict packed) {
    for (size_t i = 0; i < sizeof(ntru_mapping) / 8; i++) {
        uint64_t copies = packed[i] * UINT64_C(0x0101010101010101) & UINT64_C(0x8040201008040201);
        uint64_t bits =
            htole64((copies + UINT64_C(0x7f7f7f7f7f7f7f7f)) >> 7 & UINT64_C(0x0101010101010101));
        memcpy(out + 8 * i, &bits, 8);
    }
}

/* H_N, with h as its digest. */
static void map(aggregate *self, void *opaque, hash_label label, bytes message, void *mapping) {
    (void)self;
    const ntru_key *key = opaque;
    uint8_t hash[sizeof(ntru_mapping) / 8];
    count_events("mappings", 1);
    blake2(hash, sizeof hash, label, message, (bytes){key->digest, sizeof key->digest});
    spread_bits(mapping, hash);
}

FOR_EACH_PROCESSOR static bool has_parity(const polynomial *self, const uint8_t *wanted) {
    int32_t differs = 0;
    for (size_t i = 0; i < N; i++) {
        differs |= self->at[i] ^ wanted[i];
    }
    return !(differs & 1);
}

static void s_side(const ntru_key *key, polynomial *u, const polynomial *v) {
    ring_transform(u, v);
    ring_product(u, u, &key->h_inverse);
}

/* Algorithm 10, steps 2 to 6. */
static bool verify(aggregate *self, void *key, const void *mapping, const void *signature,
                   size_t count) {
    (void)self;
    const ntru_mapping *m = mapping;
    polynomial u;
    s_side(key, &u, signature);
    return ring_is_within(&u, (int32_t)(sqrt((double)count) * TAU * 2 * SIGMA)) &&
           has_parity(&u, m->u) && has_parity(signature, m->v);
}

static size_t element_size(const void *key, element_kind kind) {
    (void)key;
    return kind == MAPPING ? sizeof(ntru_mapping) : sizeof(polynomial);
}

static unsigned coefficient_bits(size_t count) {
    return count == 1 ? RESIDUE_BITS : SUM_BITS;
}

static size_t encoded_size(const aggregate *self, element_kind kind, size_t count) {
    (void)self;
    return kind == SIGNATURE ? N * coefficient_bits(count) / 8
                             : sizeof(ntru_mapping) / (count == 1 ? 8 : 1);
}

static void encode(aggregate *self, void *key, element_kind kind, size_t count, const void *sum,
                   uint8_t *out) {
    (void)key;
    if (kind == SIGNATURE) {
        ring_pack(out, sum, coefficient_bits(count), 1 << (coefficient_bits(count) - 1));
    } else if (count > 1) {
        memcpy(out, sum, sizeof(ntru_mapping));
    } else {
        memset(out, 0, encoded_size(self, kind, count));
        for (size_t i = 0; i < sizeof(ntru_mapping); i++) {
            out[i / 8] |= (uint8_t)(((const uint8_t *)sum)[i] << i % 8);
        }
    }
}

static bool decode(aggregate *self, void *key, element_kind kind, size_t count, const uint8_t *in,
                   void *sum) {
    (void)self, (void)key;
    if (kind == SIGNATURE) {
        ring_unpack(sum, in, coefficient_bits(count), 1 << (coefficient_bits(count) - 1));
        return ring_is_within(sum, (int32_t)count * MOST_V) && !ring_is_within(sum, 0);
    }
    if (count == 1) {
        spread_bits(sum, in);
        return true;
    }
    uint8_t most = 0;
    for (size_t i = 0; i < sizeof(ntru_mapping); i++) {
        most = in[i] > most ? in[i] : most;
    }
    memcpy(sum, in, sizeof(ntru_mapping));
    return most <= count;
}

/* Alone, it is s = (u - u_p) / 2. */
static void release(aggregate *self, void *key, const void *mapping, const void *signature,
                    buffer *out) {
    (void)self, (void)mapping;
    polynomial s;
    s_side(key, &s, signature);
    for (size_t i = 0; i < N; i++) {
        s.at[i] >>= 1;
    }
    ring_pack(buffer_resize(out, N * S_BITS / 8), &s, S_BITS, 1 << (S_BITS - 1));
}

static bool accept(aggregate *self, void *key, const void *mapping, bytes released,
                   void *signature) {
    (void)self;
    const ntru_mapping *m = mapping;
    polynomial *v = signature;
    if (released.size != N * S_BITS / 8) {
        return false;
    }
    ring_unpack(v, released.data, S_BITS, 1 << (S_BITS - 1));
    bool is_short = ring_is_within(v, MOST_S);
    for (size_t i = 0; i < N; i++) {
        v->at[i] = 2 * v->at[i] + m->u[i];
    }
    ring_transform(v, v);
    ring_product(v, v, &((ntru_key *)key)->h);
    return is_short && ring_is_within(v, MOST_V) && has_parity(v, m->v);
}

static scheme *open_scheme(const json_t *parameters) {
    static const aggregate_methods methods = {map,          ntru_sign,    ntru_add_up, verify,
                                              element_size, encoded_size, encode,      decode,
                                              release,      accept};
    ntru *self = allocate(1, sizeof *self);
    aggregate_open(&self->base, &methods, parameters);
    self->vectors = strcmp(parameter_text(parameters, "additions"), "portable") != 0;
    return (scheme *)self;
}

/* For the test of its distribution: two bytes a sample, offset by 2^15. */
static bool sample(scheme *self, void *secret, void *public, const record *inputs, record *outputs,
                   bool *valid) {
    (void)secret, (void)public, (void)inputs, (void)valid;
    polynomial drawn;
    gaussian_sample((arithmetic *)self, &drawn);
    ring_pack(buffer_resize(record_field(outputs, "samples"), 2 * N), &drawn, 16, 1 << 15);
    return true;
}

static const extra_operation operations[] = {AGGREGATE_OPERATIONS, {"sample", sample, false}, {0}};

const scheme_class pqntrusign = {.name = "pqntrusign",
                                 .open = open_scheme,
                                 .keygen = ntru_keygen,
                                 .load_secret = ntru_load_secret,
                                 .load_public = ntru_load_public,
                                 .save_secret = ntru_save_secret,
                                 .save_public = ntru_save_public,
                                 .free_key = ntru_free_key,
                                 .extra_operations = operations,
                                 AGGREGATE_METHODS};
