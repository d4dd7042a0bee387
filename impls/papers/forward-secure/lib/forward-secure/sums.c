/*
 * The sum and the iterated sum of Malkin, Micciancio and Miner: a hash tree over public keys.
 *
 * A seed splits in two at each node. A right subtree is made for its digest alone, and made again
 * from its seed when its time comes.
 */
#include <string.h>

#include "construction.h"

typedef uint8_t digest[DIGEST_SIZE];

/* The way down to the first leaf of a subtree. */
typedef struct {
    const void *lender;
    void *leaf;
    buffer public;
    size_t depth;
    digest siblings[MOST_LEVELS], seeds[MOST_LEVELS];
} descent;

static bytes of(const digest value) {
    return (bytes){value, DIGEST_SIZE};
}

static scheme *leaf_part(const construction *self, uint64_t leaf) {
    return leaf ? self->others : self->first;
}

static uint64_t first_period_of(const construction *self, uint64_t leaf) {
    return leaf ? periods_of(self->first) + (leaf - 1) * periods_of(self->others) : 0;
}

static uint64_t leaf_at(const construction *self, uint64_t period) {
    uint64_t first = periods_of(self->first);
    return period < first ? 0 : 1 + (period - first) / periods_of(self->others);
}

static scheme *part_at(const construction *self, uint64_t period) {
    uint64_t leaf = leaf_at(self, period);
    bool starts = period < self->base.periods && first_period_of(self, leaf) == period;
    return starts ? leaf_part(self, leaf) : NULL;
}

/* The digest of so many leaves from `leaf` on. With `keep`, it records the way to the first. */
static bool grow(construction *self, uint64_t leaf, uint64_t leaves, const uint8_t *seed,
                 descent *way, bool keep, digest out) {
    if (leaves == 1) {
        scheme *part = leaf_part(self, leaf);
        buffer public = {0};
        const void *lender = self->first != self->others ? NULL
                             : way->lender               ? way->lender
                                                         : way->leaf;
        void *key = derive_part(part, seed, lender, keep ? &way->public : &public);
        tagged_hash(out, TAG_LEAF, buffer_bytes(keep ? &way->public : &public), (bytes){0});
        keep ? (void)(way->leaf = key) : free_part(part, key);
        buffer_free(&public);
        return key != NULL;
    }
    uint64_t half = (leaves + 1) / 2;
    size_t level = keep ? way->depth++ : 0;
    digest seeds[2], right = {0};
    child_seed(seeds[0], TAG_LEFT, seed);
    child_seed(seeds[1], TAG_RIGHT, seed);
    bool done = grow(self, leaf, half, seeds[0], way, keep, out) &&
                grow(self, leaf + half, leaves - half, seeds[1], way, false, right);
    tagged_hash(out, TAG_NODE, of(out), of(right));
    if (keep) {
        memcpy(way->siblings[level], right, DIGEST_SIZE);
        memcpy(way->seeds[level], seeds[1], SEED_SIZE);
    }
    explicit_bzero(seeds, sizeof seeds);
    return done;
}

/* `above` holds the siblings from the root down to where the descent began. */
static void arrive(construction_key *key, uint64_t leaf, bytes above, descent *way) {
    buffer prefix = {0};
    put_number(&prefix, leaf);
    put_block(&prefix, buffer_bytes(&way->public));
    put_bytes(&prefix, above);
    for (size_t level = 0; level < way->depth; level++) {
        put_bytes(&prefix, of(way->siblings[level]));
        memcpy(push_pending(key)->seed, way->seeds[level], SEED_SIZE);
    }
    buffer_free(&key->prefix);
    key->prefix = prefix;
    key->active = way->leaf;
    way->leaf = NULL;
}

static bool leave(scheme *part, descent *way, bool done) {
    free_part(part, way->leaf);
    buffer_free(&way->public);
    explicit_bzero(way, sizeof *way);
    return done;
}

static bool start(construction *self, construction_key *key, const uint8_t seed[SEED_SIZE]) {
    descent way = {0};
    bool done =
        grow(self, 0, self->count, seed, &way, true, buffer_resize(&key->public, DIGEST_SIZE));
    if (done) {
        arrive(key, 0, (bytes){0}, &way);
    }
    return leave(self->first, &way, done);
}

typedef struct {
    uint64_t leaf;
    bytes public, siblings;
    size_t depth;
    bool turns[MOST_LEVELS];
} proof;

static bool take_proof(const construction *self, reader *in, proof *found) {
    found->leaf = take_number(in);
    found->public = take_block(in);
    found->depth = path_to(found->leaf, self->count, found->turns);
    found->siblings = take_bytes(in, found->depth * DIGEST_SIZE);
    return !in->broken && found->leaf < self->count;
}

/* The digest of the leaf's ancestor at this level. The root's is 0. */
static void climb(const proof *found, size_t level, digest out) {
    tagged_hash(out, TAG_LEAF, found->public, (bytes){0});
    for (size_t i = found->depth; i-- > level;) {
        bytes sibling = of(found->siblings.data + i * DIGEST_SIZE);
        tagged_hash(out, TAG_NODE, found->turns[i] ? sibling : of(out),
                    found->turns[i] ? of(out) : sibling);
    }
}

static bool next(construction *self, construction_key *key) {
    proof old;
    take_proof(self, &(reader){buffer_bytes(&key->prefix), false}, &old);
    /* The new way leaves the old at its last turn to the left. */
    size_t fork = 0;
    uint64_t leaves = self->count, beyond = 0;
    for (size_t i = 0; i < old.depth; i++) {
        fork = old.turns[i] ? fork : i;
        beyond = old.turns[i] ? beyond : leaves / 2;
        leaves = old.turns[i] ? leaves / 2 : (leaves + 1) / 2;
    }
    digest above[MOST_LEVELS], again;
    descent way = {.lender = key->active};
    memcpy(above, old.siblings.data, old.siblings.size);
    bool done =
        grow(self, old.leaf + 1, beyond, key->stack[key->waiting - 1].seed, &way, true, again) &&
        (memcmp(again, above[fork], DIGEST_SIZE) == 0 ||
         fail("its seed does not give the same keys again: the key is damaged, or another "
              "implementation of its base made it"));
    if (done) {
        climb(&old, fork + 1, above[fork]);
        pop_pending(self, key);
        free_part(leaf_part(self, old.leaf), key->active);
        arrive(key, old.leaf + 1, (bytes){above[0], (fork + 1) * DIGEST_SIZE}, &way);
    }
    return leave(self->others, &way, done);
}

static bool fits(const construction *self, const construction_key *key) {
    proof found;
    reader in = {buffer_bytes(&key->prefix), false};
    if (!take_proof(self, &in, &found) || in.rest.size || key->public.size != DIGEST_SIZE) {
        return false;
    }
    size_t left_turns = 0;
    for (size_t i = 0; i < found.depth; i++) {
        left_turns += !found.turns[i];
    }
    digest root;
    climb(&found, 0, root);
    return key->waiting == left_turns && found.leaf == leaf_at(self, key->first_period) &&
           memcmp(root, key->public.data, DIGEST_SIZE) == 0;
}

static bool verify(construction *self, construction_key *key, bytes message, reader *signature,
                   uint64_t *period) {
    proof found;
    if (!take_proof(self, signature, &found)) {
        return false;
    }
    scheme *part = leaf_part(self, found.leaf);
    void *leaf = load_part(part, found.public);
    digest root;
    climb(&found, 0, root);
    bool valid = verify_part(part, leaf, message, signature->rest, period);
    free_part(part, leaf);
    *period += first_period_of(self, found.leaf);
    return valid & (memcmp(root, key->public.data, DIGEST_SIZE) == 0);
}

static const construction_methods methods = {start, next, part_at, fits, verify};

static scheme *opened(construction *self) {
    bool whole = self->first && self->others && self->count;
    unsigned __int128 later = whole ? periods_of(self->others) : 0;
    return construction_opened(self, whole,
                               whole ? periods_of(self->first) + later * (self->count - 1) : 0);
}

scheme *iterated_sum_over(scheme *base, uint64_t leaves) {
    construction *self = construction_new(&methods);
    self->base.class = &fss_isum;
    self->first = self->others = base;
    self->count = leaves;
    return opened(self);
}

static scheme *open_isum(const json_t *parameters) {
    construction *self = construction_new(&methods);
    self->count = leaves_wanted(parameters);
    self->first = self->others = self->count ? open_part(self, parameters, "base") : NULL;
    return opened(self);
}

static scheme *open_sum(const json_t *parameters) {
    construction *self = construction_new(&methods);
    self->count = 2;
    self->first = open_part(self, parameters, "left");
    self->others = self->first ? open_part(self, parameters, "right") : NULL;
    return opened(self);
}

const scheme_class fss_isum = CONSTRUCTION("fss-isum", open_isum);
const scheme_class fss_sum = CONSTRUCTION("fss-sum", open_sum);
