#include <stdlib.h>
#include <string.h>

#include "pqntrusign.h"

#define ONES 78
#define MINUS_ONES 77

static ntru_key *key_new(void) {
    ntru_key *key = aligned_alloc(_Alignof(ntru_key), sizeof *key);
    must(key);
    return memset(key, 0, sizeof *key);
}

void ntru_free_key(scheme *self, void *key) {
    (void)self;
    explicit_bzero(key, sizeof(ntru_key));
    free(key);
}

static void *kept_if(bool usable, ntru_key *key, const char *half) {
    if (!usable) {
        fail("not a %s key of pqNTRUsign, or a damaged one", half);
        ntru_free_key(NULL, key);
    }
    return usable ? key : NULL;
}

static bool complete_public(ntru_key *key) {
    ring_unpack(&key->h, key->public, RESIDUE_BITS, Q / 2);
    bool in_range = ring_is_within(&key->h, Q / 2);
    ring_transform(&key->h, &key->h);
    blake2(key->digest, sizeof key->digest, HASH_KEY, (bytes){key->public, sizeof key->public},
           (bytes){0});
    return in_range && ring_invert(&key->h_inverse, &key->h);
}

static void keep_parity(polynomial *self) {
    for (size_t i = 0; i < N; i++) {
        self->at[i] &= 1;
    }
}

/* Modulo 2, g^512 is g(1), which is odd. So the inverse is g^511, the product of nine squares. */
static void invert_mod_2(polynomial *inverse, const polynomial *g) {
    polynomial square, next;
    *inverse = square = *g;
    for (int step = 1; step < 9; step++) {
        ring_product(&square, &square, &square);
        keep_parity(&square);
        ring_transform(&square, &square);
        ring_product(&next, inverse, &square);
        keep_parity(&next);
        ring_transform(inverse, &next);
    }
    explicit_bzero(&square, sizeof square);
    explicit_bzero(&next, sizeof next);
}

static bool read_ternary(polynomial *self, const uint8_t *encoded) {
    int counts[4] = {0};
    ring_unpack(self, encoded, 2, 1);
    for (size_t i = 0; i < N; i++) {
        counts[self->at[i] + 1]++;
    }
    ring_transform(self, self);
    return counts[0] == MINUS_ONES && counts[2] == ONES && counts[3] == 0;
}

/* h = g / 2f. */
static bool complete_secret(ntru_key *key) {
    if (!read_ternary(&key->f, key->secret) ||
        !read_ternary(&key->g, key->secret + sizeof key->secret / 2)) {
        return false;
    }
    for (size_t i = 0; i < N; i++) {
        key->h.at[i] = 2 * key->f.at[i];
    }
    if (!ring_invert(&key->h, &key->h)) {
        return false;
    }
    ring_product(&key->h, &key->h, &key->g);
    ring_pack(key->public, &key->h, RESIDUE_BITS, Q / 2);
    invert_mod_2(&key->g_inverse_mod_2, &key->g);
    return complete_public(key);
}

static void draw_ternary(arithmetic *source, uint8_t *encoded) {
    polynomial drawn = {0};
    for (int placed = 0; placed < ONES + MINUS_ONES;) {
        uint16_t place;
        pooled_bytes(source, &place, sizeof place);
        if (!drawn.at[place % N]) {
            drawn.at[place % N] = placed++ < ONES ? 1 : -1;
        }
    }
    ring_pack(encoded, &drawn, 2, 1);
    explicit_bzero(&drawn, sizeof drawn);
}

void *ntru_keygen(scheme *self, const void *sibling) {
    (void)sibling;
    ntru_key *key = key_new();
    do {
        draw_ternary((arithmetic *)self, key->secret);
        draw_ternary((arithmetic *)self, key->secret + sizeof key->secret / 2);
    } while (!complete_secret(key));
    return key;
}

void *ntru_load_secret(scheme *self, bytes encoded) {
    (void)self;
    ntru_key *key = key_new();
    return kept_if(encoded.size == sizeof key->secret &&
                       memcpy(key->secret, encoded.data, encoded.size) && complete_secret(key),
                   key, "private");
}

void *ntru_load_public(scheme *self, bytes encoded) {
    (void)self;
    ntru_key *key = key_new();
    return kept_if(encoded.size == sizeof key->public &&
                       memcpy(key->public, encoded.data, encoded.size) && complete_public(key),
                   key, "public");
}

bool ntru_save_secret(scheme *self, const void *opaque, buffer *encoded) {
    (void)self;
    const ntru_key *key = opaque;
    buffer_set(encoded, (bytes){key->secret, sizeof key->secret});
    return true;
}

bool ntru_save_public(scheme *self, const void *opaque, buffer *encoded) {
    (void)self;
    const ntru_key *key = opaque;
    buffer_set(encoded, (bytes){key->public, sizeof key->public});
    return true;
}
