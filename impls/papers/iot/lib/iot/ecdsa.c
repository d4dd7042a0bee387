/* FIPS 186-5, sections 6.4.1 and 6.4.2. */
#include "suite.h"

static bool x_modulo_order(wide r, const projective *p) {
    point lowered;
    bool finite = points_lower(&lowered, p, 1);
    wide_copy(r, lowered.x);
    wide_reduce(r, group_order);
    return finite;
}

/* r or s is 0 once in 2^191 times. */
void ecdsa_sign(uint8_t signature[2 * WIDE], const wide secret, const uint8_t digest[HASH_SIZE],
                wide k, const projective *nonce) {
    wide r, s, e;
    x_modulo_order(r, nonce);
    scalar_from_digest(e, digest);
    scalar_multiply(s, r, secret);
    scalar_add(s, e);
    scalar_invert(k);
    scalar_multiply(s, s, k);
    wide_reverse(signature, r);
    wide_reverse(signature + WIDE, s);
}

bool ecdsa_verify(const uint8_t signature[2 * WIDE], const point *key,
                  const uint8_t digest[HASH_SIZE]) {
    wide r, s, e;
    projective sum;
    wide_reverse(r, signature);
    wide_reverse(s, signature + WIDE);
    if (!scalar_is_valid(r) || !scalar_is_valid(s)) {
        return false;
    }
    scalar_invert(s);
    scalar_from_digest(e, digest);
    scalar_multiply(e, e, s);
    scalar_multiply(s, r, s);
    point_multiply_two(&sum, e, s, key);
    return x_modulo_order(e, &sum) && are_equal(e, r, WIDE);
}
