/* ECDSA on P-256 whose nonce is a sum of k of n stored pairs. Verifying is OpenSSL's. */
#include <openssl/ec.h>
#include <stdlib.h>
#include <string.h>

#include "evp_common.h"
#include "numbers.h"
#include "p256.h"

#define KEY_FORMAT 1
#define MOST_PAIRS 3000
#define MOST_SIGNATURE_SIZE 72

typedef struct {
    arithmetic numbers;
    scheme *ecdsa;
    size_t n, k;
} bpv;

typedef struct {
    residue scalar, x, y;
} pair;

typedef struct {
    /* A new key has both halves. */
    void *public;
    buffer encoded;
    residue d;
    pair pairs[];
} bpv_key;

static scheme *open_scheme(const json_t *parameters) {
    int64_t n = parameter_integer(parameters, "n"), k = parameter_integer(parameters, "k");
    if (k < 2 || k >= n || n > MOST_PAIRS) {
        fail("k must be from 2 to below n, and n at most %d", MOST_PAIRS);
        return NULL;
    }
    bpv *self = allocate(1, sizeof *self);
    *self = (bpv){
        .numbers.base.signature_capacity = MOST_SIGNATURE_SIZE, .n = (size_t)n, .k = (size_t)k};
    arithmetic_open(&self->numbers, parameters);
    json_t *plain = json_pack("{ssss}", "curve", "p256", "hash", "sha256");
    must((self->ecdsa = evp_ecdsa.open(plain)));
    json_decref(plain);
    return &self->numbers.base;
}

static void close_scheme(scheme *base) {
    evp_close(((bpv *)base)->ecdsa);
    arithmetic_close((arithmetic *)base);
    free(base);
}

static bool seed(scheme *base, const uint8_t given[SEED_SIZE]) {
    uint8_t derived[SEED_SIZE];
    bool done = arithmetic_seed(base, given);
    random_bytes((arithmetic *)base, derived, sizeof derived);
    return done && evp_seed(((bpv *)base)->ecdsa, derived);
}

static void free_key(scheme *base, void *opaque) {
    bpv_key *key = opaque;
    if (key->public) {
        evp_free_key(((bpv *)base)->ecdsa, key->public);
    }
    size_t pairs = key->encoded.size ? ((bpv *)base)->n : 0;
    buffer_free(&key->encoded);
    explicit_bzero(key, sizeof *key + pairs * sizeof(pair));
    free(key);
}

/* A format byte, d, and then each pair's scalar, x and y. */
static void *load_secret(scheme *base, bytes encoded) {
    bpv *self = (bpv *)base;
    bpv_key *key = allocate(1, sizeof *key + self->n * sizeof(pair));
    bool whole = encoded.size == 1 + P256_SIZE * (1 + 3 * self->n) &&
                 encoded.data[0] == KEY_FORMAT &&
                 residue_read(&p256_scalars, &key->d, encoded.data + 1);
    buffer_set(&key->encoded, encoded);
    for (size_t i = 0; whole && i < self->n; i++) {
        const uint8_t *at = encoded.data + 1 + P256_SIZE * (1 + 3 * i);
        whole = residue_read(&p256_scalars, &key->pairs[i].scalar, at) &&
                residue_read(&p256_coordinates, &key->pairs[i].x, at + P256_SIZE) &&
                residue_read(&p256_coordinates, &key->pairs[i].y, at + 2 * P256_SIZE);
    }
    if (!whole) {
        fail("not a BPV-ECDSA private key for this case, or a damaged one");
        free_key(base, key);
    }
    return whole ? key : NULL;
}

static void put_pairs(bpv *self, buffer *encoded) {
    BN_CTX *scratch = self->numbers.scratch;
    EC_GROUP *group = EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1);
    EC_POINT *point = group ? EC_POINT_new(group) : NULL;
    BN_CTX_start(scratch);
    BIGNUM *numbers[] = {secret_temporary(&self->numbers), number_temporary(&self->numbers),
                         number_temporary(&self->numbers)};
    must(point);
    for (size_t i = 0; i < self->n; i++) {
        random_below(&self->numbers, numbers[0], EC_GROUP_get0_order(group));
        must(EC_POINT_mul(group, point, numbers[0], NULL, NULL, scratch) &&
             EC_POINT_get_affine_coordinates(group, point, numbers[1], numbers[2], scratch));
        for (size_t part = 0; part < 3; part++) {
            put_bignum(encoded, numbers[part], P256_SIZE);
        }
    }
    BN_CTX_end(scratch);
    EC_POINT_clear_free(point);
    EC_GROUP_free(group);
}

static void *keygen(scheme *base, const void *sibling) {
    (void)sibling;
    bpv *self = (bpv *)base;
    evp_key *public = evp_keygen(self->ecdsa, NULL);
    BIGNUM *d = NULL;
    buffer encoded = {0};
    must(public && EVP_PKEY_get_bn_param(public->pkey, OSSL_PKEY_PARAM_PRIV_KEY, &d));
    buffer_resize(&encoded, 1 + P256_SIZE * (1 + 3 * self->n));
    *buffer_resize(&encoded, 1) = KEY_FORMAT;
    put_bignum(&encoded, d, P256_SIZE);
    put_pairs(self, &encoded);
    bpv_key *key = load_secret(base, buffer_bytes(&encoded));
    key->public = public;
    BN_clear_free(d);
    buffer_free(&encoded);
    return key;
}

static void *load_public(scheme *base, bytes encoded) {
    void *public = evp_load_public(((bpv *)base)->ecdsa, encoded);
    return public
               ? memcpy(allocate(1, sizeof(bpv_key)), &(bpv_key){.public = public}, sizeof(bpv_key))
               : NULL;
}

static bool save_secret(scheme *base, const void *key, buffer *encoded) {
    (void)base;
    buffer_set(encoded, buffer_bytes(&((const bpv_key *)key)->encoded));
    return true;
}

static bool save_public(scheme *base, const void *key, buffer *encoded) {
    return evp_save_public(((bpv *)base)->ecdsa, ((const bpv_key *)key)->public, encoded);
}

static size_t bare_public_size(scheme *base, const void *key) {
    return evp_bare_public_size(((bpv *)base)->ecdsa, ((const bpv_key *)key)->public);
}

static residue random_residue(bpv *self, const prime_field *field) {
    uint8_t drawn[P256_SIZE];
    residue value;
    pooled_bytes(&self->numbers, drawn, sizeof drawn);
    residue_read(field, &value, drawn);
    return value;
}

/* Returns the nonce, and writes its point's x. */
static residue draw_nonce(bpv *self, const bpv_key *key, uint8_t x[P256_SIZE]) {
    bool taken[MOST_PAIRS] = {0};
    residue nonce = {0};
    p256_point sum;
    for (size_t count = 0; count < self->k;) {
        uint64_t drawn;
        pooled_bytes(&self->numbers, &drawn, sizeof drawn);
        size_t index = (size_t)((unsigned __int128)drawn * self->n >> 64);
        if (!taken[index]) {
            const pair *one = &key->pairs[index];
            taken[index] = true;
            nonce = residue_add(&p256_scalars, nonce, one->scalar);
            count++ ? p256_add(&sum, one->x, one->y) : (void)(sum = p256_lift(one->x, one->y));
        }
    }
    count_events("point additions", (int64_t)self->k - 1);
    const prime_field *field = &p256_coordinates;
    residue inverse = residue_invert(field, sum.z, random_residue(self, field));
    residue_write(field, x,
                  residue_multiply(field, sum.x, residue_multiply(field, inverse, inverse)));
    explicit_bzero(taken, self->n);
    return nonce;
}

static BIGNUM *as_bignum(residue scalar) {
    uint8_t encoded[P256_SIZE];
    residue_write(&p256_scalars, encoded, scalar);
    return BN_bin2bn(encoded, P256_SIZE, NULL);
}

static bool sign(scheme *base, void *opaque, bytes message, buffer *signature,
                 signature_details *unused) {
    (void)unused;
    bpv *self = (bpv *)base;
    bpv_key *key = opaque;
    evp_scheme *ecdsa = (evp_scheme *)self->ecdsa;
    const prime_field *field = &p256_scalars;
    uint8_t digest[EVP_MAX_MD_SIZE], x[P256_SIZE];
    count_events("hashes", 1);
    must(EVP_DigestInit_ex2(ecdsa->hashing, ecdsa->digest, NULL) &&
         EVP_DigestUpdate(ecdsa->hashing, message.data, message.size) &&
         EVP_DigestFinal_ex(ecdsa->hashing, digest, NULL));
    residue e, r, nonce = draw_nonce(self, key, x);
    residue_read(field, &e, digest);
    residue_read(field, &r, x);
    residue s = residue_multiply(field, residue_invert(field, nonce, random_residue(self, field)),
                                 residue_add(field, e, residue_multiply(field, r, key->d)));
    explicit_bzero(&nonce, sizeof nonce);
    ECDSA_SIG *both = ECDSA_SIG_new();
    must(both && ECDSA_SIG_set0(both, as_bignum(r), as_bignum(s)));
    bool usable = !BN_is_zero(ECDSA_SIG_get0_r(both)) && !BN_is_zero(ECDSA_SIG_get0_s(both));
    uint8_t *out = buffer_resize(signature, MOST_SIGNATURE_SIZE);
    signature->size = usable ? (size_t)i2d_ECDSA_SIG(both, &out) : 0;
    ECDSA_SIG_free(both);
    return usable || fail("the key is damaged: its table repeats a point");
}

static bool verify(scheme *base, void *key, bytes message, bytes signature,
                   signature_details *details) {
    return evp_verify(((bpv *)base)->ecdsa, ((bpv_key *)key)->public, message, signature, details);
}

const scheme_class bpv_ecdsa = {.name = "bpv-ecdsa",
                                .open = open_scheme,
                                .close = close_scheme,
                                .seed = seed,
                                .keygen = keygen,
                                .load_secret = load_secret,
                                .load_public = load_public,
                                .save_secret = save_secret,
                                .save_public = save_public,
                                .bare_public_size = bare_public_size,
                                .free_key = free_key,
                                .sign = sign,
                                .verify = verify};
