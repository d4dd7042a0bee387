#include "long_hash.h"

#include <openssl/x509.h>
#include <string.h>

#define MOST_SIZE 2048

/* Identifiers from 0xf1 up are ours: docs/deterministic-rsa.md lists them. */
static const struct hash_entry {
    const char *name, *digest;
    int kind;
    uint8_t identifier;
    const char *oid;
} hashes[] = {
    {"ripemd160", "RIPEMD160", HASH_FIXED, 0x31, "1.3.36.3.2.1"},
    {"sha1", "SHA1", HASH_FIXED, 0x33, "1.3.14.3.2.26"},
    {"sha224", "SHA224", HASH_FIXED, 0x38, "2.16.840.1.101.3.4.2.4"},
    {"sha256", "SHA256", HASH_FIXED, 0x34, "2.16.840.1.101.3.4.2.1"},
    {"sha384", "SHA384", HASH_FIXED, 0x36, "2.16.840.1.101.3.4.2.2"},
    {"sha512", "SHA512", HASH_FIXED, 0x35, "2.16.840.1.101.3.4.2.3"},
    {"mgf1-sha256", "SHA256", HASH_MGF1, 0xf1, "1.2.840.113549.1.1.8"},
    {"mgf1-sha512", "SHA512", HASH_MGF1, 0xf2, "1.2.840.113549.1.1.8"},
    {"shake128", "SHAKE128", HASH_SHAKE, 0xf3, "2.16.840.1.101.3.4.2.17"},
    {"shake256", "SHAKE256", HASH_SHAKE, 0xf4, "2.16.840.1.101.3.4.2.18"},
};

/* The algorithm's parameter is MGF1's inner hash, SHAKE's length in bits, or NULL. */
static void name_algorithm(const long_hash *self, X509_ALGOR *algorithm, const char *oid) {
    int type = V_ASN1_NULL;
    ASN1_STRING *parameter = NULL;
    if (self->kind == HASH_MGF1) {
        X509_ALGOR *inner = X509_ALGOR_new();
        must(inner &&
             X509_ALGOR_set0(inner, OBJ_nid2obj(EVP_MD_get_type(self->digest)), type, NULL) &&
             ASN1_item_pack(inner, ASN1_ITEM_rptr(X509_ALGOR), &parameter));
        X509_ALGOR_free(inner);
        type = V_ASN1_SEQUENCE;
    } else if (self->kind == HASH_SHAKE) {
        must((parameter = ASN1_INTEGER_new()) &&
             ASN1_INTEGER_set_uint64(parameter, 8 * self->size));
        type = V_ASN1_INTEGER;
    }
    must(X509_ALGOR_set0(algorithm, OBJ_txt2obj(oid, 1), type, parameter));
}

static void make_prefix(long_hash *self, const char *oid) {
    static const uint8_t blank[MOST_SIZE];
    X509_SIG *info = X509_SIG_new();
    X509_ALGOR *algorithm;
    ASN1_OCTET_STRING *digest;
    must(info);
    X509_SIG_getm(info, &algorithm, &digest);
    name_algorithm(self, algorithm, oid);
    must(ASN1_OCTET_STRING_set(digest, blank, (int)self->size));
    uint8_t *der = NULL;
    int size = i2d_X509_SIG(info, &der);
    must(size > 0);
    buffer_set(&self->prefix, (bytes){der, (size_t)size - self->size});
    OPENSSL_free(der);
    X509_SIG_free(info);
}

bool long_hash_open(long_hash *self, OSSL_LIB_CTX *library, const json_t *parameters) {
    const struct hash_entry *entry = hashes, *end = hashes + sizeof hashes / sizeof *hashes;
    while (entry < end && strcmp(entry->name, parameter_text(parameters, "hash")) != 0) {
        entry++;
    }
    if (entry == end || !(self->digest = EVP_MD_fetch(library, entry->digest, NULL))) {
        return fail("unknown hash '%.64s'", parameter_text(parameters, "hash"));
    }
    self->kind = (unsigned)entry->kind;
    self->identifier = entry->identifier;
    self->size = (size_t)parameter_integer(parameters, "hash_bits") / 8;
    if (self->kind == HASH_FIXED) {
        self->size = (size_t)EVP_MD_get_size(self->digest);
    } else if (strcmp(parameter_text(parameters, "hash_bits"), "half") == 0) {
        self->size = ((size_t)parameter_integer(parameters, "bits") + 15) / 16;
    }
    if (self->size == 0 || self->size > MOST_SIZE) {
        return fail("hash_bits must be half, or from 8 to %d", 8 * MOST_SIZE);
    }
    must((self->absorbed = EVP_MD_CTX_new()) && (self->block = EVP_MD_CTX_new()));
    make_prefix(self, entry->oid);
    return true;
}

void long_hash_close(long_hash *self) {
    EVP_MD_CTX_free(self->absorbed);
    EVP_MD_CTX_free(self->block);
    EVP_MD_free(self->digest);
    buffer_free(&self->prefix);
}

/* RFC 8017, appendix B.2.1, with the message as the seed. It is absorbed once for all blocks. */
static void squeeze_mgf1(long_hash *self, uint8_t *out) {
    uint8_t block[EVP_MAX_MD_SIZE];
    unsigned size;
    for (size_t done = 0, number = 0; done < self->size; done += size, number++) {
        const uint8_t counter[4] = {0, 0, (uint8_t)(number >> 8), (uint8_t)number};
        must(EVP_MD_CTX_copy_ex(self->block, self->absorbed) &&
             EVP_DigestUpdate(self->block, counter, sizeof counter) &&
             EVP_DigestFinal_ex(self->block, block, &size));
        memcpy(out + done, block, size < self->size - done ? size : self->size - done);
    }
}

void long_hash_compute(long_hash *self, bytes message, uint8_t *out) {
    must(EVP_DigestInit_ex2(self->absorbed, self->digest, NULL) &&
         EVP_DigestUpdate(self->absorbed, message.data, message.size));
    if (self->kind == HASH_MGF1) {
        squeeze_mgf1(self, out);
    } else if (self->kind == HASH_SHAKE) {
        must(EVP_DigestFinalXOF(self->absorbed, out, self->size));
    } else {
        must(EVP_DigestFinal_ex(self->absorbed, out, NULL));
    }
}
