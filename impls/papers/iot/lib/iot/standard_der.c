#include "standard_der.h"

#define ALGORITHM                                                                                  \
    0x30, 0x13, 0x06, 0x07, 0x2a, 0x86, 0x48, 0xce, 0x3d, 0x02, 0x01, 0x06, 0x08, 0x2a, 0x86,      \
        0x48, 0xce, 0x3d, 0x03, 0x01, 0x01
#define MOST_SIGNATURE_SIZE (2 + 2 * (3 + WIDE))

static const uint8_t public_start[] = {0x30, 0x49, ALGORITHM, 0x03, 0x32, 0x00, 0x04};
/* PKCS#8. Its three lengths are larger where the public key follows. */
static const uint8_t secret_start[] = {0x30, 0x39, 0x02, 0x01, 0x00, ALGORITHM, 0x04, 0x1f,
                                       0x30, 0x1d, 0x02, 0x01, 0x01, 0x04,      0x18};

bool read_secret_key(wide secret) {
    uint8_t start[sizeof secret_start] = {0};
    input_read("secret_key", 0, start, sizeof start);
    uint8_t more = (uint8_t)(start[1] - secret_start[1]);
    bool whole = start[1] < 128 && input_size("secret_key") == start[1] + 2 &&
                 input_read("secret_key", sizeof start, secret, WIDE) == WIDE;
    start[1] -= more, start[27] -= more, start[29] -= more;
    /* RFC 5958 has a second version. */
    start[4] &= 0xfe;
    wide_reverse(secret, secret);
    if (whole && memcmp(start, secret_start, sizeof start) == 0 && scalar_is_valid(secret)) {
        return true;
    }
    refuse("not a private key on P-192, or a damaged one");
    return false;
}

bool read_public_key(point *key) {
    uint8_t encoded[sizeof public_start + POINT_SIZE + 1];
    if (input_read("public_key", 0, encoded, sizeof encoded) == sizeof encoded - 1 &&
        memcmp(encoded, public_start, sizeof public_start) == 0 &&
        point_decode(key, encoded + sizeof public_start)) {
        return true;
    }
    refuse("not an uncompressed point on P-192");
    return false;
}

void write_secret_key(const wide secret) {
    wide encoded;
    wide_reverse(encoded, secret);
    output("secret_key", secret_start, sizeof secret_start);
    output("secret_key", encoded, WIDE);
}

void write_public_key(const point *key) {
    uint8_t encoded[POINT_SIZE];
    point_encode(encoded, key);
    output("public_key", public_start, sizeof public_start);
    output("public_key", encoded, POINT_SIZE);
}

static uint8_t encode_signature(uint8_t der[MOST_SIGNATURE_SIZE], const uint8_t *signature) {
    uint8_t size = 2;
    for (const uint8_t *number = signature; number < signature + 2 * WIDE; number += WIDE) {
        uint8_t zeros = 0;
        while (zeros < WIDE - 1 && number[zeros] == 0) {
            zeros++;
        }
        uint8_t sign = number[zeros] >> 7, length = (uint8_t)(WIDE - zeros);
        der[size++] = 0x02;
        der[size++] = (uint8_t)(sign + length);
        der[size] = 0;
        memcpy(der + size + sign, number + zeros, length);
        size = (uint8_t)(size + sign + length);
    }
    der[0] = 0x30;
    der[1] = (uint8_t)(size - 2);
    return size;
}

void write_signature(const uint8_t signature[2 * WIDE]) {
    uint8_t der[MOST_SIGNATURE_SIZE], size = encode_signature(der, signature);
    output("signature", der, size);
}

/* It takes the last bytes of each integer, and requires that they encode to the same again. */
bool read_signature(uint8_t signature[2 * WIDE]) {
    uint8_t given[MOST_SIGNATURE_SIZE + 1] = {0}, again[MOST_SIGNATURE_SIZE], end = 2;
    uint16_t size = input_read("signature", 0, given, sizeof given);
    memset(signature, 0, 2 * WIDE);
    for (uint8_t i = 1; i <= 2; i++) {
        uint8_t length = given[end + 1], kept = length < WIDE ? length : WIDE;
        if (length > WIDE + 1) {
            return false;
        }
        end = (uint8_t)(end + 2 + length);
        memcpy(signature + i * WIDE - kept, given + end - kept, kept);
    }
    return encode_signature(again, signature) == size && memcmp(given, again, size) == 0;
}
