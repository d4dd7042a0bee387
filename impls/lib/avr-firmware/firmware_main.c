/* The chip is reset for each operation. A write to GPIOR0 asks the simulator for a service. */
#include <avr/io.h>

#include "device.h"

__attribute__((noinline)) int32_t device_serve(uint8_t service, const char *name, uint32_t number,
                                               void *data, uint16_t size) {
    /* simulator.c reads this layout, and answers in `number`. */
    volatile struct {
        uint32_t number;
        const char *name;
        void *data;
        uint16_t size;
    } request = {number, name, data, size};
    GPIOR1 = (uint8_t)(uint16_t)&request;
    GPIOR2 = (uint8_t)((uint16_t)&request >> 8);
    __asm__ volatile("out %0, %1" : : "I"(_SFR_IO_ADDR(GPIOR0)), "r"(service) : "memory");
    return (int32_t)request.number;
}

flash_address key_address(void) {
    return (flash_address)device_serve(SERVICE_KEY_ADDRESS, 0, 0, 0, 0);
}

int main(void) {
    const device_operation *op = device_operations();
    while (op->name && !device_serve(SERVICE_IS_OPERATION, 0, 0, (void *)op->name,
                                     (uint16_t)__builtin_strlen(op->name))) {
        op++;
    }
    device_serve(SERVICE_START, 0, 0, 0, 0);
    if (op->name) {
        op->run();
    } else {
        refuse("the firmware has no such operation");
    }
    device_serve(SERVICE_STOP, 0, 0, 0, 0);
    return 0;
}
