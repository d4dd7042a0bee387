/* One interface to a construction's parts, whether they are base schemes or constructions. */
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#include "construction.h"

void tagged_hash(uint8_t out[DIGEST_SIZE], uint8_t tag, bytes first, bytes second) {
    static EVP_MD_CTX *hashing;
    /* Without a digest, a context starts again with the one that it has. */
    const EVP_MD *digest = hashing ? NULL : EVP_sha256();
    if (!((hashing || (hashing = EVP_MD_CTX_new())) && EVP_DigestInit_ex2(hashing, digest, NULL) &&
          EVP_DigestUpdate(hashing, &tag, 1) && EVP_DigestUpdate(hashing, first.data, first.size) &&
          EVP_DigestUpdate(hashing, second.data, second.size) &&
          EVP_DigestFinal_ex(hashing, out, NULL))) {
        fputs("SHA-256 failed\n", stderr);
        exit(3);
    }
    count_events("hashes", 1);
}

void child_seed(uint8_t out[SEED_SIZE], uint8_t tag, const uint8_t seed[SEED_SIZE]) {
    tagged_hash(out, tag, (bytes){seed, SEED_SIZE}, (bytes){0});
}

size_t path_to(uint64_t leaf, uint64_t leaves, bool turns[MOST_LEVELS]) {
    size_t depth = 0;
    for (; leaves > 1; depth++) {
        uint64_t left = (leaves + 1) / 2;
        turns[depth] = leaf >= left;
        leaf -= turns[depth] ? left : 0;
        leaves = turns[depth] ? leaves - left : left;
    }
    return depth;
}

static bool is_base(const scheme *part) {
    return part->class->keygen != construction_keygen;
}

uint64_t periods_of(const scheme *part) {
    return part->periods ? part->periods : 1;
}

void *derive_part(scheme *part, const uint8_t seed[SEED_SIZE], const void *lender, buffer *public) {
    count_events("base keygen", is_base(part));
    void *key = !is_base(part)                  ? construction_derive(part, seed)
                : part->class->seed(part, seed) ? part->class->keygen(part, lender)
                                                : NULL;
    if (key && !part->class->save_public(part, key, public)) {
        free_part(part, key);
        return NULL;
    }
    return key;
}

void free_part(scheme *part, void *key) {
    if (key) {
        part->class->free_key(part, key);
    }
}

void *load_part(scheme *part, bytes public) {
    count_events("base load_public", is_base(part));
    return public.size ? part->class->load_public(part, public) : NULL;
}

static buffer tagged(uint8_t tag, bytes public) {
    buffer message = {0};
    put_bytes(&message, (bytes){&tag, 1});
    put_bytes(&message, public);
    return message;
}

bool certify(scheme *part, void *key, const uint8_t seed[SEED_SIZE], uint8_t tag, bytes public,
             buffer *link) {
    buffer message = tagged(tag, public), certificate = {0};
    signature_details details = {.period = NO_PERIOD};
    uint8_t nonce[SEED_SIZE];
    tagged_hash(nonce, TAG_NONCE, (bytes){seed, SEED_SIZE}, buffer_bytes(&message));
    count_events("base sign", is_base(part));
    bool done = part->class->seed(part, nonce) &&
                (!part->class->prepare_sign || part->class->prepare_sign(part, key)) &&
                part->class->sign(part, key, buffer_bytes(&message), &certificate, &details) &&
                (!details.recovers || fail("a base must not recover messages"));
    put_block(link, public);
    put_block(link, buffer_bytes(&certificate));
    explicit_bzero(nonce, sizeof nonce);
    buffer_free(&details.message);
    buffer_free(&certificate);
    buffer_free(&message);
    return done;
}

bool verify_part(scheme *part, void *key, bytes message, bytes signature, uint64_t *period) {
    signature_details details = {.period = NO_PERIOD};
    count_events("base verify", key && is_base(part));
    bool valid = key && part->class->verify(part, key, message, signature, &details);
    *period = part->periods && details.period != NO_PERIOD ? (uint64_t)details.period : 0;
    buffer_free(&details.message);
    return valid && !details.recovers;
}

bool is_certified(scheme *part, void *key, uint8_t tag, bytes public, bytes certificate,
                  uint64_t *period) {
    buffer message = tagged(tag, public);
    bool valid = verify_part(part, key, buffer_bytes(&message), certificate, period);
    buffer_free(&message);
    return valid;
}

bool construction_sign(scheme *base, void *opaque, bytes message, buffer *signature,
                       signature_details *details) {
    construction *self = (construction *)base;
    construction_key *key = opaque;
    scheme *part = self->methods->part_at(self, key->first_period);
    count_events("base sign", is_base(part));
    if (!part->class->sign(part, key->active, message, signature, details)) {
        return false;
    }
    size_t size = signature->size;
    uint8_t *out = buffer_resize(signature, key->prefix.size + size);
    memmove(out + key->prefix.size, out, size);
    memcpy(out, key->prefix.data, key->prefix.size);
    details->period = (int64_t)construction_period(base, key);
    return !details->recovers || fail("a base must not recover messages");
}
