#include "rsa_key.h"

#include <stdlib.h>

rsa_key *rsa_key_new(arithmetic *owner) {
    rsa_key *key = allocate(1, sizeof *key);
    *key = (rsa_key){.owner = owner, .n = number_new(), .e = number_new()};
    return key;
}

rsa_factor *rsa_add_factor(rsa_key *key) {
    rsa_factor *factor = &key->factors[key->primes++];
    *factor = (rsa_factor){secret_new(), secret_new(), secret_new(), NULL};
    return factor;
}

void rsa_key_free(rsa_key *key) {
    for (rsa_factor *factor = key->factors; factor < key->factors + key->primes; factor++) {
        BN_clear_free(factor->prime);
        BN_clear_free(factor->exponent);
        BN_clear_free(factor->coefficient);
        modulus_free(factor->modulus);
    }
    BN_BLINDING_free(key->blinding);
    modulus_free(key->modulus);
    BN_clear_free(key->d);
    BN_free(key->e);
    BN_free(key->n);
    free(key);
}

static bool is_odd_above_one(const BIGNUM *number, const BIGNUM *limit) {
    return BN_is_odd(number) && BN_cmp(number, BN_value_one()) > 0 && BN_cmp(number, limit) < 0;
}

/* All that can be told without an exponentiation. */
static bool factors_fit(rsa_key *key) {
    BN_CTX *scratch = key->owner->scratch;
    BN_CTX_start(scratch);
    BIGNUM *product = secret_temporary(key->owner), *order = secret_temporary(key->owner);
    BIGNUM *found = secret_temporary(key->owner);
    bool fit = BN_one(product);
    for (size_t i = 0; fit && i < key->primes; i++) {
        const rsa_factor *factor = &key->factors[i];
        fit = is_odd_above_one(factor->prime, key->n) && BN_cmp(factor->coefficient, key->n) < 0;
        if (fit) {
            must(BN_sub(order, factor->prime, BN_value_one()) &&
                 BN_mod(found, key->d, order, scratch));
            fit = BN_cmp(found, factor->exponent) == 0;
            must(BN_mod_mul(found, found, key->e, order, scratch));
            fit &= BN_is_one(found);
            must(BN_mul(product, product, factor->prime, scratch));
        }
    }
    fit &= BN_cmp(product, key->n) == 0;
    BN_CTX_end(scratch);
    return fit;
}

bool rsa_key_complete(rsa_key *key) {
    if (!BN_is_odd(key->n) || !is_odd_above_one(key->e, key->n)) {
        return fail("the key is damaged: n and e must be odd, and e between 1 and n");
    }
    if (key->d && !is_odd_above_one(key->d, key->n)) {
        return fail("the key is damaged: d must be odd, and between 1 and n");
    }
    if (key->primes && !factors_fit(key)) {
        return fail("the key is damaged: its primes and exponents do not belong together");
    }
    key->modulus = modulus_new(key->owner, key->n);
    for (size_t i = 0; i < key->primes; i++) {
        key->factors[i].modulus = modulus_new(key->owner, key->factors[i].prime);
    }
    return true;
}
