/*
 * What the constructions share. Each strings together keys of other schemes, its parts, which may
 * be constructions too. One part's key is active. A signature is a prefix that vouches for that
 * key, followed by its signature. docs/forward-secure.md gives the encodings.
 */
#ifndef SIGBENCH_CONSTRUCTION_H
#define SIGBENCH_CONSTRUCTION_H

#include "forward_secure.h"
#include "records.h"

#define DIGEST_SIZE 32
#define MOST_LEVELS 48
#define MOST_PERIODS ((uint64_t)1 << 62)

/* The first byte of whatever is hashed or certified. */
enum { TAG_LEAF, TAG_NODE, TAG_LEFT, TAG_RIGHT, TAG_KEY, TAG_NONCE, TAG_BOTTOM };

/* What later periods will be made from. */
typedef struct {
    uint8_t seed[SEED_SIZE];
    /* A key of pending_part, and its piece of a prefix. Either may be absent. */
    void *key;
    buffer link;
} pending;

/* It lies in OpenSSL's secure heap, which is locked where the system allows. */
typedef struct {
    buffer public;
    /* The public key as root_part reads it, once it has been needed. */
    void *root;

    /* The rest is absent from a public key. */
    uint64_t first_period;
    void *active;
    buffer prefix;
    size_t waiting;
    pending stack[];
} construction_key;

typedef struct construction construction;

typedef struct {
    /* Makes the key of period 0. */
    bool (*start)(construction *self, construction_key *key, const uint8_t seed[SEED_SIZE]);
    /* Replaces the active key with the next. first_period is still the old key's. */
    bool (*next)(construction *self, construction_key *key);
    /* The part whose key becomes active in this period, or NULL if none does. */
    scheme *(*part_at)(const construction *self, uint64_t period);
    /* Whether a loaded key's prefix and stack have the shape of its period. */
    bool (*fits)(const construction *self, const construction_key *key);
    /* It checks every link, whichever fails. */
    bool (*verify)(construction *self, construction_key *key, bytes message, reader *signature,
                   uint64_t *period);
} construction_methods;

struct construction {
    scheme base;
    const construction_methods *methods;
    /* Those that it owns. */
    scheme *parts[MOST_LEVELS + 2];
    size_t part_count;
    /* How many of them, at the end, work on the first and have no generator of their own. */
    size_t borrowers;
    /* The schemes of the public key, NULL for a digest, and of the keys on the stack. */
    scheme *root_part, *pending_part;
    /* A tree's leaves, and the schemes of its first and its other ones. A product's epochs. */
    uint64_t count;
    scheme *first, *others;
    bool seeded;
    uint8_t generator[SEED_SIZE];
};

construction *construction_new(const construction_methods *methods);
/* Opens the scheme that a parameter names, as a part that `self` owns. */
scheme *open_part(construction *self, const json_t *parameters, const char *name);
/* Returns the scheme if it has parts and not too many periods, and closes it if not. */
scheme *construction_opened(construction *self, bool has_parts, unsigned __int128 periods);
/* The parameter `periods` of a tree, or 0 after fail(). */
uint64_t leaves_wanted(const json_t *parameters);
/* An iterated sum over a base that its caller owns. */
scheme *iterated_sum_over(scheme *base, uint64_t leaves);

/* SHA-256 of the tag and both strings. The output may be one of them. */
void tagged_hash(uint8_t out[DIGEST_SIZE], uint8_t tag, bytes first, bytes second);
void child_seed(uint8_t out[SEED_SIZE], uint8_t tag, const uint8_t seed[SEED_SIZE]);
pending *push_pending(construction_key *key);
/* Wipes the top of the stack, and frees its key if it still has one. */
void pop_pending(construction *self, construction_key *key);

/* A base scheme has one period. */
uint64_t periods_of(const scheme *part);
/* The same key for the same seed, and its public half. A lender gives its domain parameters. */
void *derive_part(scheme *part, const uint8_t seed[SEED_SIZE], const void *lender, buffer *public);
void free_part(scheme *part, void *key);
/* Appends the blocks of a public key and of its certificate, which follows from the seed. */
bool certify(scheme *part, void *key, const uint8_t seed[SEED_SIZE], uint8_t tag, bytes public,
             buffer *link);
bool is_certified(scheme *part, void *key, uint8_t tag, bytes public, bytes certificate,
                  uint64_t *period);
/* False without a key. */
bool verify_part(scheme *part, void *key, bytes message, bytes signature, uint64_t *period);
/* NULL if it is malformed. */
void *load_part(scheme *part, bytes public);

/* Whether the way to a leaf turns right, level by level. A left subtree has half, rounded up. */
size_t path_to(uint64_t leaf, uint64_t leaves, bool turns[MOST_LEVELS]);

void construction_close(scheme *self);
bool construction_seed(scheme *self, const uint8_t seed[SEED_SIZE]);
void *construction_keygen(scheme *self, const void *sibling);
void *construction_load_secret(scheme *self, bytes encoded);
void *construction_load_public(scheme *self, bytes encoded);
bool construction_save_secret(scheme *self, const void *key, buffer *encoded);
bool construction_save_public(scheme *self, const void *key, buffer *encoded);
void construction_free_key(scheme *self, void *key);
bool construction_prepare(scheme *self, void *key);
bool construction_sign(scheme *self, void *key, bytes message, buffer *, signature_details *);
bool construction_verify(scheme *self, void *key, bytes message, bytes, signature_details *);
bool construction_update(scheme *self, void *key);
uint64_t construction_updates_left(scheme *self, const void *key);
uint64_t construction_period(scheme *self, const void *key);
construction_key *construction_key_new(size_t stack_size);
void *construction_derive(scheme *self, const uint8_t seed[SEED_SIZE]);

#define CONSTRUCTION(scheme_name, opener)                                                          \
    {.name = scheme_name,                                                                          \
     .open = opener,                                                                               \
     .close = construction_close,                                                                  \
     .seed = construction_seed,                                                                    \
     .keygen = construction_keygen,                                                                \
     .load_secret = construction_load_secret,                                                      \
     .load_public = construction_load_public,                                                      \
     .save_secret = construction_save_secret,                                                      \
     .save_public = construction_save_public,                                                      \
     .free_key = construction_free_key,                                                            \
     .prepare_sign = construction_prepare,                                                         \
     .sign = construction_sign,                                                                    \
     .verify = construction_verify,                                                                \
     .update = construction_update,                                                                \
     .updates_left = construction_updates_left,                                                    \
     .period = construction_period}

#endif
