/* Hashes many values that are each as long as a digest, and so fit one block. */
#ifndef SIGBENCH_ELEMENT_HASH_H
#define SIGBENCH_ELEMENT_HASH_H

#include "bytes.h"

#define MOST_ELEMENT_SIZE 64

typedef struct {
    const char *name;
    size_t size;
    void (*of_message)(bytes message, uint8_t *digest);
    /* Reads and writes count * size bytes. */
    void (*of_elements)(const uint8_t *elements, size_t count, uint8_t *digests);
} element_hash;

/* NULL if there is none of that name. */
const element_hash *element_hash_named(const char *name);

#endif
