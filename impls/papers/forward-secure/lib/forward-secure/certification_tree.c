/*
 * Bellare and Miner's tree. Each node's key certifies both its children and is then destroyed. The
 * right child waits on the stack with its certificate.
 */
#include <string.h>

#include "construction.h"

static scheme *part_at(const construction *self, uint64_t period) {
    return period < self->base.periods && period % periods_of(self->first) == 0 ? self->first
                                                                                : NULL;
}

static bool make_child(scheme *part, const pending *parent, uint8_t side, pending *child) {
    uint8_t seed[SEED_SIZE];
    buffer public = {0};
    child_seed(child->seed, side, parent->seed);
    child_seed(seed, TAG_KEY, child->seed);
    child->key = derive_part(part, seed, parent->key, &public);
    bool done = child->key &&
                certify(part, parent->key, parent->seed, side, buffer_bytes(&public), &child->link);
    explicit_bzero(seed, sizeof seed);
    buffer_free(&public);
    return done;
}

/* From the node on top of the stack, which has so many leaves, to the first of them. */
static bool descend(construction *self, construction_key *key, uint64_t leaves) {
    for (bool done = true; done; leaves = (leaves + 1) / 2) {
        pending *node = &key->stack[key->waiting - 1], parent = *node;
        put_bytes(&key->prefix, buffer_bytes(&node->link));
        node->key = NULL;
        pop_pending(self, key);
        if (leaves == 1) {
            free_part(self->first, key->active);
            key->active = parent.key;
            explicit_bzero(&parent, sizeof parent);
            return true;
        }
        done = make_child(self->first, &parent, TAG_RIGHT, push_pending(key)) &&
               make_child(self->first, &parent, TAG_LEFT, push_pending(key));
        free_part(self->first, parent.key);
        explicit_bzero(&parent, sizeof parent);
    }
    return false;
}

static bool start(construction *self, construction_key *key, const uint8_t seed[SEED_SIZE]) {
    pending *root = push_pending(key);
    child_seed(root->seed, TAG_KEY, seed);
    root->key = derive_part(self->first, root->seed, NULL, &key->public);
    memcpy(root->seed, seed, SEED_SIZE);
    put_number(&key->prefix, 0);
    return root->key && descend(self, key, self->count);
}

static bool next(construction *self, construction_key *key) {
    reader old = {buffer_bytes(&key->prefix), false};
    uint64_t leaf = take_number(&old) + 1, leaves = self->count;
    bool turns[MOST_LEVELS];
    /* The new way leaves the old at its own last turn to the right. */
    size_t fork = path_to(leaf, self->count, turns) - 1;
    while (!turns[fork]) {
        fork--;
    }
    buffer prefix = {0};
    put_number(&prefix, leaf);
    for (size_t level = 0; level <= fork; level++) {
        leaves = turns[level] ? leaves / 2 : (leaves + 1) / 2;
        for (int block = 0; block < 2 && level < fork; block++) {
            put_block(&prefix, take_block(&old));
        }
    }
    buffer_free(&key->prefix);
    key->prefix = prefix;
    return descend(self, key, leaves);
}

typedef struct {
    uint64_t leaf;
    size_t depth;
    bool turns[MOST_LEVELS];
    bytes publics[MOST_LEVELS], certificates[MOST_LEVELS];
} chain;

static bool take_chain(const construction *self, reader *in, chain *found) {
    found->leaf = take_number(in);
    found->depth = path_to(found->leaf, self->count, found->turns);
    for (size_t i = 0; i < found->depth; i++) {
        found->publics[i] = take_block(in);
        found->certificates[i] = take_block(in);
    }
    return !in->broken && found->leaf < self->count;
}

static bool fits(const construction *self, const construction_key *key) {
    chain found;
    reader in = {buffer_bytes(&key->prefix), false};
    bool whole = take_chain(self, &in, &found) && !in.rest.size &&
                 found.leaf == key->first_period / periods_of(self->first);
    size_t left_turns = 0;
    for (size_t i = 0; i < found.depth; i++) {
        whole &= found.turns[i] || key->stack[left_turns++].key;
    }
    return whole && key->waiting == left_turns;
}

static bool verify(construction *self, construction_key *key, bytes message, reader *signature,
                   uint64_t *period) {
    chain found;
    if (!take_chain(self, signature, &found)) {
        return false;
    }
    scheme *part = self->first;
    void *keys[MOST_LEVELS + 1] = {key->root};
    bool loaded = true, valid = true;
    for (size_t i = 0; i < found.depth; i++) {
        loaded &= (keys[i + 1] = load_part(part, found.publics[i])) != NULL;
    }
    for (size_t i = 0; loaded && i < found.depth; i++) {
        valid &= is_certified(part, keys[i], found.turns[i] ? TAG_RIGHT : TAG_LEFT,
                              found.publics[i], found.certificates[i], period);
    }
    valid &= loaded && verify_part(part, keys[found.depth], message, signature->rest, period);
    for (size_t i = 1; i <= found.depth; i++) {
        free_part(part, keys[i]);
    }
    *period += found.leaf * periods_of(part);
    return valid;
}

static scheme *open_bmtree(const json_t *parameters) {
    static const construction_methods methods = {start, next, part_at, fits, verify};
    construction *self = construction_new(&methods);
    self->count = leaves_wanted(parameters);
    scheme *base = self->count ? open_part(self, parameters, "base") : NULL;
    self->first = self->root_part = self->pending_part = base;
    return construction_opened(self, base,
                               base ? (unsigned __int128)self->count * periods_of(base) : 0);
}

const scheme_class fss_bmtree = CONSTRUCTION("fss-bmtree", open_bmtree);
