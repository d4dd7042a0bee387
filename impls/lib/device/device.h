/*
 * What firmware sees of the driver. docs/firmware.md is the guide.
 *
 * In the simulator each of these services costs the 150 or so cycles of its call, whatever it
 * moves. Names must be string literals, so that they stay in flash. The same code runs on the host.
 */
#ifndef SIGBENCH_DEVICE_H
#define SIGBENCH_DEVICE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __AVR__
#include <avr/pgmspace.h>
typedef uint32_t flash_address;
#define IN_FLASH PROGMEM
#define FLASH_ADDRESS(array) pgm_get_far_address(array)
#define FLASH_TEXT(text) PSTR(text)
/* For tables of constants, which the linker puts into the first 64 KB. */
#define flash_byte(pointer) pgm_read_byte(pointer)
#define flash_word(pointer) pgm_read_dword(pointer)
#define flash_read(out, address, size) memcpy_PF(out, address, size)
#else
#include <string.h>
typedef const uint8_t *flash_address;
#define IN_FLASH
#define FLASH_ADDRESS(array) (array)
#define FLASH_TEXT(text) (text)
#define flash_byte(pointer) (*(pointer))
#define flash_word(pointer) (*(pointer))
#define flash_read(out, address, size) memcpy(out, address, size)
#endif

typedef struct {
    const char *name;
    void (*run)(void);
} device_operation;

/* The firmware defines this. The list ends with an entry that has no name. */
const device_operation *device_operations(void);

typedef enum {
    SERVICE_INPUT_SIZE = 1,
    SERVICE_INPUT,
    SERVICE_OUTPUT,
    SERVICE_RANDOM,
    SERVICE_PARAMETER,
    SERVICE_COUNT,
    SERVICE_VERDICT,
    SERVICE_REFUSE,
    /* For the firmware's main(). */
    SERVICE_IS_OPERATION,
    SERVICE_KEY_ADDRESS,
    SERVICE_START,
    SERVICE_STOP,
} device_service;

int32_t device_serve(uint8_t service, const char *name, uint32_t number, void *data, uint16_t size);

/* -1 if there is no such input. */
#define input_size(name) device_serve(SERVICE_INPUT_SIZE, FLASH_TEXT(name), 0, 0, 0)
/* Copies up to `size` bytes, from `offset` on, and returns how many there were. */
#define input_read(name, offset, out, size) read_named(FLASH_TEXT(name), offset, out, size)
static inline uint16_t read_named(const char *name, uint32_t offset, void *out, uint16_t size) {
    return (uint16_t)device_serve(SERVICE_INPUT, name, offset, out, size);
}
/* Appends to an output. */
#define output(name, data, size)                                                                   \
    device_serve(SERVICE_OUTPUT, FLASH_TEXT(name), 0, (void *)(data), size)
#define random_bytes(out, size) device_serve(SERVICE_RANDOM, 0, 0, out, size)
/* One of the case's whole numbers. */
#define parameter(name) device_serve(SERVICE_PARAMETER, FLASH_TEXT(name), 0, 0, 0)
#define count(name, amount) device_serve(SERVICE_COUNT, FLASH_TEXT(name), amount, 0, 0)
#define verdict(valid) device_serve(SERVICE_VERDICT, 0, valid, 0, 0)
/* Makes the operation an error. Return afterwards. */
#define refuse(cause) device_serve(SERVICE_REFUSE, FLASH_TEXT(cause), 0, 0, 0)

/* The input secret_key is also in flash, after the program, so it may hold large tables. */
flash_address key_address(void);

#endif
