/* Algorithm 7. A signature is u, and then s. */
#include "tabled.h"

static size_t size_of(const tabled *self, element_kind kind) {
    return self->inner->methods->encoded_size(self->inner, kind,
                                              kind == MAPPING ? self->k : self->k + self->L);
}

static bool sign(scheme *base, void *opaque, bytes message, buffer *signature,
                 signature_details *unused) {
    (void)unused;
    static element mapped[MOST_TERMS / 2];
    tabled *self = (tabled *)base;
    tabled_key *key = opaque;
    const aggregate_methods *inner = self->inner->methods;
    size_t picked[MOST_TERMS], u_size = size_of(self, MAPPING);
    const void *masks[MOST_TERMS], *signatures[MOST_TERMS];
    uint8_t *out = buffer_resize(signature, u_size + size_of(self, SIGNATURE));
    element sum;

    pick(picked, self->k, self->t_bits, HASH_PICK_MASKS, message, (bytes){key->z, Z_SIZE});
    for (size_t i = 0; i < self->k; i++) {
        if (!self->stored) {
            map_mask(self, key, picked[i], &mapped[i]);
        }
        masks[i] = self->stored ? table_at(&key->mask_mappings, picked[i]) : &mapped[i];
        signatures[i] = table_at(&key->signatures, self->indexes + picked[i]);
    }
    inner->add_up(self->inner, key->inner, MAPPING, masks, self->k, &sum);
    inner->encode(self->inner, key->inner, MAPPING, self->k, &sum, out);

    pick(picked, self->L, self->b, HASH_PICK_INDEXES, message, (bytes){out, u_size});
    for (size_t i = 0; i < self->L; i++) {
        signatures[self->k + i] = table_at(&key->signatures, picked[i]);
    }
    inner->add_up(self->inner, key->inner, SIGNATURE, signatures, self->k + self->L, &sum);
    inner->encode(self->inner, key->inner, SIGNATURE, self->k + self->L, &sum, out + u_size);
    return true;
}

static bool verify(scheme *base, void *opaque, bytes message, bytes signature,
                   signature_details *unused) {
    (void)unused;
    tabled *self = (tabled *)base;
    tabled_key *key = opaque;
    const aggregate_methods *inner = self->inner->methods;
    size_t picked[MOST_TERMS], u_size = size_of(self, MAPPING);
    element u, s, sum;
    if (signature.size != u_size + size_of(self, SIGNATURE) ||
        !inner->decode(self->inner, key->inner, MAPPING, self->k, signature.data, &u) ||
        !inner->decode(self->inner, key->inner, SIGNATURE, self->k + self->L,
                       signature.data + u_size, &s)) {
        return false;
    }
    const void *mappings[MOST_TERMS] = {&u};
    pick(picked, self->L, self->b, HASH_PICK_INDEXES, message, (bytes){signature.data, u_size});
    for (size_t i = 0; i < self->L; i++) {
        mappings[1 + i] = table_at(&key->index_mappings, picked[i]);
    }
    inner->add_up(self->inner, key->inner, MAPPING, mappings, 1 + self->L, &sum);
    return inner->verify(self->inner, key->inner, &sum, &s, self->k + self->L);
}

static scheme *open_rsa(const json_t *parameters) {
    return tabled_open(&condensed_rsa, parameters, true);
}

static scheme *open_ntru(const json_t *parameters) {
    return tabled_open(&pqntrusign, parameters, true);
}

const scheme_class faas_rsa = TABLED("faas-rsa", open_rsa),
                   faas_ntru = TABLED("faas-ntru", open_ntru);
