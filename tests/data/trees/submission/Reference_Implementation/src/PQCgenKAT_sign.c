/* Prints a response file. */
#include <stdio.h>

#include "api.h"
#include "rng.h"

#define ENTRIES 3

static void print(const char *name, const unsigned char *bytes, unsigned long long size) {
    printf("%s = ", name);
    while (size--) {
        printf("%02X", *bytes++);
    }
    puts("");
}

int main(void) {
    unsigned char entropy[48], seeds[ENTRIES][48], messages[ENTRIES][33 * ENTRIES];
    for (int i = 0; i < 48; i++) {
        entropy[i] = i;
    }
    randombytes_init(entropy);
    for (int i = 0; i < ENTRIES; i++) {
        randombytes(seeds[i], 48);
        randombytes(messages[i], 33 * (i + 1));
    }
    puts("# Toy\n");
    for (int i = 0; i < ENTRIES; i++) {
        unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
        unsigned char sm[CRYPTO_BYTES + 33 * ENTRIES];
        unsigned long long mlen = 33 * (i + 1), smlen;
        randombytes_init(seeds[i]);
        crypto_sign_keypair(pk, sk);
        crypto_sign(sm, &smlen, messages[i], mlen, sk);
        printf("count = %d\n", i);
        print("seed", seeds[i], 48);
        printf("mlen = %llu\n", mlen);
        print("msg", messages[i], mlen);
        print("pk", pk, sizeof pk);
        print("sk", sk, sizeof sk);
        printf("smlen = %llu\n", smlen);
        print("sm", sm, smlen);
        puts("");
    }
}
