#include <openssl/rand.h>
#include <string.h>

#include "device.h"
#include "device_scheme.h"

#define MOST_OUTPUT_SIZE (16 << 20)

static bytes find_input(const device_call *call, const char *name) {
    const char *const names[] = {"secret_key", "public_key", "message", "signature"};
    const bytes values[] = {call->secret_key, call->public_key, call->message, call->signature};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(name, names[i]) == 0 && values[i].data) {
            return values[i];
        }
    }
    const buffer *other = call->other_inputs ? record_find(call->other_inputs, name) : NULL;
    return other ? buffer_bytes(other) : (bytes){0};
}

static int32_t read_input(bytes input, uint32_t offset, uint8_t *out, uint16_t size) {
    size_t left = offset < input.size ? input.size - offset : 0;
    size_t copied = left < size ? left : size;
    if (copied) {
        memcpy(out, input.data + offset, copied);
    }
    return (int32_t)copied;
}

static bool append_output(record *outputs, const char *name, const uint8_t *data, uint16_t size) {
    buffer *field = record_field(outputs, name);
    if (!field || field->size > MOST_OUTPUT_SIZE) {
        return fail("the firmware's outputs are too many or too long");
    }
    size_t end = field->size + size;
    /* With room to grow, as tables come an entry at a time. */
    uint8_t *out = buffer_resize(field, end > field->capacity ? 2 * end : end);
    field->size = end;
    if (size) {
        memcpy(out + end - size, data, size);
    }
    return true;
}

int32_t device_answer(device_call *call, uint8_t service, const char *name, uint32_t number,
                      uint8_t *data, uint16_t size) {
    switch (service) {
    case SERVICE_INPUT_SIZE:
        return find_input(call, name).data ? (int32_t)find_input(call, name).size : -1;
    case SERVICE_INPUT:
        return read_input(find_input(call, name), number, data, size);
    case SERVICE_OUTPUT:
        call->refused |= !append_output(call->outputs, name, data, size);
        return 0;
    case SERVICE_RANDOM:
        call->refused |= RAND_priv_bytes_ex(call->scheme->library, data, size, 0) <= 0;
        return 0;
    case SERVICE_PARAMETER:
        return (int32_t)parameter_integer(call->scheme->parameters, name);
    case SERVICE_COUNT:
        count_events(name, number);
        return 0;
    case SERVICE_VERDICT:
        call->valid = number != 0;
        return 0;
    case SERVICE_IS_OPERATION:
        return strlen(call->op) == size && memcmp(call->op, data, size) == 0;
    default:
        call->refused = !fail("%s", service == SERVICE_REFUSE ? name : "no such service");
        return 0;
    }
}
