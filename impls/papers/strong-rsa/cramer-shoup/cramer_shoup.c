#include "cramer_shoup.h"

#include <stdlib.h>

#define ROOM_BESIDE_TWO_NUMBERS 1024

#define CHOICE(name, ...)                                                                          \
    parameter_choice(parameters, name, (const char *const[]){__VA_ARGS__, NULL})

static scheme *open_scheme(const json_t *parameters) {
    int64_t bits = parameter_integer(parameters, "bits");
    if (bits != 1024 && bits != 2048 && bits != 3072) {
        fail("bits must be 1024, 2048 or 3072");
        return NULL;
    }
    cramer_shoup *self = allocate(1, sizeof *self);
    arithmetic_open(&self->numbers, parameters);
    self->variant =
        (variant)CHOICE("variant", "basic", "uowhf", "trapdoor", "certified", "method1", "method2");
    self->tuning = (tuning)CHOICE("tuning", "tables", "exponent", "crt", "inverse", "none");
    self->sieve = (sieve_kind)CHOICE("sieve", "parallel", "naive", "openssl");
    self->checks = !CHOICE("mode", "hardened", "plain");
    self->uniform_primes = CHOICE("generator", "fast", "miller-rabin") && self->variant < CERTIFIED;
    self->bits = (int)bits;
    self->l = bits == 1024 ? 160 : 256;
    self->size = bytes_for(self->bits);
    self->hash_size = bytes_for(self->l);
    self->numbers.base.signature_capacity = 2 * self->size + ROOM_BESIDE_TWO_NUMBERS;
    static const exponent_form forms[] = {
        [CERTIFIED] = E_CERTIFIED, [METHOD1] = E_BY_CIPHER, [METHOD2] = E_BY_HASH};
    exponents_open(&self->exponents, &self->numbers, forms[self->variant], self->l);
    must((self->hashing = EVP_MD_CTX_new()) &&
         EVP_DigestInit_ex2(self->hashing, self->l == 160 ? EVP_sha1() : EVP_sha256(), NULL) &&
         (self->group = EC_GROUP_new_by_curve_name_ex(
              self->numbers.library, NULL, self->l == 160 ? NID_secp160r1 : NID_X9_62_prime256v1)));
    return &self->numbers.base;
}

static void close_scheme(scheme *base) {
    cramer_shoup *self = (cramer_shoup *)base;
    EC_GROUP_free(self->group);
    EVP_MD_CTX_free(self->hashing);
    exponents_close(&self->exponents);
    arithmetic_close(&self->numbers);
    free(self);
}

static bool is_e_prime(const cs_key *key, const BIGNUM *e) {
    return key->e_prime && BN_cmp(e, key->e_prime) == 0;
}

void draw_prime(cramer_shoup *self, const cs_key *key, BIGNUM *e, buffer *out) {
    size_t start = out->size;
    do {
        buffer_resize(out, start);
        if (self->uniform_primes) {
            exponent_draw_uniform(&self->exponents, e);
            put_bignum(out, e, self->hash_size + 1);
        } else {
            exponent_draw(&self->exponents, key->extra, e, out);
        }
    } while (is_e_prime(key, e));
}

/* Sets `out` to e and y. A y that is wrong modulo one prime would give that prime away. */
static bool sign_commitment(cramer_shoup *self, cs_key *key, const BIGNUM *u, buffer *out) {
    BN_CTX_start(self->numbers.scratch);
    BIGNUM *e = number_temporary(&self->numbers), *y = number_temporary(&self->numbers);
    buffer_resize(out, 0);
    draw_prime(self, key, e, out);
    solve(self, key, y, e, u);
    bool right = !self->checks || is_solution(self, key, y, e, u);
    right ? put_bignum(out, y, self->size) : (void)buffer_resize(out, 0);
    BN_clear(y);
    BN_CTX_end(self->numbers.scratch);
    return right || fail("the key is damaged: its signature does not verify, and is withheld");
}

static bool sign(scheme *base, void *key, bytes message, buffer *signature,
                 signature_details *unused) {
    (void)unused;
    cramer_shoup *self = (cramer_shoup *)base;
    BN_CTX_start(self->numbers.scratch);
    BIGNUM *u = number_temporary(&self->numbers);
    buffer opening = {0};
    commit(self, key, message, u, &opening);
    bool done = sign_commitment(self, key, u, signature);
    put_bytes(signature, buffer_bytes(&opening));
    buffer_free(&opening);
    BN_CTX_end(self->numbers.scratch);
    return done;
}

static bool verify(scheme *base, void *opaque, bytes message, bytes signature,
                   signature_details *unused) {
    (void)unused;
    cramer_shoup *self = (cramer_shoup *)base;
    cs_key *key = opaque;
    reader in = {signature, false};
    BN_CTX_start(self->numbers.scratch);
    BIGNUM *e = number_temporary(&self->numbers), *y = number_temporary(&self->numbers);
    BIGNUM *u = number_temporary(&self->numbers);
    bool valid = exponent_read(&self->exponents, key->extra, &in, e) && !is_e_prime(key, e) &&
                 take_bignum(&in, y, self->size, key->n->n) &&
                 open_commitment(self, key, message, &in, u) && is_solution(self, key, y, e, u);
    BN_CTX_end(self->numbers.scratch);
    return valid;
}

static scheme *open_online_scheme(const json_t *parameters) {
    bool trapdoor =
        CHOICE("variant", "", "trapdoor") || fail("only the variant trapdoor has an on-line part");
    return trapdoor ? open_scheme(parameters) : NULL;
}

static bool sign_offline(scheme *base, void *opaque) {
    cramer_shoup *self = (cramer_shoup *)base;
    cs_key *key = opaque;
    BN_CTX_start(self->numbers.scratch);
    BIGNUM *u = number_temporary(&self->numbers);
    commit_offline(self, key->token_logarithm, u);
    bool done = sign_commitment(self, key, u, &key->token);
    BN_CTX_end(self->numbers.scratch);
    return done;
}

/* Two messages under one token would give the trapdoor away. */
static bool sign_online(scheme *base, void *opaque, bytes message, buffer *signature,
                        signature_details *unused) {
    (void)unused;
    cs_key *key = opaque;
    if (!key->token.size && !sign_offline(base, key)) {
        return false;
    }
    buffer_set(signature, buffer_bytes(&key->token));
    open_online((cramer_shoup *)base, key, key->token_logarithm, message, signature);
    buffer_resize(&key->token, 0);
    BN_clear(key->token_logarithm);
    return true;
}

#define METHODS                                                                                    \
    .close = close_scheme, .seed = arithmetic_seed, .keygen = cs_keygen,                           \
    .load_secret = cs_load_secret, .load_public = cs_load_public, .save_secret = cs_save_secret,   \
    .save_public = cs_save_public, .free_key = cs_free_key, .verify = verify

static const scheme_class whole = {.name = "cramer-shoup",
                                   .open = open_scheme,
                                   .sign = sign,
                                   .extra_operations = cs_steps,
                                   METHODS};
static const scheme_class online = {.name = "cramer-shoup-online",
                                    .open = open_online_scheme,
                                    .prepare_sign = sign_offline,
                                    .sign = sign_online,
                                    METHODS};

const scheme_class *const offered_schemes[] = {&whole, &online, NULL};

const char *library_version(void) {
    static char version[192];
    snprintf(version, sizeof version, "%s; GMP %s", arithmetic_version(), gmp_version);
    return version;
}
