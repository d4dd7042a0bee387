#include <string.h>

#include "primes.h"
#include "rsa_key.h"

#define FEWEST_PRIME_BITS 64
#define MOST_BITS 16384

static void share_bits(rsa_shape *shape) {
    int left = shape->bits;
    for (size_t i = 0; i < shape->primes; i++) {
        /* Three primes are the proof's: a modulus of half the length, times a third prime. */
        int quarter = (shape->bits + (int)i) / 4;
        shape->prime_bits[i] =
            shape->primes == 3 && i < 2 ? quarter : left / (int)(shape->primes - i);
        left -= shape->prime_bits[i];
    }
}

bool rsa_read_shape(rsa_shape *shape, const json_t *parameters) {
    const json_t *primes = json_object_get(parameters, "primes");
    const char *e = parameter_text(parameters, "e");
    int64_t bits = parameter_integer(parameters, "bits");
    int64_t given = json_object_get(parameters, "e") ? parameter_integer(parameters, "e") : 65537;
    *shape = (rsa_shape){
        .bits = (int)bits,
        .primes = !primes                 ? 2
                  : json_is_array(primes) ? json_array_size(primes)
                                          : (size_t)json_integer_value(primes),
        .kind = strcmp(e, "quarter") == 0 ? E_QUARTER
                : strcmp(e, "full") == 0  ? E_FULL
                                          : E_GIVEN,
        .e = (uint64_t)given,
    };
    if (bits < 0 || bits > MOST_BITS || shape->primes < 2 || shape->primes > RSA_MOST_PRIMES) {
        return fail("a key has 2 to %d primes, and at most %d bits", RSA_MOST_PRIMES, MOST_BITS);
    }
    if (shape->kind == E_GIVEN && (given < 3 || given % 2 == 0)) {
        return fail("e must be quarter, full, or an odd number above 1");
    }
    share_bits(shape);
    int64_t total = 0;
    for (size_t i = 0; i < shape->primes; i++) {
        int64_t size = json_is_array(primes) ? json_integer_value(json_array_get(primes, i))
                                             : shape->prime_bits[i];
        if (size < FEWEST_PRIME_BITS || size > MOST_BITS) {
            return fail("a prime has %d to %d bits", FEWEST_PRIME_BITS, MOST_BITS);
        }
        total += shape->prime_bits[i] = (int)size;
    }
    return total == bits || fail("the sizes of the primes must add up to bits");
}

static void choose_exponents(rsa_key *key, const rsa_shape *shape, const BIGNUM *phi) {
    do {
        if (shape->kind == E_QUARTER) {
            random_prime(key->owner, key->e, shape->bits / 4, 1, 0);
        } else if (shape->kind == E_FULL) {
            random_below(key->owner, key->e, phi);
            must(BN_set_bit(key->e, 0));
        } else {
            must(BN_set_word(key->e, shape->e));
        }
    } while (!number_invert(key->owner, key->d, key->e, phi));
}

rsa_key *rsa_generate(arithmetic *owner, const rsa_shape *shape) {
    rsa_key *key = rsa_key_new(owner);
    BN_CTX_start(owner->scratch);
    BIGNUM *phi = secret_temporary(owner), *order = secret_temporary(owner);
    BIGNUM *product = secret_temporary(owner);
    must(BN_one(product) && BN_one(phi));
    for (size_t i = 0; i < shape->primes; i++) {
        rsa_factor *factor = rsa_add_factor(key);
        /* There is no inverse if the prime has been drawn before. */
        do {
            random_prime(owner, factor->prime, shape->prime_bits[i], shape->primes,
                         shape->kind == E_GIVEN ? shape->e : 0);
        } while (i > 0 &&
                 !number_invert(owner, factor->coefficient, i > 1 ? product : factor->prime,
                                i > 1 ? factor->prime : product));
        must(BN_mul(product, product, factor->prime, owner->scratch) &&
             BN_sub(order, factor->prime, BN_value_one()) &&
             BN_mul(phi, phi, order, owner->scratch));
    }
    must(BN_copy(key->n, product));
    key->d = secret_new();
    choose_exponents(key, shape, phi);
    for (rsa_factor *factor = key->factors; factor < key->factors + key->primes; factor++) {
        must(BN_sub(order, factor->prime, BN_value_one()) &&
             BN_mod(factor->exponent, key->d, order, owner->scratch));
    }
    BN_CTX_end(owner->scratch);
    if (!rsa_key_complete(key)) {
        rsa_key_free(key);
        return NULL;
    }
    return key;
}
