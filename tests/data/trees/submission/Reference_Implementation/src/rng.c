/* CTR_DRBG of SP 800-90A, block by block. Without randombytes_init, every process draws the same.
 */
#include "rng.h"

#include <openssl/evp.h>
#include <string.h>

static unsigned char state[48];

static void next_block(unsigned char *out) {
    int size;
    for (int i = 47; i >= 32 && ++state[i] == 0; i--) {
    }
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    EVP_EncryptInit(cipher, EVP_aes_256_ecb(), state, NULL);
    EVP_EncryptUpdate(cipher, out, &size, state + 32, 16);
    EVP_CIPHER_CTX_free(cipher);
}

static void update(const unsigned char *entropy) {
    unsigned char next[48];
    for (int i = 0; i < 48; i += 16) {
        next_block(next + i);
    }
    for (int i = 0; i < 48; i++) {
        state[i] = next[i] ^ (entropy ? entropy[i] : 0);
    }
}

void randombytes_init(const unsigned char *entropy) {
    memset(state, 0, sizeof state);
    update(entropy);
}

int randombytes(unsigned char *out, unsigned long long size) {
    unsigned char block[16];
    for (unsigned long long done = 0; done < size; done += 16) {
        next_block(block);
        memcpy(out + done, block, size - done < 16 ? size - done : 16);
    }
    update(NULL);
    return 0;
}
