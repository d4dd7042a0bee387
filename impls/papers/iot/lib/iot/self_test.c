/* The arithmetic and the symmetric primitives on given operands, for comparing with others. */
#include "suite.h"

static void put(wide number) {
    wide_reverse(number, number);
    output("results", number, WIDE);
}

static void put_field(wide number) {
    wide_reduce(number, field_prime);
    put(number);
}

static void put_point(const projective *p) {
    point lowered;
    points_lower(&lowered, p, 1);
    put(lowered.x);
    put(lowered.y);
}

static void test_field(const wide a, const wide b) {
    wide r;
    void (*const binary[])(wide, const wide, const wide) = {field_add, field_subtract,
                                                            field_multiply};
    for (uint8_t i = 0; i < 3; i++) {
        binary[i](r, a, b);
        put_field(r);
    }
    field_square(r, a);
    put_field(r);
    uint8_t product[2 * WIDE];
    wide_multiply(product, a, b);
    put(product + WIDE);
    put(product);
}

static void test_scalars(wide a, wide b) {
    wide r;
    point base;
    projective product;
    field_invert(r, a);
    put_field(r);
    scalar_multiply(r, a, b);
    put(r);
    wide_copy(r, a);
    scalar_invert(r);
    put(r);
    base_point(&base);
    point_multiply(&product, a, &base);
    put_point(&product);
    comb_multiply(&product, a, base_comb());
    put_point(&product);
}

static void test_symmetric(const uint8_t key[KEY_SIZE], uint16_t size) {
    uint8_t text[size + 1], digest[HASH_SIZE];
    sha256 hash;
    input_read("message", 0, text, size);
    hash_two(digest, text, size, 0, 0);
    output("results", digest, HASH_SIZE);
    hmac_begin(&hash, key);
    sha256_add(&hash, text, size);
    hmac_end(&hash, key, digest);
    output("results", digest, HASH_SIZE);
    aes_ctr(key, text, size);
    output("results", text, size);
}

/* With the input `nonce`, it signs the digest with the scalar `secret`. */
static void test_ecdsa(const uint8_t digest[HASH_SIZE]) {
    uint8_t encoded[POINT_SIZE], signature[2 * WIDE];
    wide secret, k;
    point key;
    projective nonce;
    if (input_read("nonce", 0, k, WIDE)) {
        input_read("secret", 0, secret, WIDE);
        wide_reverse(k, k);
        wide_reverse(secret, secret);
        comb_multiply(&nonce, k, base_comb());
        ecdsa_sign(signature, secret, digest, k, &nonce);
        output("results", signature, sizeof signature);
        return;
    }
    input_read("point", 0, encoded, POINT_SIZE);
    input_read("numbers", 0, signature, sizeof signature);
    uint8_t valid = point_decode(&key, encoded) && ecdsa_verify(signature, &key, digest);
    output("results", &valid, 1);
}

/* The inputs `field` and `scalars` hold pairs of numbers, and `key` goes with `message`. */
static void self_test(void) {
    wide pair[2];
    for (uint32_t at = 0; input_read("field", at, pair, sizeof pair); at += (uint32_t)sizeof pair) {
        wide_reverse(pair[0], pair[0]);
        wide_reverse(pair[1], pair[1]);
        test_field(pair[0], pair[1]);
    }
    if (input_read("scalars", 0, pair, sizeof pair)) {
        wide_reverse(pair[0], pair[0]);
        wide_reverse(pair[1], pair[1]);
        test_scalars(pair[0], pair[1]);
    }
    uint8_t digest[HASH_SIZE];
    if (input_read("digest", 0, digest, HASH_SIZE)) {
        test_ecdsa(digest);
    }
    if (input_read("key", 0, pair, KEY_SIZE)) {
        test_symmetric(pair[0], (uint16_t)input_size("message") % MOST_MESSAGE_SIZE);
    }
}

const device_operation self_test_operations[] = {{"self_test", self_test}, {0}};
