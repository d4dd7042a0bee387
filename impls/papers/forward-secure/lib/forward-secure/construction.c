/* The life of a construction and of its keys. */
#include "construction.h"

#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SECURE_HEAP_SIZE (4 << 20)
#define MOST_LEAVES (1 << 24)

construction *construction_new(const construction_methods *methods) {
    /* OpenSSL keeps its own private keys there too. Without the right to lock it, it still works.
     */
    if (!CRYPTO_secure_malloc_initialized()) {
        CRYPTO_secure_malloc_init(SECURE_HEAP_SIZE, 32);
    }
    construction *self = allocate(1, sizeof *self);
    self->methods = methods;
    return self;
}

scheme *open_part(construction *self, const json_t *parameters, const char *name) {
    const json_t *named = json_object_get(parameters, name);
    scheme *part =
        scheme_open(parameter_text(named, "scheme"), json_object_get(named, "parameters"));
    if (!part) {
        return NULL;
    }
    self->parts[self->part_count++] = part;
    if (!part->class->seed || !part->class->sign || part->class->signatures_left) {
        fail("%s cannot be a base: that takes a seed, and signs with a key that does not change",
             part->class->name);
        return NULL;
    }
    return part;
}

uint64_t leaves_wanted(const json_t *parameters) {
    int64_t leaves = parameter_integer(parameters, "periods");
    return leaves >= 1 && leaves <= MOST_LEAVES ? (uint64_t)leaves
                                                : fail("periods must be 1 to %d", MOST_LEAVES);
}

scheme *construction_opened(construction *self, bool has_parts, unsigned __int128 periods) {
    if (!has_parts || !(periods <= MOST_PERIODS || fail("it has over 2^62 periods"))) {
        construction_close(&self->base);
        return NULL;
    }
    self->base.periods = (uint64_t)periods;
    return &self->base;
}

void construction_close(scheme *base) {
    construction *self = (construction *)base;
    while (self->part_count--) {
        self->parts[self->part_count]->class->close(self->parts[self->part_count]);
    }
    OPENSSL_cleanse(self, sizeof *self);
    free(self);
}

static bool draw(construction *self, uint8_t out[SEED_SIZE]) {
    if (!self->seeded) {
        return getentropy(out, SEED_SIZE) == 0 || fail("the system's random generator failed");
    }
    child_seed(out, TAG_LEFT, self->generator);
    child_seed(self->generator, TAG_RIGHT, self->generator);
    return true;
}

/* Deriving leaves a base's generator where a seed put it. No signature may draw from there. */
static bool refresh_parts(construction *self) {
    uint8_t fresh[SEED_SIZE];
    bool done = true;
    for (size_t i = 0; i < self->part_count - self->borrowers; i++) {
        scheme *part = self->parts[i];
        done = draw(self, fresh) && part->class->seed(part, fresh) && done;
    }
    explicit_bzero(fresh, sizeof fresh);
    return done;
}

bool construction_seed(scheme *base, const uint8_t seed[SEED_SIZE]) {
    construction *self = (construction *)base;
    self->seeded = true;
    memcpy(self->generator, seed, SEED_SIZE);
    return refresh_parts(self);
}

construction_key *construction_key_new(size_t stack_size) {
    size_t size = sizeof(construction_key) + stack_size * sizeof(pending);
    construction_key *key = OPENSSL_secure_zalloc(size);
    return key ? key : allocate(1, size);
}

pending *push_pending(construction_key *key) {
    return &key->stack[key->waiting++];
}

void pop_pending(construction *self, construction_key *key) {
    pending *top = &key->stack[--key->waiting];
    free_part(self->pending_part, top->key);
    buffer_free(&top->link);
    explicit_bzero(top, sizeof *top);
}

void construction_free_key(scheme *base, void *opaque) {
    construction *self = (construction *)base;
    construction_key *key = opaque;
    while (key->waiting) {
        pop_pending(self, key);
    }
    free_part(self->methods->part_at(self, key->first_period), key->active);
    free_part(self->root_part, key->root);
    buffer_free(&key->prefix);
    buffer_free(&key->public);
    CRYPTO_secure_allocated(key) ? OPENSSL_secure_free(key) : free(key);
}

static void *kept_if(bool usable, scheme *self, construction_key *key) {
    if (!usable && key) {
        construction_free_key(self, key);
    }
    return usable ? key : NULL;
}

void *construction_derive(scheme *base, const uint8_t seed[SEED_SIZE]) {
    construction *self = (construction *)base;
    construction_key *key = construction_key_new(MOST_LEVELS);
    return kept_if(self->methods->start(self, key, seed), base, key);
}

void *construction_keygen(scheme *base, const void *sibling) {
    (void)sibling;
    uint8_t seed[SEED_SIZE];
    construction_key *key =
        draw((construction *)base, seed) ? construction_derive(base, seed) : NULL;
    explicit_bzero(seed, sizeof seed);
    return kept_if(refresh_parts((construction *)base) && key, base, key);
}

uint64_t construction_period(scheme *base, const void *opaque) {
    const construction *self = (construction *)base;
    const construction_key *key = opaque;
    scheme *part = self->methods->part_at(self, key->first_period);
    return key->first_period + (part->periods ? part->class->period(part, key->active) : 0);
}

uint64_t construction_updates_left(scheme *self, const void *key) {
    return self->periods - 1 - construction_period(self, key);
}

bool construction_update(scheme *base, void *opaque) {
    construction *self = (construction *)base;
    construction_key *key = opaque;
    scheme *part = self->methods->part_at(self, key->first_period);
    uint64_t period = construction_period(base, key) + 1;
    if (period >= base->periods) {
        return fail("the key is used up: it is in its last period");
    }
    bool within = period < key->first_period + periods_of(part);
    bool done = within ? part->class->update(part, key->active) : self->methods->next(self, key);
    key->first_period = done && !within ? period : key->first_period;
    return refresh_parts(self) && done;
}

bool construction_prepare(scheme *base, void *opaque) {
    construction_key *key = opaque;
    scheme *part =
        ((construction *)base)->methods->part_at((construction *)base, key->first_period);
    base->signature_capacity = key->prefix.size + part->signature_capacity;
    return !part->class->prepare_sign || part->class->prepare_sign(part, key->active);
}

bool construction_verify(scheme *base, void *opaque, bytes message, bytes signature,
                         signature_details *details) {
    construction *self = (construction *)base;
    construction_key *key = opaque;
    if (self->root_part && !key->root) {
        key->root = load_part(self->root_part, buffer_bytes(&key->public));
    }
    uint64_t period = 0;
    bool valid = self->methods->verify(self, key, message, &(reader){signature, false}, &period);
    details->period = valid ? (int64_t)period : NO_PERIOD;
    return valid;
}
