#include "blake2.h"

#include <sodium.h>
#include <string.h>

#include "scheme.h"

#define DIGEST crypto_generichash_blake2b_BYTES_MAX

static void digest_of(uint8_t out[DIGEST], hash_label label, uint8_t counter, bytes first,
                      bytes second) {
    uint8_t salt[crypto_generichash_blake2b_SALTBYTES] = {counter};
    uint8_t personal[crypto_generichash_blake2b_PERSONALBYTES] = {(uint8_t)label};
    crypto_generichash_blake2b_state state;
    crypto_generichash_blake2b_init_salt_personal(&state, NULL, 0, DIGEST, salt, personal);
    crypto_generichash_blake2b_update(&state, first.data, first.size);
    crypto_generichash_blake2b_update(&state, second.data, second.size);
    crypto_generichash_blake2b_final(&state, out, DIGEST);
}

void blake2(uint8_t *out, size_t size, hash_label label, bytes first, bytes second) {
    uint8_t seed[DIGEST], block[DIGEST];
    count_events("hashes", 1);
    digest_of(seed, label, 0, first, second);
    if (size <= DIGEST) {
        memcpy(out, seed, size);
    }
    for (size_t start = 0; size > DIGEST && start < size; start += DIGEST) {
        digest_of(block, label, (uint8_t)(1 + start / DIGEST), (bytes){seed, DIGEST}, (bytes){0});
        memcpy(out + start, block, size - start < DIGEST ? size - start : DIGEST);
    }
}
