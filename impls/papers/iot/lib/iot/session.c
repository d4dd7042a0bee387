/* The operation `step`, and what all protocols do with their messages. */
#include "suite.h"

bool has_received(void) {
    return input_size("received") >= 0;
}

uint16_t left_to_take(const session *s) {
    int32_t left = input_size("received") - s->taken;
    return left < 0 ? 0 : left > UINT16_MAX ? UINT16_MAX : (uint16_t)left;
}

bool take(session *s, void *out, uint16_t size) {
    uint16_t taken = input_read("received", s->taken, out, size);
    s->taken += taken;
    return taken == size;
}

bool take_point(session *s, point *p) {
    uint8_t encoded[POINT_SIZE];
    return take(s, encoded, POINT_SIZE) && point_decode(p, encoded);
}

flash_address peer_id_address(uint8_t index) {
    return key_address() + sizeof(node) + index * ID_SIZE;
}

static bool find_peer(session *s, const uint8_t id[ID_SIZE]) {
    for (uint8_t index = 0; index < s->node.peers; index++) {
        flash_read(s->memory.peer_id, peer_id_address(index), ID_SIZE);
        if (are_equal(id, s->memory.peer_id, ID_SIZE)) {
            s->memory.peer_index = index;
            return true;
        }
    }
    return false;
}

bool take_credential(session *s) {
    memory *m = &s->memory;
    credential given;
    if (!s->introducing) {
        return m->knows_peer;
    }
    if (!take(s, &given, chosen.identity->credential_size)) {
        return false;
    }
    if (m->knows_peer && are_equal(given.id, m->peer_id, ID_SIZE) &&
        are_equal(given.point, m->peer_point, POINT_SIZE)) {
        return true;
    }
    point authority;
    m->has_fixed_key = false;
    memcpy(m->peer_point, given.point, POINT_SIZE);
    m->knows_peer = find_peer(s, given.id) && point_decode(&authority, s->node.authority) &&
                    chosen.identity->open(&authority, &given, &m->peer_key);
    return m->knows_peer;
}

void give(const void *data, uint16_t size) {
    output("sent", data, size);
}

void give_point(const point *p) {
    uint8_t encoded[POINT_SIZE];
    point_encode(encoded, p);
    give(encoded, POINT_SIZE);
}

void give_credential(const session *s) {
    give(&s->node.own, s->introducing ? chosen.identity->credential_size : 0);
}

void draw_ephemeral(const session *s, wide k, point *on_base, point *on_peer) {
    projective drawn[2];
    point lowered[2];
    uint8_t wanted = (uint8_t)(!!on_base + !!on_peer);
    chosen.source->draw(s, peer_id_address(s->node.peers), k, on_base ? drawn : 0,
                        on_peer ? drawn + wanted - 1 : 0);
    points_lower(lowered, drawn, wanted);
    if (on_base) {
        *on_base = lowered[0];
    }
    if (on_peer) {
        *on_peer = lowered[wanted - 1];
    }
}

static bool is_whole(const node *n) {
    const source *from = chosen.source;
    bool draws = n->initiates || chosen.protocol->mutual;
    uint32_t for_peers = from->designated ? n->peers : 0, tables = for_peers * COMB_SIZE;
    if (from->pairs) {
        tables = (uint32_t)parameter("n") *
                 (WIDE + (chosen.protocol->sends_point + for_peers) * POINT_SIZE);
    }
    uint32_t size = (uint32_t)sizeof *n + n->peers * ID_SIZE + (draws ? tables : 0);
    return n->format == NODE_FORMAT && input_size("secret_key") == (int32_t)size;
}

void step_operation(void) {
    session s;
    char kind = 0;
    memset(&s, 0, sizeof s);
    if (input_read("secret_key", 0, &s.node, sizeof s.node) < sizeof s.node || !is_whole(&s.node)) {
        refuse("not a node's key for this case, or a damaged one");
        return;
    }
    if (input_size("message") > MOST_MESSAGE_SIZE) {
        refuse("a message may have 1024 bytes");
        return;
    }
    wide_reverse(s.node.secret, s.node.secret);
    input_read("state", 0, &s.memory, sizeof s.memory);
    if (s.memory.peer_index >= s.node.peers) {
        refuse("the state names a peer that the key lacks");
        return;
    }
    input_read("session", 0, &kind, 1);
    s.introducing = kind != 'l';
    if (s.introducing && !(kind == 'f' && chosen.identity->known_ahead)) {
        s.memory.knows_peer = false;
    }
    bool accepted = chosen.protocol->step(&s) && left_to_take(&s) == 0;
    if (accepted) {
        output("state", &s.memory, sizeof s.memory);
    }
    verdict(accepted);
}

const device_operation step_operations[] = {{"step", step_operation}, {0}};
