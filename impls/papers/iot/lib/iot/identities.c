/* How a node comes to trust a key: by an ECDSA certificate, or by Arazi and Qi's
 * self-certification. */
#include <stddef.h>

#include "suite.h"

#define NAMED_SIZE offsetof(credential, signature)

void scalar_from_digest(wide k, const uint8_t digest[HASH_SIZE]) {
    wide_reverse(k, digest);
    wide_reduce(k, group_order);
}

void hash_to_scalar(wide k, const void *first, uint16_t first_size, const void *second,
                    uint16_t second_size) {
    uint8_t digest[HASH_SIZE];
    hash_two(digest, first, first_size, second, second_size);
    scalar_from_digest(k, digest);
}

static bool open_certificate(const point *authority, const credential *given, point *key) {
    uint8_t digest[HASH_SIZE];
    hash_two(digest, given, NAMED_SIZE, 0, 0);
    return point_decode(key, given->point) && ecdsa_verify(given->signature, authority, digest);
}

/* H(ID ‖ U) U + D. */
static bool open_aq(const point *authority, const credential *given, point *key) {
    wide h;
    projective sum;
    if (!point_decode(key, given->point)) {
        return false;
    }
    hash_to_scalar(h, given, NAMED_SIZE, 0, 0);
    point_multiply(&sum, h, key);
    count("point additions", 1);
    point_add_any(&sum, authority);
    return points_lower(key, &sum, 1);
}

const identity identity_certificate = {sizeof(credential), open_certificate, false};
const identity identity_aq = {NAMED_SIZE, open_aq, true};
