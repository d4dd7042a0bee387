/* The key exchanges of Table 2.2. Both parties send a credential and their ephemeral points. */
#include "suite.h"

typedef struct {
    point ephemeral, fixing;
} peer_points;

typedef struct {
    bool ephemeral, fixing;
    bool (*agree)(session *s, const peer_points *peer, projective *secret);
} exchange;

static void offer(session *s, const exchange *how) {
    memory *m = &s->memory;
    give_credential(s);
    if (how->ephemeral) {
        draw_ephemeral(s, m->ephemeral_secret, &m->ephemeral, 0);
        give_point(&m->ephemeral);
    }
    if (how->fixing && s->introducing) {
        point fixing;
        draw_ephemeral(s, m->fixing_secret, &fixing, 0);
        give_point(&fixing);
    }
}

static bool fix_key(memory *m, const wide secret, const point *p) {
    projective product;
    point_multiply(&product, secret, p);
    m->has_fixed_key = points_lower(&m->fixed_key, &product, 1);
    return m->has_fixed_key;
}

static bool conclude(session *s, const exchange *how, const peer_points *peer) {
    memory *m = &s->memory;
    projective secret;
    point shared = m->fixed_key;
    uint8_t key[HASH_SIZE], coordinates[2 * WIDE];
    if (!how->agree(s, peer, &secret) || (how->ephemeral && !points_lower(&shared, &secret, 1))) {
        return false;
    }
    wide_reverse(coordinates, how->ephemeral ? shared.x : m->fixed_key.x);
    wide_reverse(coordinates + WIDE, m->fixed_key.x);
    hash_two(key, coordinates, WIDE, coordinates + WIDE, how->fixing ? WIDE : 0);
    memset(m->ephemeral_secret, 0, WIDE);
    memset(m->fixing_secret, 0, WIDE);
    m->waiting = false;
    output("result", key, HASH_SIZE);
    return true;
}

static bool exchange_step(session *s, const exchange *how) {
    if (s->node.initiates && !has_received()) {
        offer(s, how);
        s->memory.waiting = true;
        return true;
    }
    peer_points peer;
    if ((s->node.initiates && !s->memory.waiting) || !take_credential(s) ||
        (how->ephemeral && !take_point(s, &peer.ephemeral)) ||
        (how->fixing && s->introducing && !take_point(s, &peer.fixing)) || left_to_take(s)) {
        return false;
    }
    if (!s->node.initiates) {
        offer(s, how);
    }
    return conclude(s, how, &peer);
}

static bool agree_ecdh(session *s, const peer_points *peer, projective *secret) {
    point_multiply(secret, s->memory.ephemeral_secret, &peer->ephemeral);
    return true;
}

static bool agree_fixed_aq(session *s, const peer_points *peer, projective *secret) {
    (void)peer, (void)secret;
    return s->memory.has_fixed_key || fix_key(&s->memory, s->node.secret, &s->memory.peer_key);
}

/* Algorithm 1. */
static bool agree_aq(session *s, const peer_points *peer, projective *secret) {
    if (!agree_fixed_aq(s, peer, secret)) {
        return false;
    }
    agree_ecdh(s, peer, secret);
    count("point additions", 1);
    point_add_any(secret, &s->memory.fixed_key);
    return true;
}

static void binding(wide e, const point *ephemeral, const uint8_t other_party[POINT_SIZE]) {
    uint8_t encoded[POINT_SIZE];
    point_encode(encoded, ephemeral);
    hash_to_scalar(e, encoded, POINT_SIZE, other_party, POINT_SIZE);
}

/* Algorithm 3, with its brackets: (p + e x) (P' + e' Q'). */
static bool agree_hmqv(session *s, const peer_points *peer, projective *secret) {
    const memory *m = &s->memory;
    wide e;
    point base;
    binding(e, &peer->ephemeral, s->node.own.point);
    point_multiply(secret, e, &m->peer_key);
    count("point additions", 1);
    point_add_any(secret, &peer->ephemeral);
    if (!points_lower(&base, secret, 1)) {
        return false;
    }
    binding(e, &m->ephemeral, m->peer_point);
    scalar_multiply(e, e, s->node.secret);
    scalar_add(e, m->ephemeral_secret);
    point_multiply(secret, e, &base);
    return true;
}

static bool agree_fixed_hmqv(session *s, const peer_points *peer, projective *secret) {
    memory *m = &s->memory;
    return (s->introducing ? fix_key(m, m->fixing_secret, &peer->fixing) : m->has_fixed_key) &&
           agree_hmqv(s, peer, secret);
}

#define KEY_EXCHANGE(name, ephemeral, fixing, agree)                                               \
    static bool step_##name(session *s) {                                                          \
        return exchange_step(s, &(const exchange){ephemeral, fixing, agree});                      \
    }                                                                                              \
    const protocol protocol_##name = {step_##name, true, true}

KEY_EXCHANGE(ecdhe, true, false, agree_ecdh);
KEY_EXCHANGE(aq, true, false, agree_aq);
KEY_EXCHANGE(aq_fixed, false, false, agree_fixed_aq);
KEY_EXCHANGE(echmqv, true, false, agree_hmqv);
KEY_EXCHANGE(echmqv_fixed, true, true, agree_fixed_hmqv);
