#include "records.h"

#include <string.h>

void put_bytes(buffer *out, bytes value) {
    size_t start = out->size;
    uint8_t *data = buffer_resize(out, start + value.size);
    if (value.size) {
        memcpy(data + start, value.data, value.size);
    }
}

static void put_big_endian(buffer *out, uint64_t value, size_t size) {
    uint8_t encoded[8];
    for (size_t i = size; i--; value >>= 8) {
        encoded[i] = (uint8_t)value;
    }
    put_bytes(out, (bytes){encoded, size});
}

void put_number(buffer *out, uint64_t value) {
    put_big_endian(out, value, 8);
}

void put_block(buffer *out, bytes value) {
    put_big_endian(out, value.size, 4);
    put_bytes(out, value);
}

bytes take_bytes(reader *in, size_t size) {
    if ((in->broken |= size > in->rest.size)) {
        return (bytes){0};
    }
    in->rest = (bytes){in->rest.data + size, in->rest.size - size};
    return (bytes){in->rest.data - size, size};
}

static uint64_t big_endian(bytes encoded) {
    uint64_t value = 0;
    for (size_t i = 0; i < encoded.size; i++) {
        value = value << 8 | encoded.data[i];
    }
    return value;
}

uint64_t take_number(reader *in) {
    return big_endian(take_bytes(in, 8));
}

bytes take_block(reader *in) {
    return take_bytes(in, big_endian(take_bytes(in, 4)));
}
