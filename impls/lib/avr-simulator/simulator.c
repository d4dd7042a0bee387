/* Runs one operation of a firmware on simavr's ATmega2560, and counts its cycles and its memory. */
#include <simavr/sim_avr.h>
#include <stdlib.h>
#include <string.h>

#include "device.h"
#include "firmware_image.h"

#define GPIOR0 0x3e
#define GPIOR1 0x4a
#define GPIOR2 0x4b
#define RAM_END (RAM_START + RAM_SIZE)
#define REQUEST_SIZE 10
#define MOST_NAME_SIZE 200
/* About a minute at 16 MHz. The parameter cycle_limit may name another. */
#define USUAL_CYCLE_LIMIT 1000000000

static avr_t *chip;

static struct {
    device_call *call;
    firmware_image image;
    avr_cycle_count_t started, stopped;
    char fault[128];
} run;

static void note_fault(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)avr, (void)arguments;
    if (level == LOG_ERROR && !run.fault[0]) {
        const char *cause = strstr(format, "Opcode")  ? "an invalid instruction"
                            : strstr(format, "write") ? "a write outside its memory"
                            : strstr(format, "read")  ? "a read outside its memory"
                                                      : "a jump outside its program";
        snprintf(run.fault, sizeof run.fault, "%s", cause);
    }
}

static size_t word_at(const uint8_t *place) {
    return (size_t)place[1] << 8 | place[0];
}

static uint32_t answer(uint8_t service, const uint8_t *request) {
    size_t data = word_at(request + 6), size = word_at(request + 8);
    char name[MOST_NAME_SIZE];
    snprintf(name, sizeof name, "%.199s", (const char *)chip->flash + word_at(request + 4));
    for (char *c = name; *c; c++) {
        *c = *c & 0x80 ? '?' : *c;
    }
    if (size && (data < RAM_START || data + size > RAM_END)) {
        strcpy(run.fault, "a buffer outside its memory");
    } else if (service == SERVICE_KEY_ADDRESS) {
        return (uint32_t)run.image.flash_size;
    } else if (service == SERVICE_START) {
        run.started = chip->cycle;
    } else if (service == SERVICE_STOP) {
        run.stopped = chip->cycle;
    } else {
        uint32_t number = (uint32_t)(word_at(request + 2) << 16 | word_at(request));
        return (uint32_t)device_answer(run.call, service, name, number, chip->data + data,
                                       (uint16_t)size);
    }
    return 0;
}

static void serve(avr_t *avr, avr_io_addr_t address, uint8_t service, void *unused) {
    (void)address, (void)unused;
    uint8_t *request = avr->data + (avr->data[GPIOR2] << 8 | avr->data[GPIOR1]);
    uint32_t number = answer(service, request);
    for (int i = 0; i < 4; i++) {
        request[i] = (uint8_t)(number >> 8 * i);
    }
}

static void do_not_wait(avr_t *avr, avr_cycle_count_t cycles) {
    (void)avr, (void)cycles;
}

static void make_chip(void) {
    avr_global_logger_set(note_fault);
    chip = avr_make_mcu_by_name("atmega2560");
    avr_init(chip);
    /* simavr reports a stray access but still makes it, so every address needs its memory. */
    free(chip->data);
    free(chip->flash);
    chip->data = allocate((1 << 16) + REQUEST_SIZE, 1);
    chip->flash = allocate(1 << 25, 1);
    chip->sleep = do_not_wait;
    chip->log = LOG_ERROR;
    avr_register_io_write(chip, GPIOR0, serve, NULL);
}

/* A new frame sets SPH before SPL, and in between the pointer is too low. */
static bool is_setting_stack_pointer(void) {
    const size_t out_mask = 0xfe0f, out_spl = 0xbe0d;
    return (word_at(chip->flash + chip->pc) & out_mask) == out_spl ||
           (word_at(chip->flash + chip->pc + 2) & out_mask) == out_spl;
}

/* Returns the lowest address that the stack reached, or 0 after fail(). */
static size_t run_to_end(avr_cycle_count_t limit) {
    size_t lowest = RAM_END - 1;
    avr_cycle_count_t end = chip->cycle + limit;
    while (!run.stopped) {
        avr_flashaddr_t address = chip->pc;
        int state = avr_run(chip);
        size_t pointer = word_at(chip->data + R_SPL);
        if ((pointer < lowest || pointer >= RAM_END) && !is_setting_stack_pointer()) {
            if (pointer + 1 < run.image.variables_end || pointer >= RAM_END) {
                return fail("the firmware overflowed its stack, at address 0x%x", address);
            }
            lowest = pointer;
        }
        if (run.fault[0] || chip->pc == 0 || chip->pc >= run.image.flash_size ||
            state == cpu_Crashed) {
            return fail("the firmware crashed at address 0x%x: %s", address,
                        run.fault[0] ? run.fault
                        : chip->pc   ? "a jump outside its program"
                                     : "it started again");
        }
        if (chip->cycle > end || state == cpu_Done) {
            return fail("the firmware never ends: it is at address 0x%x after %llu cycles", address,
                        (unsigned long long)(chip->cycle + limit - end));
        }
    }
    return lowest + 1;
}

bool device_execute(device_call *call) {
    if (!chip) {
        make_chip();
    }
    memset(&run, 0, sizeof run);
    run.call = call;
    memset(chip->flash, 0xff, FLASH_SIZE);
    if (!firmware_load(call->scheme, chip->flash, &run.image)) {
        return false;
    }
    size_t flash = run.image.flash_size + call->secret_key.size;
    if (flash > FLASH_SIZE) {
        return fail("the firmware and its key take %zu bytes, but the flash has %d", flash,
                    FLASH_SIZE);
    }
    if (call->secret_key.size) {
        memcpy(chip->flash + run.image.flash_size, call->secret_key.data, call->secret_key.size);
    }
    memset(chip->data, 0, RAM_END);
    avr_reset(chip);
    int64_t limit = parameter_integer(call->scheme->parameters, "cycle_limit");
    size_t lowest = run_to_end(limit > 0 ? (avr_cycle_count_t)limit : USUAL_CYCLE_LIMIT);
    if (lowest) {
        count_events("cycles", (int64_t)(run.stopped - run.started));
        report_size("flash", flash);
        report_size("stack", RAM_END - lowest);
        report_size("ram", RAM_END - lowest + run.image.variables_end - RAM_START);
    }
    return lowest != 0;
}

/* The build defines it from impl.yaml. */
const scheme_class *const offered_schemes[] = {FIRMWARE_SCHEMES NULL};

const char *library_version(void) {
    return "simavr, as an ATmega2560";
}
