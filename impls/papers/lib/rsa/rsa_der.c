/* OpenSSL's own decoders stop at five primes, and cannot write a key that has none. */
#include <openssl/asn1t.h>
#include <openssl/err.h>
#include <openssl/x509.h>

#include "rsa_key.h"

// clang-format off
typedef struct { BIGNUM *prime, *exponent, *coefficient; } other_prime;
DEFINE_STACK_OF(other_prime)
ASN1_SEQUENCE(other_prime) = {
    ASN1_SIMPLE(other_prime, prime, CBIGNUM),
    ASN1_SIMPLE(other_prime, exponent, CBIGNUM),
    ASN1_SIMPLE(other_prime, coefficient, CBIGNUM),
} static_ASN1_SEQUENCE_END(other_prime)

typedef struct {
    int32_t version;
    BIGNUM *n, *e, *d, *p, *q, *dp, *dq, *qinv;
    STACK_OF(other_prime) *others;
} private_key;
ASN1_SEQUENCE(private_key) = {
    ASN1_EMBED(private_key, version, INT32),
    ASN1_SIMPLE(private_key, n, BIGNUM),
    ASN1_SIMPLE(private_key, e, BIGNUM),
    ASN1_SIMPLE(private_key, d, CBIGNUM),
    ASN1_SIMPLE(private_key, p, CBIGNUM),
    ASN1_SIMPLE(private_key, q, CBIGNUM),
    ASN1_SIMPLE(private_key, dp, CBIGNUM),
    ASN1_SIMPLE(private_key, dq, CBIGNUM),
    ASN1_SIMPLE(private_key, qinv, CBIGNUM),
    ASN1_SEQUENCE_OF_OPT(private_key, others, other_prime),
} static_ASN1_SEQUENCE_END(private_key)

typedef struct { BIGNUM *n, *e; } public_key;
ASN1_SEQUENCE(public_key) = {
    ASN1_SIMPLE(public_key, n, BIGNUM),
    ASN1_SIMPLE(public_key, e, BIGNUM),
} static_ASN1_SEQUENCE_END(public_key)

typedef struct { X509_ALGOR *algorithm; ASN1_BIT_STRING *key; } public_info;
ASN1_SEQUENCE(public_info) = {
    ASN1_SIMPLE(public_info, algorithm, X509_ALGOR),
    ASN1_SIMPLE(public_info, key, ASN1_BIT_STRING),
} static_ASN1_SEQUENCE_END(public_info)

/* NULL unless the item is all of the bytes. */
static void *decode(bytes encoded, const ASN1_ITEM *item) {
    // clang-format on
    const uint8_t *end = encoded.data;
    ASN1_VALUE *value = ASN1_item_d2i(NULL, &end, (long)encoded.size, item);
    ERR_clear_error();
    if (value && end != encoded.data + encoded.size) {
        ASN1_item_free(value, item);
        return NULL;
    }
    return value;
}

static void encode(const void *value, const ASN1_ITEM *item, buffer *encoded) {
    int size = ASN1_item_i2d(value, NULL, item);
    must(size > 0);
    uint8_t *out = buffer_resize(encoded, (size_t)size);
    ASN1_item_i2d(value, &out, item);
}

static bool is_rsa(const ASN1_OBJECT *algorithm) {
    char name[80];
    OBJ_obj2txt(name, sizeof name, algorithm, 0);
    return OBJ_obj2nid(algorithm) == NID_rsaEncryption ||
           fail("the key is for %s, but the case needs RSA", name);
}

static rsa_key *begin_key(arithmetic *owner, const BIGNUM *n, const BIGNUM *e, int bits) {
    if (BN_num_bits(n) != bits) {
        fail("the key has bits=%d, but the case has bits=%d", BN_num_bits(n), bits);
        return NULL;
    }
    rsa_key *key = rsa_key_new(owner);
    must(BN_copy(key->n, n) && BN_copy(key->e, e));
    return key;
}

static rsa_key *completed(rsa_key *key) {
    if (key && !rsa_key_complete(key)) {
        rsa_key_free(key);
        return NULL;
    }
    return key;
}

static void add_factor(rsa_key *key, const BIGNUM *prime, const BIGNUM *exponent,
                       const BIGNUM *coefficient) {
    rsa_factor *factor = rsa_add_factor(key);
    must(BN_copy(factor->prime, prime) && BN_copy(factor->exponent, exponent) &&
         (!coefficient || BN_copy(factor->coefficient, coefficient)));
}

static rsa_key *from_private(arithmetic *owner, const private_key *given, int bits) {
    int others = sk_other_prime_num(given->others);
    if (others > RSA_MOST_PRIMES - 2) {
        fail("the key has more than %d primes", RSA_MOST_PRIMES);
        return NULL;
    }
    rsa_key *key = begin_key(owner, given->n, given->e, bits);
    if (key) {
        must(BN_copy(key->d = secret_new(), given->d));
    }
    if (key && !(BN_is_zero(given->p) && BN_is_zero(given->q))) {
        add_factor(key, given->p, given->dp, NULL);
        add_factor(key, given->q, given->dq, given->qinv);
        for (int i = 0; i < others; i++) {
            const other_prime *other = sk_other_prime_value(given->others, i);
            add_factor(key, other->prime, other->exponent, other->coefficient);
        }
    }
    return completed(key);
}

rsa_key *rsa_load_secret(arithmetic *owner, bytes encoded, int bits) {
    PKCS8_PRIV_KEY_INFO *info = decode(encoded, ASN1_ITEM_rptr(PKCS8_PRIV_KEY_INFO));
    const ASN1_OBJECT *algorithm = NULL;
    int size;
    if (info && PKCS8_pkey_get0(&algorithm, &encoded.data, &size, NULL, info)) {
        encoded.size = (size_t)size;
    }
    private_key *given = decode(encoded, ASN1_ITEM_rptr(private_key));
    bool readable = (!algorithm || is_rsa(algorithm)) &&
                    (given || fail("not an RSA private key, or a damaged one"));
    rsa_key *key = readable ? from_private(owner, given, bits) : NULL;
    ASN1_item_free((ASN1_VALUE *)given, ASN1_ITEM_rptr(private_key));
    PKCS8_PRIV_KEY_INFO_free(info);
    return key;
}

rsa_key *rsa_load_public(arithmetic *owner, bytes encoded, int bits) {
    public_info *info = decode(encoded, ASN1_ITEM_rptr(public_info));
    if (info) {
        encoded = (bytes){ASN1_STRING_get0_data(info->key), (size_t)ASN1_STRING_length(info->key)};
    }
    public_key *given = decode(encoded, ASN1_ITEM_rptr(public_key));
    bool readable = (!info || is_rsa(info->algorithm->algorithm)) &&
                    (given || fail("not an RSA public key, or a damaged one"));
    rsa_key *key = readable ? completed(begin_key(owner, given->n, given->e, bits)) : NULL;
    ASN1_item_free((ASN1_VALUE *)given, ASN1_ITEM_rptr(public_key));
    ASN1_item_free((ASN1_VALUE *)info, ASN1_ITEM_rptr(public_info));
    return key;
}

static void encode_private(const rsa_key *key, buffer *encoded) {
    BIGNUM *zero = number_new();
    const rsa_factor none = {zero, zero, zero, NULL};
    const rsa_factor *p = key->primes ? &key->factors[0] : &none;
    const rsa_factor *q = key->primes ? &key->factors[1] : &none;
    private_key fields = {key->primes > 2, key->n,      key->e,      key->d,         p->prime,
                          q->prime,        p->exponent, q->exponent, q->coefficient, NULL};
    other_prime others[RSA_MOST_PRIMES];
    for (size_t i = 2; i < key->primes; i++) {
        const rsa_factor *factor = &key->factors[i];
        others[i] = (other_prime){factor->prime, factor->exponent, factor->coefficient};
        must((fields.others || (fields.others = sk_other_prime_new_null())) &&
             sk_other_prime_push(fields.others, &others[i]));
    }
    encode(&fields, ASN1_ITEM_rptr(private_key), encoded);
    sk_other_prime_free(fields.others);
    BN_free(zero);
}

void rsa_save_secret(const rsa_key *key, buffer *encoded) {
    encode_private(key, encoded);
    PKCS8_PRIV_KEY_INFO *info = PKCS8_PRIV_KEY_INFO_new();
    must(info && PKCS8_pkey_set0(info, OBJ_nid2obj(NID_rsaEncryption), 0, V_ASN1_NULL, NULL,
                                 OPENSSL_memdup(encoded->data, encoded->size), (int)encoded->size));
    encode(info, ASN1_ITEM_rptr(PKCS8_PRIV_KEY_INFO), encoded);
    PKCS8_PRIV_KEY_INFO_free(info);
}

void rsa_save_public(const rsa_key *key, buffer *encoded) {
    encode(&(public_key){key->n, key->e}, ASN1_ITEM_rptr(public_key), encoded);
    public_info *info = (public_info *)ASN1_item_new(ASN1_ITEM_rptr(public_info));
    must(info &&
         X509_ALGOR_set0(info->algorithm, OBJ_nid2obj(NID_rsaEncryption), V_ASN1_NULL, NULL) &&
         ASN1_BIT_STRING_set(info->key, encoded->data, (int)encoded->size));
    /* With no unused bits. */
    info->key->flags = ASN1_STRING_FLAG_BITS_LEFT;
    encode(info, ASN1_ITEM_rptr(public_info), encoded);
    ASN1_item_free((ASN1_VALUE *)info, ASN1_ITEM_rptr(public_info));
}

size_t rsa_bare_public_size(const rsa_key *key) {
    const public_key fields = {key->n, key->e};
    return (size_t)ASN1_item_i2d((const ASN1_VALUE *)&fields, NULL, ASN1_ITEM_rptr(public_key));
}
