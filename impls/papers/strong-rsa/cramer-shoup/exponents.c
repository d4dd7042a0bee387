#include "exponents.h"

#include <string.h>

/* After the round with base 2, as in the paper. */
#define FURTHER_ROUNDS 20
#define CIPHER_KEY_SIZE 32
#define IV_SIZE 32
#define MOST_OUTPUT_SIZE 32
#define MOST_SEED_SIZE (3 * MOST_OUTPUT_SIZE)
#define MOST_WORDS 5

void exponents_open(exponent_source *self, arithmetic *owner, exponent_form form, int l) {
    *self = l == 160 ? (exponent_source){.links = 2, .bits = {53, 161}, .output_size = 16}
                     : (exponent_source){.links = 3, .bits = {29, 86, 257}, .output_size = 32};
    self->owner = owner;
    self->form = form;
    size_t output = self->output_size;
    self->seed_size = form == E_BY_CIPHER ? CIPHER_KEY_SIZE
                      : form == E_BY_HASH ? 3 * output
                                          : output;
    self->key_size = form == E_BY_CIPHER ? output : form == E_BY_HASH ? 8 * output + IV_SIZE : 0;
    for (size_t link = 0; link < self->links; link++) {
        size_t bits = self->bits[link];
        /* Beyond about this, a division costs more than the tests that it saves. */
        divisors_open(&self->divisors[link], (bits + 63) / 64, (uint32_t)(bits * bits / 24));
    }
    mpz_inits(self->chain[0], self->chain[1], self->chain[2], self->lowest, self->width, self->r,
              self->t, self->u, self->v, NULL);
    for (size_t lane = 0; lane < LANES; lane++) {
        mpz_init(self->batch[lane]);
    }
    must((self->cipher = EVP_CIPHER_CTX_new()) && (self->hashing = EVP_MD_CTX_new()) &&
         EVP_EncryptInit_ex2(self->cipher, EVP_aes_256_ecb(), NULL, NULL, NULL) &&
         EVP_DigestInit_ex2(self->hashing, EVP_sha256(), NULL));
}

void exponents_close(exponent_source *self) {
    for (size_t link = 0; link < self->links; link++) {
        divisors_close(&self->divisors[link]);
    }
    mpz_clears(self->chain[0], self->chain[1], self->chain[2], self->lowest, self->width, self->r,
               self->t, self->u, self->v, NULL);
    for (size_t lane = 0; lane < LANES; lane++) {
        mpz_clear(self->batch[lane]);
    }
    EVP_CIPHER_CTX_free(self->cipher);
    EVP_MD_CTX_free(self->hashing);
}

/* Method 2. The top of a v + b, modulo a power of two, is a pairwise independent hash of v. */
static void by_hash(exponent_source *self, const uint8_t *key, const uint8_t *seed, mpz_t out) {
    size_t size = self->output_size;
    uint8_t digest[EVP_MAX_MD_SIZE];
    integer_read(self->t, (bytes){key, 4 * size});
    integer_read(out, (bytes){key + 4 * size, 4 * size});
    integer_read(self->u, (bytes){seed, 3 * size});
    mpz_addmul(out, self->t, self->u);
    mpz_tdiv_r_2exp(out, out, 32 * size);
    mpz_tdiv_q_2exp(out, out, 24 * size);
    must(EVP_DigestInit_ex2(self->hashing, NULL, NULL) &&
         EVP_DigestUpdate(self->hashing, key + 8 * size, IV_SIZE) &&
         EVP_DigestUpdate(self->hashing, seed, 3 * size) &&
         EVP_DigestFinal_ex(self->hashing, digest, NULL));
    integer_read(self->t, (bytes){digest, size});
    mpz_xor(out, out, self->t);
}

static void output_of(exponent_source *self, const uint8_t *key, const uint8_t *seed, mpz_t out) {
    uint8_t blocks[MOST_OUTPUT_SIZE];
    int size = (int)self->output_size;
    if (self->form == E_BY_HASH) {
        by_hash(self, key, seed, out);
        return;
    }
    if (self->form == E_BY_CIPHER) {
        must(EVP_EncryptInit_ex2(self->cipher, NULL, seed, NULL, NULL) &&
             EVP_EncryptUpdate(self->cipher, blocks, &size, key, size));
        seed = blocks;
    }
    integer_read(out, (bytes){seed, self->output_size});
}

/* The values of R for which 2PR + 1 has the link's length. Before the first link, P is 1. */
static void find_range(exponent_source *self, size_t link) {
    mpz_set_ui(self->t, 1);
    mpz_mul_2exp(self->u, link ? self->chain[link - 1] : self->t, 1);
    mpz_ui_pow_ui(self->t, 2, self->bits[link] - 1);
    mpz_cdiv_q(self->lowest, self->t, self->u);
    mpz_mul_2exp(self->t, self->t, 1);
    mpz_cdiv_q(self->width, self->t, self->u);
    mpz_sub(self->width, self->width, self->lowest);
}

static void make_candidate(exponent_source *self, const uint8_t *keys, size_t link,
                           const uint8_t *seed) {
    mpz_ptr candidate = self->chain[link];
    output_of(self, keys + link * self->key_size, seed, candidate);
    mpz_tdiv_r(candidate, candidate, self->width);
    mpz_add(candidate, candidate, self->lowest);
    if (link) {
        mpz_mul(candidate, candidate, self->chain[link - 1]);
    }
    mpz_mul_2exp(candidate, candidate, 1);
    mpz_setbit(candidate, 0);
}

/* The witness is always 2. The one prime in P that it leaves open is simply not used. */
static bool is_proven(exponent_source *self, size_t link) {
    if (link == 0) {
        return is_short_prime(self, self->chain[0]);
    }
    mpz_set_ui(self->v, 2);
    return lemma2_failure(self, self->chain[link], self->chain[link - 1], self->v) == 0;
}

static bool survives_division(const exponent_source *self, size_t link) {
    _Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t), "limbs are words");
    return !has_small_factor(&self->divisors[link], mpz_limbs_read(self->chain[link]), false);
}

static size_t size_of(const exponent_source *self, size_t link) {
    return bytes_for((int)self->bits[link]);
}

static void put_link(const exponent_source *self, size_t link, buffer *out) {
    size_t start = out->size;
    mpz_export(buffer_resize(out, start + size_of(self, link)) + start, NULL, 1, 1, 0, 0,
               self->chain[link]);
}

static void give_last(const exponent_source *self, BIGNUM *e) {
    uint8_t encoded[8 * MOST_WORDS];
    size_t size;
    mpz_export(encoded, &size, 1, 1, 0, 0, self->chain[self->links - 1]);
    number_read(e, (bytes){encoded, size});
}

/* Leaves the link's prime in the chain, and returns its seed. With vectors, candidates for e go
 * eight at a time through the first half of condition (i). */
static const uint8_t *search(exponent_source *self, const uint8_t *keys, size_t link,
                             uint8_t seeds[LANES][MOST_SEED_SIZE]) {
    size_t count = self->owner->vectors && link + 1 == self->links ? LANES : 1;
    find_range(self, link);
    for (;;) {
        for (size_t i = 0; i < count; i++) {
            do {
                pooled_bytes(self->owner, seeds[i], self->seed_size);
                make_candidate(self, keys, link, seeds[i]);
            } while (!survives_division(self, link));
            mpz_swap(self->batch[i], self->chain[link]);
        }
        unsigned passing = count == LANES ? fermat_lanes(self->batch, self->t) : 1;
        count_events("tests of eight candidates", count == LANES);
        for (size_t i = 0; i < count; i++) {
            mpz_swap(self->batch[i], self->chain[link]);
            if (passing >> i & 1 && is_proven(self, link)) {
                return seeds[i];
            }
        }
    }
}

void exponent_draw(exponent_source *self, const uint8_t *keys, BIGNUM *e, buffer *out) {
    uint8_t seeds[LANES][MOST_SEED_SIZE];
    for (size_t link = 0; link < self->links; link++) {
        const uint8_t *seed = search(self, keys, link, seeds);
        if (self->key_size) {
            put_bytes(out, (bytes){seed, self->seed_size});
        } else if (self->form == E_CERTIFIED || link + 1 == self->links) {
            put_link(self, link, out);
        }
    }
    give_last(self, e);
}

static bool passes_further_rounds(exponent_source *self, const mpz_t n) {
    uint8_t drawn[8 * MOST_WORDS + 8];
    bool passes = true;
    for (int round = 0; passes && round < FURTHER_ROUNDS; round++) {
        pooled_bytes(self->owner, drawn, sizeof drawn);
        integer_read(self->v, (bytes){drawn, sizeof drawn});
        mpz_sub_ui(self->t, n, 3);
        mpz_tdiv_r(self->v, self->v, self->t);
        mpz_add_ui(self->v, self->v, 2);
        passes = is_strong_probable_prime(self, n, self->v);
    }
    return passes;
}

void exponent_draw_uniform(exponent_source *self, BIGNUM *e) {
    size_t last = self->links - 1, l = self->bits[last] - 1;
    mpz_ptr candidate = self->chain[last];
    uint8_t drawn[8 * MOST_WORDS];
    do {
        pooled_bytes(self->owner, drawn, l / 8);
        integer_read(candidate, (bytes){drawn, l / 8});
        mpz_setbit(candidate, l);
        mpz_setbit(candidate, 0);
        mpz_set_ui(self->v, 2);
    } while (!survives_division(self, last) ||
             !is_strong_probable_prime(self, candidate, self->v) ||
             !passes_further_rounds(self, candidate));
    give_last(self, e);
}

static bool read_link(exponent_source *self, const uint8_t *keys, size_t link, reader *in) {
    bytes taken = take_bytes(in, self->key_size ? self->seed_size : size_of(self, link));
    if (in->broken) {
        return false;
    }
    if (self->key_size) {
        find_range(self, link);
        make_candidate(self, keys, link, taken.data);
    } else {
        integer_read(self->chain[link], taken);
    }
    return mpz_odd_p(self->chain[link]) && mpz_sizeinbase(self->chain[link], 2) == self->bits[link];
}

bool exponent_read(exponent_source *self, const uint8_t *keys, reader *in, BIGNUM *e) {
    bool bare = self->form == E_BARE, valid = true;
    for (size_t link = bare ? self->links - 1 : 0; valid && link < self->links; link++) {
        valid = read_link(self, keys, link, in);
        if (valid && !bare && link) {
            mpz_sub_ui(self->t, self->chain[link], 1);
            valid = mpz_divisible_p(self->t, self->chain[link - 1]);
        }
        valid = valid && (bare || is_proven(self, link));
    }
    if (valid) {
        give_last(self, e);
    }
    return valid;
}
