/* The off-line phase: the authority issues credentials, and fills the nodes' tables. */
#include <stddef.h>

#include "suite.h"

static void times_base(point *p, const wide k) {
    projective product;
    comb_multiply(&product, k, base_comb());
    points_lower(p, &product, 1);
}

static void write_multiple(const wide k, const point *of, key_writer *write) {
    projective product;
    point lowered;
    uint8_t encoded[POINT_SIZE];
    of ? point_multiply(&product, k, of) : comb_multiply(&product, k, base_comb());
    points_lower(&lowered, &product, 1);
    point_encode(encoded, &lowered);
    write(encoded, POINT_SIZE);
}

void write_bpv_table(bool with_base, const point *peer_keys, uint8_t peers, key_writer *write) {
    for (int32_t left = parameter("n"); left > 0; left--) {
        wide k, encoded;
        scalar_random(k);
        wide_reverse(encoded, k);
        write(encoded, WIDE);
        if (with_base) {
            write_multiple(k, 0, write);
        }
        for (uint8_t i = 0; i < peers; i++) {
            write_multiple(k, &peer_keys[i], write);
        }
    }
}

static void write_comb(const point *of, key_writer *write) {
    for (uint16_t entry = 0; entry < 2 * COMB_ENTRIES; entry++) {
        wide terms[2] = {{0}};
        for (uint8_t tooth = 0; tooth < COMB_TEETH; tooth++) {
            int position = (entry / COMB_ENTRIES * COMB_TEETH + tooth) * COMB_SPACING;
            terms[(entry | COMB_ENTRIES) >> tooth & 1][position / 8] |=
                (uint8_t)(1 << position % 8);
        }
        wide_subtract(terms[1], terms[0], 0xff);
        write_multiple(terms[1], of, write);
    }
}

/* Also gives the node's public key. */
static void issue(node *made, const wide authority_secret, point *key) {
    wide secret, k;
    uint8_t digest[HASH_SIZE];
    random_bytes(made->own.id, ID_SIZE);
    scalar_random(secret);
    times_base(key, secret);
    point_encode(made->own.point, key);
    hash_two(digest, &made->own, offsetof(credential, signature), 0, 0);
    if (chosen.identity == &identity_certificate) {
        projective nonce;
        scalar_random(k);
        comb_multiply(&nonce, k, base_comb());
        ecdsa_sign(made->own.signature, authority_secret, digest, k, &nonce);
    } else {
        /* Algorithm 1: x = H(ID ‖ U) b + d. */
        scalar_from_digest(k, digest);
        scalar_multiply(secret, secret, k);
        scalar_add(secret, authority_secret);
        times_base(key, secret);
    }
    wide_reverse(made->secret, secret);
}

static void write_node(node *own, const node *peers, const point *peer_keys, uint8_t number,
                       key_writer *write) {
    const source *from = chosen.source;
    own->peers = number;
    write(own, sizeof *own);
    for (uint8_t i = 0; i < number; i++) {
        write(peers[i].own.id, ID_SIZE);
    }
    uint8_t designated = from->designated ? number : 0;
    if (!own->initiates && !chosen.protocol->mutual) {
        return;
    }
    if (from->pairs) {
        write_bpv_table(chosen.protocol->sends_point, peer_keys, designated, write);
    }
    for (uint8_t i = 0; i < designated && !from->pairs; i++) {
        write_comb(&peer_keys[i], write);
    }
}

static void write_initiator(const void *data, uint16_t size) {
    output("initiator", data, size);
}

static void write_responder(const void *data, uint16_t size) {
    output("responder", data, size);
}

/* The responder is the last of the receivers, or the one that the input `receiver` names. */
void provision_operation(void) {
    uint8_t receivers = parameter("receivers") > 0 ? (uint8_t)parameter("receivers") : 1;
    uint8_t responder = (uint8_t)(receivers - 1);
    input_read("receiver", 0, &responder, 1);
    if (receivers > MOST_RECEIVERS || responder >= receivers) {
        refuse("there is no such receiver");
        return;
    }
    node nodes[1 + MOST_RECEIVERS];
    point keys[1 + MOST_RECEIVERS], authority;
    wide authority_secret;
    scalar_random(authority_secret);
    times_base(&authority, authority_secret);
    for (uint8_t i = 0; i <= receivers; i++) {
        nodes[i] = (node){.format = NODE_FORMAT, .initiates = i == 0};
        point_encode(nodes[i].authority, &authority);
        issue(&nodes[i], authority_secret, &keys[i]);
    }
    write_node(&nodes[0], nodes + 1, keys + 1, receivers, write_initiator);
    write_node(&nodes[1 + responder], nodes, keys, 1, write_responder);
}
