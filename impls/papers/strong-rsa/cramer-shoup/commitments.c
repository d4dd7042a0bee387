/* From a message to u: by x' (section 3), with or without hash keys, or by section 5's trapdoor. */
#include <string.h>

#include "cramer_shoup.h"
#include "uowhf.h"

void hash_to_number(cramer_shoup *self, BIGNUM *number, bytes message) {
    uint8_t digest[EVP_MAX_MD_SIZE];
    must(EVP_DigestInit_ex2(self->hashing, NULL, NULL) &&
         EVP_DigestUpdate(self->hashing, message.data, message.size) &&
         EVP_DigestFinal_ex(self->hashing, digest, NULL));
    number_read(number, (bytes){digest, self->hash_size});
}

static void keyed_hash(cramer_shoup *self, BIGNUM *number, const uint8_t *key, bytes message) {
    uint8_t digest[EVP_MAX_MD_SIZE];
    if (self->variant == UOWHF) {
        uowhf(digest, self->hash_size, key, message);
        number_read(number, (bytes){digest, self->hash_size});
    } else {
        hash_to_number(self, number, message);
    }
}

static size_t hash_key_size(const cramer_shoup *self, bytes message) {
    return self->variant == UOWHF ? uowhf_key_size(self->hash_size, message.size) : 0;
}

/* u = H(k, x'), with x' = y'^e' h^-H(m). Without hash keys, k is empty. */
static void hash_x_prime(cramer_shoup *self, cs_key *key, bytes message, const BIGNUM *y_prime,
                         bytes k, BIGNUM *u, bool signs) {
    uint8_t committed[MOST_COMMITTED_SIZE];
    BIGNUM *x_prime = number_temporary(&self->numbers);
    keyed_hash(self, u, k.data, message);
    (signs ? signer_product : public_product)(self, key, x_prime, y_prime, key->e_prime, u);
    memcpy(committed, k.data, k.size);
    number_write(x_prime, committed + k.size, self->size);
    keyed_hash(self, u, key->extra, (bytes){committed, k.size + self->size});
}

/* u = H(g1^t g2^m). */
static void hash_point(cramer_shoup *self, const BIGNUM *t, const EC_POINT *g2, const BIGNUM *m,
                       BIGNUM *u) {
    uint8_t encoded[1 + EVP_MAX_MD_SIZE];
    BN_CTX *scratch = self->numbers.scratch;
    EC_POINT *point = EC_POINT_new(self->group);
    must(point && EC_POINT_mul(self->group, point, t, g2, m, scratch));
    size_t size = EC_POINT_point2oct(self->group, point, POINT_CONVERSION_COMPRESSED, encoded,
                                     sizeof encoded, scratch);
    EC_POINT_free(point);
    must(size);
    hash_to_number(self, u, (bytes){encoded, size});
}

void commit_offline(cramer_shoup *self, BIGNUM *logarithm, BIGNUM *u) {
    random_below(&self->numbers, logarithm, EC_GROUP_get0_order(self->group));
    hash_point(self, logarithm, NULL, NULL, u);
}

/* t = logarithm - w H(m). It adds (s - w) H(m), so that no sign depends on a secret. */
void open_online(cramer_shoup *self, const cs_key *key, const BIGNUM *logarithm, bytes message,
                 buffer *opening) {
    const BIGNUM *s = EC_GROUP_get0_order(self->group);
    BN_CTX_start(self->numbers.scratch);
    BIGNUM *t = secret_temporary(&self->numbers), *minus_w = secret_temporary(&self->numbers);
    hash_to_number(self, t, message);
    must(BN_usub(minus_w, s, key->w) && BN_mul(t, t, minus_w, self->numbers.scratch) &&
         BN_add(t, t, logarithm) && BN_mod(t, t, s, self->numbers.scratch));
    put_bignum(opening, t, (size_t)BN_num_bytes(s));
    BN_CTX_end(self->numbers.scratch);
}

void commit(cramer_shoup *self, cs_key *key, bytes message, BIGNUM *u, buffer *opening) {
    arithmetic *numbers = &self->numbers;
    BN_CTX_start(numbers->scratch);
    BIGNUM *drawn = secret_temporary(numbers);
    if (self->variant == TRAPDOOR) {
        commit_offline(self, drawn, u);
        open_online(self, key, drawn, message, opening);
    } else {
        random_below(numbers, drawn, key->n->n);
        must(BN_mod_sqr(drawn, drawn, key->n->n, numbers->scratch));
        put_bignum(opening, drawn, self->size);
        size_t start = opening->size, size = hash_key_size(self, message);
        uint8_t *k = buffer_resize(opening, start + size) + start;
        pooled_bytes(numbers, k, size);
        hash_x_prime(self, key, message, drawn, (bytes){k, size}, u, true);
    }
    BN_clear(drawn);
    BN_CTX_end(numbers->scratch);
}

bool open_commitment(cramer_shoup *self, cs_key *key, bytes message, reader *opening, BIGNUM *u) {
    BN_CTX_start(self->numbers.scratch);
    BIGNUM *value = number_temporary(&self->numbers);
    const BIGNUM *limit = self->variant == TRAPDOOR ? EC_GROUP_get0_order(self->group) : key->n->n;
    bool whole = take_bignum(opening, value, (size_t)BN_num_bytes(limit), limit) &&
                 opening->rest.size == hash_key_size(self, message);
    if (whole && self->variant == TRAPDOOR) {
        hash_to_number(self, u, message);
        hash_point(self, value, key->g2, u, u);
    } else if (whole) {
        hash_x_prime(self, key, message, value, opening->rest, u, false);
    }
    BN_CTX_end(self->numbers.scratch);
    return whole;
}
