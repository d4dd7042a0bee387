/* ECDH, ECDSA and BPV-ECDSA, each alone. */
#include "standard_der.h"
#include "suite.h"

#define BPV_KEY_FORMAT 1

static void make_pair(wide secret, point *key) {
    projective product;
    scalar_random(secret);
    chosen.source->times_base(&product, secret);
    points_lower(key, &product, 1);
}

static void keygen(void) {
    wide secret;
    point key;
    make_pair(secret, &key);
    write_secret_key(secret);
    write_public_key(&key);
}

static void derive(void) {
    wide secret;
    point p;
    projective product;
    if (read_secret_key(secret) && read_public_key(&p)) {
        point_multiply(&product, secret, &p);
        points_lower(&p, &product, 1);
        wide_reverse(p.x, p.x);
        output("shared_secret", p.x, WIDE);
    }
}

static void hash_message(uint8_t digest[HASH_SIZE]) {
    sha256 hash;
    uint8_t part[64];
    uint16_t size;
    sha256_begin(&hash);
    while ((size = input_read("message", hash.length, part, sizeof part)) > 0) {
        sha256_add(&hash, part, size);
    }
    sha256_end(&hash, digest);
}

static void sign_with(const wide secret, wide k, const projective *nonce) {
    uint8_t digest[HASH_SIZE], signature[2 * WIDE];
    hash_message(digest);
    ecdsa_sign(signature, secret, digest, k, nonce);
    write_signature(signature);
}

static void sign(void) {
    wide secret, k;
    projective nonce;
    if (read_secret_key(secret)) {
        scalar_random(k);
        chosen.source->times_base(&nonce, k);
        sign_with(secret, k, &nonce);
    }
}

static void verify(void) {
    uint8_t digest[HASH_SIZE], signature[2 * WIDE];
    point key;
    if (read_public_key(&key)) {
        hash_message(digest);
        verdict(read_signature(signature) && ecdsa_verify(signature, &key, digest));
    }
}

static void write_key(const void *data, uint16_t size) {
    output("secret_key", data, size);
}

/* Its secret key is a format byte, the secret scalar, and the table. */
static void bpv_keygen(void) {
    uint8_t start[1 + WIDE] = {BPV_KEY_FORMAT};
    point key;
    make_pair(start + 1, &key);
    wide_reverse(start + 1, start + 1);
    write_key(start, sizeof start);
    write_bpv_table(true, 0, 0, write_key);
    write_public_key(&key);
}

static void bpv_sign(void) {
    uint8_t start[1 + WIDE] = {0};
    wide k;
    projective nonce;
    input_read("secret_key", 0, start, sizeof start);
    if (start[0] != BPV_KEY_FORMAT ||
        input_size("secret_key") != 1 + WIDE + parameter("n") * (WIDE + POINT_SIZE)) {
        refuse("not a BPV-ECDSA private key for this case, or a damaged one");
        return;
    }
    wide_reverse(start + 1, start + 1);
    draw_bpv_pair(key_address() + sizeof start, k, &nonce);
    sign_with(start + 1, k, &nonce);
}

const device_operation ecdh_operations[] = {{"keygen", keygen}, {"derive", derive}, {0}};
const device_operation ecdsa_operations[] = {
    {"keygen", keygen}, {"sign", sign}, {"verify", verify}, {0}};
const device_operation bpv_ecdsa_operations[] = {
    {"keygen", bpv_keygen}, {"sign", bpv_sign}, {"verify", verify}, {0}};
