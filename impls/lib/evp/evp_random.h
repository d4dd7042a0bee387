#ifndef SIGBENCH_EVP_RANDOM_H
#define SIGBENCH_EVP_RANDOM_H

#include <openssl/crypto.h>

#include "scheme.h"

/* From now on, all randomness in this library context, and in no other, comes from the seed. */
bool evp_seed_library(OSSL_LIB_CTX *library, const uint8_t seed[SEED_SIZE]);

#endif
