/*
 * Stands between the driver and code on the NIST interface, by the linker's --wrap.
 *
 * Each argument gets memory of exactly the size that the interface promises, so that the tools see
 * any access beyond it. Outputs start uninitialised, so that valgrind sees bytes left unwritten.
 */
#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <string.h>

#include "sigbench_nist.h"

extern const struct sigbench_nist __real_sigbench_nist;
struct sigbench_nist __wrap_sigbench_nist;

#define SCHEME __real_sigbench_nist

static unsigned char *exact(size_t size) {
    unsigned char *block = malloc(size);
    if (!block) {
        abort();
    }
    if (size == 0) {
        /* AddressSanitizer would allow one byte. */
        ASAN_POISON_MEMORY_REGION(block, 1);
    }
    return block;
}

static unsigned char *exact_copy(const unsigned char *data, size_t size) {
    return size ? memcpy(exact(size), data, size) : exact(0);
}

static void hand_back(unsigned char *to, unsigned char *data, size_t size) {
    memcpy(to, data, size);
    free(data);
}

static int exact_keypair(unsigned char *public_key, unsigned char *secret_key) {
    unsigned char *public = exact(SCHEME.public_bytes), *secret = exact(SCHEME.secret_bytes);
    int status = SCHEME.keypair(public, secret);
    hand_back(public_key, public, SCHEME.public_bytes);
    hand_back(secret_key, secret, SCHEME.secret_bytes);
    return status;
}

static int exact_sign(unsigned char *out, void *length, unsigned char *message, size_t size,
                      unsigned char *secret_key) {
    size_t room = size + SCHEME.signature_bytes;
    unsigned char *made = exact(room), *input = exact_copy(message, size);
    unsigned char *secret = exact_copy(secret_key, SCHEME.secret_bytes);
    int status = SCHEME.sign(made, length, input, size, secret);
    hand_back(out, made, room);
    hand_back(secret_key, secret, SCHEME.secret_bytes);
    free(input);
    return status;
}

static int exact_open(unsigned char *out, void *length, unsigned char *signed_message, size_t size,
                      unsigned char *public_key) {
    unsigned char *opened = exact(size), *input = exact_copy(signed_message, size);
    unsigned char *public = exact_copy(public_key, SCHEME.public_bytes);
    int status = SCHEME.open(opened, length, input, size, public);
    hand_back(out, opened, size);
    free(input);
    free(public);
    return status;
}

__attribute__((constructor)) static void stand_between(void) {
    __wrap_sigbench_nist = SCHEME;
    __wrap_sigbench_nist.keypair = exact_keypair;
    __wrap_sigbench_nist.sign = exact_sign;
    __wrap_sigbench_nist.open = exact_open;
}
