#include "rsa_key.h"

/* sum is right modulo the product; this makes it right modulo the prime too. */
static void garner_step(arithmetic *self, BIGNUM *sum, const BIGNUM *product, BIGNUM *part,
                        const BIGNUM *prime, const BIGNUM *coefficient) {
    must(BN_sub(part, part, sum) && BN_mod_mul(part, part, coefficient, prime, self->scratch) &&
         BN_mul(part, part, product, self->scratch) && BN_add(sum, sum, part));
}

/* RFC 8017, section 5.1.2. Its time depends a little on the value. */
static void root_by_primes(rsa_key *key, BIGNUM *value) {
    arithmetic *self = key->owner;
    const rsa_factor *factors = key->factors;
    BIGNUM *parts[RSA_MOST_PRIMES] = {0}, *exponents[RSA_MOST_PRIMES];
    modulus *moduli[RSA_MOST_PRIMES];
    for (size_t i = 0; i < key->primes; i++) {
        parts[i] = secret_temporary(self);
        exponents[i] = factors[i].exponent;
        moduli[i] = factors[i].modulus;
        must(BN_mod(parts[i], value, factors[i].prime, self->scratch));
    }
    for (size_t i = 0; i < key->primes; i += 2) {
        if (i + 1 < key->primes) {
            power_secret_pair(moduli + i, parts + i, exponents + i);
        } else {
            power_secret(moduli[i], parts[i], parts[i], exponents[i]);
        }
    }
    BIGNUM *product = secret_temporary(self);
    must(BN_copy(value, parts[1]) && BN_copy(product, factors[0].prime));
    garner_step(self, value, factors[1].prime, parts[0], factors[0].prime, factors[1].coefficient);
    for (size_t i = 2; i < key->primes; i++) {
        must(BN_mul(product, product, factors[i - 1].prime, self->scratch));
        garner_step(self, value, product, parts[i], factors[i].prime, factors[i].coefficient);
    }
}

/* OpenSSL's callback has no room for a pointer of ours. */
static modulus *blinded_modulus;

static int raise_blinder(BIGNUM *result, const BIGNUM *base, const BIGNUM *e, const BIGNUM *n,
                         BN_CTX *scratch, BN_MONT_CTX *montgomery) {
    (void)n, (void)scratch, (void)montgomery;
    power_public(blinded_modulus, result, base, e);
    return 1;
}

/* OpenSSL squares the factor for each use, and draws a new one for every 32nd. */
static void blind(rsa_key *key, BIGNUM *value) {
    BN_CTX *scratch = key->owner->scratch;
    blinded_modulus = key->modulus;
    if (!key->blinding) {
        BIGNUM *n = secret_temporary(key->owner);
        must(BN_copy(n, key->n));
        key->blinding = BN_BLINDING_create_param(NULL, key->e, n, scratch, raise_blinder,
                                                 modulus_montgomery(key->modulus));
    }
    must(key->blinding && BN_BLINDING_convert(value, key->blinding, scratch));
}

void rsa_bare_root(rsa_key *key, BIGNUM *root, const BIGNUM *value) {
    BN_CTX_start(key->owner->scratch);
    must(BN_copy(root, value));
    if (key->primes) {
        root_by_primes(key, root);
    } else {
        power_secret(key->modulus, root, root, key->d);
    }
    BN_CTX_end(key->owner->scratch);
}

bool rsa_root(rsa_key *key, BIGNUM *root, const BIGNUM *value) {
    arithmetic *self = key->owner;
    BN_CTX_start(self->scratch);
    BIGNUM *blinded = secret_temporary(self), *check = number_temporary(self);
    must(BN_copy(blinded, value));
    blind(key, blinded);
    rsa_bare_root(key, blinded, blinded);
    must(BN_BLINDING_invert(blinded, key->blinding, self->scratch) && BN_copy(root, blinded));
    power_public(key->modulus, check, root, key->e);
    bool right = BN_cmp(check, value) == 0;
    if (!right) {
        /* A root that is wrong modulo one prime gives that prime away. */
        BN_clear(root);
    }
    BN_CTX_end(self->scratch);
    return right || fail("the key is damaged: its signature does not verify, and is withheld");
}

void rsa_plain_root(rsa_key *key, BIGNUM *root, const BIGNUM *value) {
    BN_CTX_start(key->owner->scratch);
    /* A copy, as OpenSSL would take the marked one in constant time. */
    BIGNUM *d = number_temporary(key->owner);
    must(BN_copy(d, key->d));
    power_public(key->modulus, root, value, d);
    BN_CTX_end(key->owner->scratch);
}
