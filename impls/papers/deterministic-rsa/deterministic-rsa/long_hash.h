/* The hashes of a signature: fixed ones, and those whose output has any length. */
#ifndef SIGBENCH_LONG_HASH_H
#define SIGBENCH_LONG_HASH_H

#include <openssl/evp.h>

#include "numbers.h"

typedef struct {
    enum { HASH_FIXED, HASH_MGF1, HASH_SHAKE } kind;
    EVP_MD *digest;
    EVP_MD_CTX *absorbed, *block;
    size_t size;
    /* The byte that names it in the trailer of X9.31 and ISO 9796-2. */
    uint8_t identifier;
    /* PKCS#1's DigestInfo, up to the hash itself. */
    buffer prefix;
} long_hash;

/* From the parameters hash, hash_bits and bits. Close it even if this fails. */
bool long_hash_open(long_hash *self, OSSL_LIB_CTX *library, const json_t *parameters);
void long_hash_close(long_hash *self);
/* Writes self->size bytes. */
void long_hash_compute(long_hash *self, bytes message, uint8_t *out);

#endif
