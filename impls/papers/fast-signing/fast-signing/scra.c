/* Algorithm 6. A signature is r, and then s. Field i has the indexes from i 2^b on. */
#include "tabled.h"

#define R_SIZE 16

static size_t signature_size(const tabled *self) {
    return R_SIZE + self->inner->methods->encoded_size(self->inner, SIGNATURE, self->L);
}

static void add_fields(tabled *self, tabled_key *key, element_kind kind, bytes message,
                       const uint8_t *r, element *sum) {
    size_t picked[MOST_TERMS];
    const void *terms[MOST_TERMS];
    pick(picked, self->L, self->b, HASH_PICK_INDEXES, message, (bytes){r, R_SIZE});
    for (size_t i = 0; i < self->L; i++) {
        terms[i] = table_at(kind == MAPPING ? &key->index_mappings : &key->signatures,
                            i << self->b | picked[i]);
    }
    self->inner->methods->add_up(self->inner, key->inner, kind, terms, self->L, sum);
}

static bool sign(scheme *base, void *opaque, bytes message, buffer *signature,
                 signature_details *unused) {
    (void)unused;
    tabled *self = (tabled *)base;
    tabled_key *key = opaque;
    uint8_t *out = buffer_resize(signature, signature_size(self));
    element s;
    pooled_bytes(&self->inner->numbers, out, R_SIZE);
    add_fields(self, key, SIGNATURE, message, out, &s);
    self->inner->methods->encode(self->inner, key->inner, SIGNATURE, self->L, &s, out + R_SIZE);
    return true;
}

static bool verify(scheme *base, void *opaque, bytes message, bytes signature,
                   signature_details *unused) {
    (void)unused;
    tabled *self = (tabled *)base;
    tabled_key *key = opaque;
    element s, sum;
    if (signature.size != signature_size(self) ||
        !self->inner->methods->decode(self->inner, key->inner, SIGNATURE, self->L,
                                      signature.data + R_SIZE, &s)) {
        return false;
    }
    add_fields(self, key, MAPPING, message, signature.data, &sum);
    return self->inner->methods->verify(self->inner, key->inner, &sum, &s, self->L);
}

static scheme *open_rsa(const json_t *parameters) {
    return tabled_open(&condensed_rsa, parameters, false);
}

static scheme *open_ntru(const json_t *parameters) {
    return tabled_open(&pqntrusign, parameters, false);
}

const scheme_class scra_rsa = TABLED("scra-rsa", open_rsa),
                   scra_ntru = TABLED("scra-ntru", open_ntru);
