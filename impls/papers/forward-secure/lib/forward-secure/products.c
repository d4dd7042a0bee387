/*
 * The product of Malkin, Micciancio and Miner, and their own scheme. In each of its periods, an
 * epoch, the top key certifies a new bottom key. In MMM the bottoms double in length.
 */
#include <string.h>

#include "construction.h"

/* The last of them would take 2^47 base keys to make. */
#define UNBOUNDED_EPOCHS MOST_LEVELS

/* Without `others`, it is MMM, and its parts are the base, the top, and each bottom. */
static scheme *bottom_of(const construction *self, uint64_t epoch) {
    return self->others ? self->others : self->parts[2 + epoch];
}

static uint64_t first_period_of(const construction *self, uint64_t epoch) {
    return self->others ? epoch * periods_of(self->others)
                        : (((uint64_t)1 << epoch) - 1) * periods_of(self->parts[0]);
}

static uint64_t epoch_at(const construction *self, uint64_t period) {
    uint64_t epoch = self->others ? period / periods_of(self->others) : 0;
    while (!self->others && epoch + 1 < self->count && first_period_of(self, epoch + 1) <= period) {
        epoch++;
    }
    return epoch;
}

static scheme *part_at(const construction *self, uint64_t period) {
    uint64_t epoch = epoch_at(self, period);
    bool starts = period < self->base.periods && first_period_of(self, epoch) == period;
    return starts ? bottom_of(self, epoch) : NULL;
}

/* MMM's top and bottoms share one base, and do not own it. This gives the certificate its nonce. */
static bool seed_shared_base(construction *self, const uint8_t seed[SEED_SIZE], bytes public) {
    uint8_t nonce[SEED_SIZE];
    tagged_hash(nonce, TAG_NONCE, (bytes){seed, SEED_SIZE}, public);
    bool done = self->others || self->parts[0]->class->seed(self->parts[0], nonce);
    explicit_bzero(nonce, sizeof nonce);
    return done;
}

/* The top moves on at once, or whoever stole it could certify a bottom for periods gone by. */
static bool begin_epoch(construction *self, construction_key *key, uint64_t epoch) {
    scheme *top = self->root_part, *bottom = bottom_of(self, epoch);
    pending *future = key->stack;
    uint8_t seed[SEED_SIZE];
    buffer public = {0}, prefix = {0};
    child_seed(seed, TAG_LEFT, future->seed);
    void *made = derive_part(bottom, seed, NULL, &public);
    bool last = epoch + 1 == self->count;
    bool done =
        made && seed_shared_base(self, future->seed, buffer_bytes(&public)) &&
        certify(top, future->key, future->seed, TAG_BOTTOM, buffer_bytes(&public), &prefix) &&
        (last || top->class->update(top, future->key));
    if (done) {
        free_part(epoch ? bottom_of(self, epoch - 1) : bottom, key->active);
        key->active = made;
        buffer_set(&key->prefix, buffer_bytes(&prefix));
        last ? pop_pending(self, key) : child_seed(future->seed, TAG_RIGHT, future->seed);
    } else {
        free_part(bottom, made);
    }
    explicit_bzero(seed, sizeof seed);
    buffer_free(&prefix);
    buffer_free(&public);
    return done;
}

static bool start(construction *self, construction_key *key, const uint8_t seed[SEED_SIZE]) {
    pending *future = push_pending(key);
    child_seed(future->seed, TAG_LEFT, seed);
    future->key = derive_part(self->root_part, future->seed, NULL, &key->public);
    child_seed(future->seed, TAG_RIGHT, seed);
    return future->key && begin_epoch(self, key, 0);
}

static bool next(construction *self, construction_key *key) {
    return begin_epoch(self, key, epoch_at(self, key->first_period) + 1);
}

static bool fits(const construction *self, const construction_key *key) {
    scheme *top = self->root_part;
    uint64_t coming = epoch_at(self, key->first_period) + 1;
    if (coming == self->count) {
        return key->waiting == 0;
    }
    return key->waiting == 1 && key->stack->key &&
           top->class->period(top, key->stack->key) == coming;
}

static bool verify(construction *self, construction_key *key, bytes message, reader *signature,
                   uint64_t *period) {
    bytes public = take_block(signature), certificate = take_block(signature);
    if (signature->broken) {
        return false;
    }
    uint64_t epoch;
    bool valid = is_certified(self->root_part, key->root, TAG_BOTTOM, public, certificate, &epoch);
    /* A certificate that fails still says which epoch it is for. */
    if (!self->others) {
        uint64_t claimed = take_number(&(reader){certificate, false});
        epoch = valid || claimed >= self->count ? epoch : claimed;
    }
    valid &= epoch < self->count;
    epoch = epoch < self->count ? epoch : 0;
    scheme *bottom = bottom_of(self, epoch);
    void *loaded = load_part(bottom, public);
    valid &= verify_part(bottom, loaded, message, signature->rest, period);
    free_part(bottom, loaded);
    *period += first_period_of(self, epoch);
    return valid;
}

static const construction_methods methods = {start, next, part_at, fits, verify};

static scheme *open_product(const json_t *parameters) {
    construction *self = construction_new(&methods);
    scheme *top = self->root_part = self->pending_part = open_part(self, parameters, "left");
    self->others = top ? open_part(self, parameters, "right") : NULL;
    self->count = self->others ? periods_of(top) : 0;
    return construction_opened(
        self, self->others,
        self->others ? (unsigned __int128)self->count * periods_of(self->others) : 0);
}

static scheme *open_mmm(const json_t *parameters) {
    construction *self = construction_new(&methods);
    bool unbounded = strcmp(parameter_text(parameters, "periods"), "unbounded") == 0;
    uint64_t leaves = unbounded ? ((uint64_t)1 << UNBOUNDED_EPOCHS) - 1 : leaves_wanted(parameters);
    scheme *base = leaves ? open_part(self, parameters, "base") : NULL;
    if (!construction_opened(self, base, base ? (unsigned __int128)leaves * periods_of(base) : 0)) {
        return NULL;
    }
    while (leaves >> self->count) {
        self->count++;
    }
    scheme *top = iterated_sum_over(base, self->count);
    self->root_part = self->pending_part = self->parts[self->part_count++] = top;
    for (uint64_t size = 1; leaves > 0; size *= 2) {
        uint64_t taken = size < leaves ? size : leaves;
        self->parts[self->part_count++] = iterated_sum_over(base, taken);
        leaves -= taken;
    }
    self->borrowers = self->part_count - 1;
    return &self->base;
}

const scheme_class fss_product = CONSTRUCTION("fss-product", open_product);
const scheme_class fss_mmm = CONSTRUCTION("fss-mmm", open_mmm);
