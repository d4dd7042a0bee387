#include <string.h>

#include "construction.h"

#define KEY_FORMAT 1

static bool put_secret(buffer *out, scheme *part, const void *key) {
    buffer encoded = {0};
    bool done = !key || part->class->save_secret(part, key, &encoded);
    put_block(out, buffer_bytes(&encoded));
    buffer_free(&encoded);
    return done;
}

bool construction_save_secret(scheme *base, const void *opaque, buffer *encoded) {
    const construction *self = (construction *)base;
    const construction_key *key = opaque;
    buffer_set(encoded, (bytes){(uint8_t[]){KEY_FORMAT, (uint8_t)key->waiting}, 2});
    put_number(encoded, key->first_period);
    put_block(encoded, buffer_bytes(&key->public));
    put_block(encoded, buffer_bytes(&key->prefix));
    bool done = put_secret(encoded, self->methods->part_at(self, key->first_period), key->active);
    for (const pending *entry = key->stack; entry < key->stack + key->waiting; entry++) {
        put_bytes(encoded, (bytes){entry->seed, SEED_SIZE});
        done &= put_secret(encoded, self->pending_part, entry->key);
        put_block(encoded, buffer_bytes(&entry->link));
    }
    return done;
}

static void *take_secret(reader *in, scheme *part) {
    bytes encoded = take_block(in);
    void *key = part && encoded.size ? part->class->load_secret(part, encoded) : NULL;
    in->broken |= encoded.size && !key;
    return key;
}

void *construction_load_secret(scheme *base, bytes encoded) {
    construction *self = (construction *)base;
    reader in = {encoded, false};
    bytes start = take_bytes(&in, 2);
    construction_key *key = construction_key_new(MOST_LEVELS);
    in.broken = in.broken || start.data[0] != KEY_FORMAT || start.data[1] > MOST_LEVELS;
    key->first_period = take_number(&in);
    buffer_set(&key->public, take_block(&in));
    buffer_set(&key->prefix, take_block(&in));
    key->active = take_secret(&in, self->methods->part_at(self, key->first_period));
    while (!in.broken && key->waiting < start.data[1]) {
        pending *entry = push_pending(key);
        bytes seed = take_bytes(&in, SEED_SIZE);
        if (seed.size) {
            memcpy(entry->seed, seed.data, SEED_SIZE);
        }
        entry->key = take_secret(&in, self->pending_part);
        buffer_set(&entry->link, take_block(&in));
    }
    if (in.broken || in.rest.size || !key->active || !self->methods->fits(self, key)) {
        construction_free_key(base, key);
        fail("not a private key of this %s, or a damaged one", base->class->name);
        return NULL;
    }
    return key;
}

bool construction_save_public(scheme *self, const void *key, buffer *encoded) {
    (void)self;
    buffer_set(encoded, buffer_bytes(&((const construction_key *)key)->public));
    return true;
}

void *construction_load_public(scheme *base, bytes encoded) {
    construction *self = (construction *)base;
    construction_key *key = allocate(1, sizeof *key);
    buffer_set(&key->public, encoded);
    if (self->root_part ? !(key->root = load_part(self->root_part, encoded))
                        : encoded.size != DIGEST_SIZE) {
        construction_free_key(base, key);
        fail("not a public key of this %s, or a damaged one", base->class->name);
        return NULL;
    }
    return key;
}
