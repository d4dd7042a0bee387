#include "../sign.h"

int main(void) {
    uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
    return crypto_sign_keypair(pk, sk);
}
