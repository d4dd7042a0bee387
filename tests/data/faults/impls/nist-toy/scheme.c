/* Lamport's signatures, with parts of 16 bytes. The message follows the signature. */
#include <pthread.h>
#include <semaphore.h>
#include <sodium/crypto_generichash.h>
#include <string.h>

#include "api.h"
#include "randombytes.h"

#define PART 16
#ifndef VERIFIED_PARTS
#define VERIFIED_PARTS 256
#endif
#ifndef LENGTH_TYPE
#define LENGTH_TYPE size_t
#endif

static void digest(unsigned char out[32], const unsigned char *m, LENGTH_TYPE mlen) {
    crypto_generichash(out, 32, m, mlen, NULL, 0);
}

/* Where, in either key, the part lies that this bit of the digest chooses. */
static int chosen(const unsigned char *bits, int i) {
    return PART * (2 * i + (bits[i / 8] >> i % 8 & 1));
}

#if defined(BACKGROUND_THREAD) || defined(JOINED_THREAD)
static void *work(void *unused) {
    for (volatile int i = 0; i < 500000; i++) {
    }
    return unused;
}
#endif

#ifdef BACKGROUND_THREAD
static sem_t wanted;

static void *work_when_wanted(void *unused) {
    while (sem_wait(&wanted) == 0) {
        work(unused);
    }
    return unused;
}
#endif

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    randombytes(sk, CRYPTO_SECRETKEYBYTES);
    for (int i = 0; i < 512; i++) {
        crypto_generichash(pk + PART * i, PART, sk + PART * i, PART, NULL, 0);
    }
#ifdef SPILLS_KEY
    pk[CRYPTO_PUBLICKEYBYTES] = 0;
#endif
    return 0;
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
    unsigned char bits[32];
    digest(bits, m, mlen);
    for (int i = 0; i < 256; i++) {
        memcpy(sm + PART * i, sk + chosen(bits, i), PART);
    }
    memcpy(sm + CRYPTO_BYTES, m, mlen);
    *smlen = CRYPTO_BYTES + mlen;
#ifdef SPILLS_SIGNATURE
    sm[*smlen] = 0;
#endif
#ifdef BACKGROUND_THREAD
    static pthread_t thread;
    if (!thread) {
        sem_init(&wanted, 0, 0);
        pthread_create(&thread, NULL, work_when_wanted, NULL);
    }
    sem_post(&wanted);
#endif
#ifdef JOINED_THREAD
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
#endif
    return 0;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    unsigned char bits[32], hashed[PART];
    if (smlen < CRYPTO_BYTES) {
        return -1;
    }
    digest(bits, sm + CRYPTO_BYTES, smlen - CRYPTO_BYTES);
    for (int i = 0; i < VERIFIED_PARTS; i++) {
        crypto_generichash(hashed, PART, sm + PART * i, PART, NULL, 0);
        if (memcmp(hashed, pk + chosen(bits, i), PART) != 0) {
            return -1;
        }
    }
    *mlen = smlen - CRYPTO_BYTES;
    memcpy(m, sm + CRYPTO_BYTES, *mlen);
#ifdef SPILLS_MESSAGE
    m[-1] = 0;
#endif
    return 0;
}
