#include <avr/sleep.h>

#include "device.h"

static volatile uint16_t zero;

__attribute__((noinline, unused)) static uint16_t descend(uint16_t depth) {
    volatile uint16_t kept = depth;
    return depth + zero == 60000 ? 0 : descend(depth + 1) + kept;
}

__attribute__((noinline)) static void use_frame(uint16_t size) {
    volatile uint8_t frame[size];
    frame[zero] = 1;
    (void)frame;
}

static void keygen(void) {
#if defined(FAULT_jump)
    ((void (*)(void))(zero + 0x7000))();
#elif defined(FAULT_restart)
    ((void (*)(void))zero)();
#elif defined(FAULT_write)
    *(volatile uint8_t *)(zero + 0x9000) = 1;
#elif defined(FAULT_recursion)
    descend(0);
#elif defined(FAULT_frame)
    use_frame(zero + 9000);
#elif defined(FAULT_loop)
    while (!zero) {
    }
#elif defined(FAULT_sleep)
    sleep_mode();
#endif
    __builtin_avr_delay_cycles(1000000);
    use_frame(zero + 3000);
    output("secret_key", "s", 1);
    output("public_key", "p", 1);
}

static void verify(void) {
    ((void (*)(void))zero)();
}

const device_operation *device_operations(void) {
    static const device_operation operations[] = {{"keygen", keygen}, {"verify", verify}, {0}};
    return operations;
}
