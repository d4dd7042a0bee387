/* ECIES and signcryption (Algorithms 4 and 5). The initiator sends, and the responder receives. */
#include "suite.h"

typedef struct {
    bool names_sender;
    /* What travels beside the ciphertext. */
    uint8_t overhead;
    void (*send)(session *s, uint8_t *text, uint16_t size);
    bool (*receive)(session *s, uint8_t *text, uint16_t size);
} transport;

typedef struct {
    uint8_t cipher[KEY_SIZE], tag[KEY_SIZE];
} message_keys;

static void derive_keys(message_keys *keys, const point *z, const uint8_t *label, uint8_t size) {
    wide x;
    wide_reverse(x, z->x);
    hash_two((uint8_t *)keys, x, WIDE, label, size);
}

static void ecies_tag(uint8_t tag[HASH_SIZE], const message_keys *keys, const uint8_t *text,
                      uint16_t size, const uint8_t receiver[ID_SIZE]) {
    sha256 hash;
    hmac_begin(&hash, keys->tag);
    sha256_add(&hash, text, size);
    sha256_add(&hash, receiver, ID_SIZE);
    hmac_end(&hash, keys->tag, tag);
}

static void ecies_send(session *s, uint8_t *text, uint16_t size) {
    wide k;
    point ephemeral, z;
    message_keys keys;
    uint8_t tag[HASH_SIZE];
    draw_ephemeral(s, k, &ephemeral, &z);
    derive_keys(&keys, &z, s->node.own.id, ID_SIZE);
    aes_ctr(keys.cipher, text, size);
    ecies_tag(tag, &keys, text, size, s->memory.peer_id);
    give_point(&ephemeral);
    give(text, size);
    give(tag, HASH_SIZE);
}

static bool ecies_receive(session *s, uint8_t *text, uint16_t size) {
    point p;
    projective z;
    message_keys keys;
    uint8_t given[HASH_SIZE], tag[HASH_SIZE], sender[ID_SIZE];
    if (!take_point(s, &p) || !take(s, text, size) || !take(s, given, HASH_SIZE)) {
        return false;
    }
    point_multiply(&z, s->node.secret, &p);
    points_lower(&p, &z, 1);
    flash_read(sender, peer_id_address(0), ID_SIZE);
    derive_keys(&keys, &p, sender, ID_SIZE);
    ecies_tag(tag, &keys, text, size, s->node.own.id);
    aes_ctr(keys.cipher, text, size);
    return are_equal(given, tag, HASH_SIZE);
}

static void signcrypt(session *s, uint8_t *text, uint16_t size) {
    wide k, divisor;
    point z;
    message_keys keys;
    uint8_t r[HASH_SIZE];
    draw_ephemeral(s, k, 0, &z);
    derive_keys(&keys, &z, 0, 0);
    hash_two(r, keys.tag, KEY_SIZE, text, size);
    scalar_from_digest(divisor, r);
    scalar_add(divisor, s->node.secret);
    scalar_invert(divisor);
    scalar_multiply(k, k, divisor);
    wide_reverse(k, k);
    aes_ctr(keys.cipher, text, size);
    give(text, size);
    give(r, HASH_SIZE);
    give(k, WIDE);
}

static bool unsigncrypt(session *s, uint8_t *text, uint16_t size) {
    wide factor, k;
    point p;
    projective z;
    message_keys keys;
    uint8_t given[HASH_SIZE], r[HASH_SIZE];
    if (!take(s, text, size) || !take(s, given, HASH_SIZE) || !take(s, factor, WIDE)) {
        return false;
    }
    wide_reverse(factor, factor);
    scalar_from_digest(k, given);
    chosen.source->times_base(&z, k);
    count("point additions", 1);
    point_add_any(&z, &s->memory.peer_key);
    if (!scalar_is_valid(factor) || !points_lower(&p, &z, 1)) {
        return false;
    }
    scalar_multiply(k, factor, s->node.secret);
    point_multiply(&z, k, &p);
    points_lower(&p, &z, 1);
    derive_keys(&keys, &p, 0, 0);
    aes_ctr(keys.cipher, text, size);
    hash_two(r, keys.tag, KEY_SIZE, text, size);
    return are_equal(given, r, HASH_SIZE);
}

static bool sender_step(session *s, const transport *how) {
    if (s->introducing && !has_received()) {
        /* An empty message asks for the receiver's credential. */
        give(0, 0);
        return true;
    }
    if (!take_credential(s) || left_to_take(s)) {
        return false;
    }
    uint16_t size = input_size("message") > 0 ? (uint16_t)input_size("message") : 0;
    uint8_t text[size + 1];
    input_read("message", 0, text, size);
    if (how->names_sender) {
        give_credential(s);
    }
    how->send(s, text, size);
    return true;
}

static bool receiver_step(session *s, const transport *how) {
    if (s->introducing && left_to_take(s) == 0) {
        give_credential(s);
        return true;
    }
    if (how->names_sender && !take_credential(s)) {
        return false;
    }
    uint16_t size = (uint16_t)(left_to_take(s) - how->overhead);
    if (size > MOST_MESSAGE_SIZE) {
        return false;
    }
    uint8_t text[size + 1];
    if (!how->receive(s, text, size)) {
        return false;
    }
    output("result", text, size);
    return true;
}

static bool step_ecies(session *s) {
    static const transport how = {false, POINT_SIZE + HASH_SIZE, ecies_send, ecies_receive};
    return (s->node.initiates ? sender_step : receiver_step)(s, &how);
}

static bool step_signcryption(session *s) {
    static const transport how = {true, HASH_SIZE + WIDE, signcrypt, unsigncrypt};
    return (s->node.initiates ? sender_step : receiver_step)(s, &how);
}

const protocol protocol_ecies = {step_ecies, false, true};
const protocol protocol_signcryption = {step_signcryption, false, false};
