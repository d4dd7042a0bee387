/* Byte strings: borrowed (bytes), owned (buffer), and named (record). */
#ifndef SIGBENCH_BYTES_H
#define SIGBENCH_BYTES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} bytes;

/* All zero is an empty buffer. Its memory is wiped whenever it is given back. */
typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} buffer;

#define RECORD_FIELDS 8
#define FIELD_NAME_SIZE 32

typedef struct {
    size_t count;
    char names[RECORD_FIELDS][FIELD_NAME_SIZE];
    buffer values[RECORD_FIELDS];
} record;

/* Zeroed memory. Running out of it ends the process, so no caller checks. */
void *allocate(size_t count, size_t size);

/* Sets the size and keeps the contents that fit. Returns the data, never NULL. */
uint8_t *buffer_resize(buffer *self, size_t size);
void buffer_set(buffer *self, bytes contents);
void buffer_free(buffer *self);

static inline bytes buffer_bytes(const buffer *self) {
    return (bytes){self->data, self->size};
}

/* NULL if there is no such field. */
const buffer *record_find(const record *self, const char *name);
/* Finds or adds a field. NULL if the record is full or the name is too long. */
buffer *record_field(record *self, const char *name);
void record_free(record *self);

#endif
