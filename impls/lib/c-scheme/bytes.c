#include "bytes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(3);
    }
    return memory;
}

uint8_t *buffer_resize(buffer *self, size_t size) {
    if (!self->data || size > self->capacity) {
        uint8_t *larger = allocate(size, 1);
        if (self->data) {
            memcpy(larger, self->data, self->size);
        }
        buffer_free(self);
        self->data = larger;
        self->capacity = size;
    }
    self->size = size;
    return self->data;
}

void buffer_set(buffer *self, bytes contents) {
    uint8_t *data = buffer_resize(self, contents.size);
    if (contents.size) {
        memcpy(data, contents.data, contents.size);
    }
}

void buffer_free(buffer *self) {
    if (self->data) {
        explicit_bzero(self->data, self->capacity);
        free(self->data);
    }
    *self = (buffer){0};
}

static size_t record_index(const record *self, const char *name) {
    size_t i = 0;
    while (i < self->count && strcmp(self->names[i], name) != 0) {
        i++;
    }
    return i;
}

const buffer *record_find(const record *self, const char *name) {
    size_t i = record_index(self, name);
    return i < self->count ? &self->values[i] : NULL;
}

buffer *record_field(record *self, const char *name) {
    size_t i = record_index(self, name);
    if (i == self->count) {
        if (i == RECORD_FIELDS || strlen(name) >= FIELD_NAME_SIZE) {
            return NULL;
        }
        strcpy(self->names[self->count++], name);
    }
    return &self->values[i];
}

void record_free(record *self) {
    for (size_t i = 0; i < self->count; i++) {
        buffer_free(&self->values[i]);
    }
    self->count = 0;
}
