/*
 * A case of the IoT study is a protocol, a way to know the peer's key, and a source of ephemeral
 * keys. Each is a table of functions, so that a firmware links only its own three. docs/iot.md
 * gives the messages and the layout of a node's key.
 */
#ifndef SIGBENCH_SUITE_H
#define SIGBENCH_SUITE_H

#include "points.h"
#include "symmetric.h"

#define NODE_FORMAT 1
#define ID_SIZE 8
#define MOST_MESSAGE_SIZE 1024
#define MOST_PAIRS 3000
#define MOST_SUBSET 64
#define MOST_RECEIVERS 16

typedef struct {
    uint8_t id[ID_SIZE];
    /* The public key of a certificate, or AQ's U. */
    uint8_t point[POINT_SIZE];
    /* Only a certificate has it. */
    uint8_t signature[2 * WIDE];
} credential;

/* The start of a node's key. Its peers' identities follow, and then its tables. */
typedef struct {
    uint8_t format, initiates, peers;
    uint8_t secret[WIDE];
    uint8_t authority[POINT_SIZE];
    credential own;
} node;

/* What a node keeps in RAM from step to step, and from session to session. */
typedef struct {
    uint8_t knows_peer, has_fixed_key, waiting;
    /* Its place among the node's peers. */
    uint8_t peer_index;
    uint8_t peer_id[ID_SIZE], peer_point[POINT_SIZE];
    point peer_key, fixed_key;
    wide ephemeral_secret, fixing_secret;
    point ephemeral;
} memory;

typedef struct {
    node node;
    memory memory;
    /* Whether credentials travel in this session. */
    bool introducing;
    /* How much of the input `received` has been read. */
    uint16_t taken;
} session;

typedef struct {
    uint8_t credential_size;
    /* The key that a credential stands for. False if it is not genuine. */
    bool (*open)(const point *authority, const credential *given, point *key);
    /* Whether the paper works the peer's key out before the first session. */
    bool known_ahead;
} identity;

/* Draws k, and sets those of k G and k Q that are wanted, for the peer's key Q. */
typedef void draw_function(const session *s, flash_address tables, wide k, projective *on_base,
                           projective *on_peer);

typedef struct {
    draw_function *draw;
    void (*times_base)(projective *r, const wide k);
    /* What the node's key holds: BPV's pairs, and something for each peer. */
    bool pairs, designated;
} source;

typedef struct {
    /* One party's turn. False if it rejects what it received. */
    bool (*step)(session *s);
    /* Whether both parties draw ephemeral keys, and whether they need k G. */
    bool mutual, sends_point;
} protocol;

typedef struct {
    const protocol *protocol;
    const identity *identity;
    const source *source;
} suite;

/* Of the operation that is running. The firmware, or the portable driver, defines it. */
extern suite chosen;

extern const protocol protocol_ecdhe, protocol_aq, protocol_aq_fixed, protocol_echmqv,
    protocol_echmqv_fixed, protocol_ecies, protocol_signcryption;
extern const identity identity_certificate, identity_aq;
extern const source source_none, source_table, source_dtable, source_bpv, source_dbpv;

extern const device_operation step_operations[], ecdh_operations[], ecdsa_operations[],
    bpv_ecdsa_operations[], self_test_operations[];
void step_operation(void);
void provision_operation(void);

/* The leftmost 192 bits, modulo q. */
void scalar_from_digest(wide k, const uint8_t digest[HASH_SIZE]);
void hash_to_scalar(wide k, const void *first, uint16_t first_size, const void *second,
                    uint16_t second_size);
void draw_bpv_pair(flash_address table, wide k, projective *on_base);
typedef void key_writer(const void *data, uint16_t size);
void write_bpv_table(bool with_base, const point *peer_keys, uint8_t peers, key_writer *write);

/* ECDSA on a digest. A signature is r and s, each big-endian. k is the secret of `nonce`. */
void ecdsa_sign(uint8_t signature[2 * WIDE], const wide secret, const uint8_t digest[HASH_SIZE],
                wide k, const projective *nonce);
bool ecdsa_verify(const uint8_t signature[2 * WIDE], const point *key,
                  const uint8_t digest[HASH_SIZE]);

/* For the protocols. Those that take fail if the bytes are missing or wrong. */
bool has_received(void);
uint16_t left_to_take(const session *s);
bool take(session *s, void *out, uint16_t size);
bool take_point(session *s, point *p);
/* Where the session has none, it requires that the peer is known. */
bool take_credential(session *s);
void give(const void *data, uint16_t size);
void give_point(const point *p);
void give_credential(const session *s);
flash_address peer_id_address(uint8_t index);
/* Those of k G and k Q that are wanted. */
void draw_ephemeral(const session *s, wide k, point *on_base, point *on_peer);

#endif
