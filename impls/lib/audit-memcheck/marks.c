/*
 * Tells valgrind's memcheck what to watch. The linker's --wrap puts this around the operations.
 *
 * Ordinarily it reports the outputs that have uninitialised bytes. Once a request has the input
 * secret_seed, the process looks for timing leaks instead: it marks all randomness as undefined,
 * and those bits of the secret key that are set in the input secret_mask. Memcheck then reports
 * each branch and address that depends on them.
 */
#include <stdlib.h>
#include <valgrind/memcheck.h>

#include "operations.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

bool __real_operation_find(const scheme *opened, const char *name, operation *found);
bool __real_input_parse(input *self, scheme *opened, const operation *op, bool is_shared);
bool __real_call_encode(call *self);

static bool marks_secrets;
/* The operation as the driver has it. The audit performs one at a time. */
static operation original;

/* Branches on an undefined value. If memcheck does not report this, its silence means nothing. */
__attribute__((noinline)) static void sigbench_canary(void) {
    static volatile int value;
    (void)VALGRIND_MAKE_MEM_UNDEFINED(&value, sizeof value);
    if (value) {
        value = 0;
    }
}

/* Secrets are watched only here, and not while the driver parses or encodes a key. */
static bool watched(bool (*step)(call *), call *c) {
    if (marks_secrets) {
        VALGRIND_ENABLE_ERROR_REPORTING;
    }
    sigbench_canary();
    bool done = step(c);
    if (marks_secrets) {
        VALGRIND_DISABLE_ERROR_REPORTING;
    }
    return done;
}

static bool watched_before(call *c) {
    return watched(original.before, c);
}

static bool watched_run(call *c) {
    if (!marks_secrets) {
        (void)VALGRIND_MAKE_MEM_UNDEFINED(c->made_signature.data, c->made_signature.capacity);
    }
    return watched(original.run, c);
}

bool __wrap_operation_find(const scheme *opened, const char *name, operation *found) {
    if (!__real_operation_find(opened, name, found)) {
        return false;
    }
    original = *found;
    found->before = original.before ? watched_before : NULL;
    found->run = watched_run;
    return true;
}

bool __wrap_input_parse(input *self, scheme *opened, const operation *op, bool is_shared) {
    const buffer *seed = record_find(&self->fields, "secret_seed");
    const buffer *mask = record_find(&self->fields, "secret_mask");
    const buffer *key = record_find(&self->fields, "secret_key");
    if (seed && !marks_secrets) {
        marks_secrets = true;
        VALGRIND_DISABLE_ERROR_REPORTING;
    }
    if (seed && opened->class->seed) {
        /* This reaches a generator of the scheme's own. Those of libraries are marked below. */
        (void)VALGRIND_MAKE_MEM_UNDEFINED(seed->data, seed->size);
        if (seed->size != SEED_SIZE || !opened->class->seed(opened, seed->data)) {
            return fail("cannot seed the scheme");
        }
    }
    if (mask && !(key && key->size == mask->size &&
                  VALGRIND_SET_VBITS(key->data, mask->data, mask->size) == 1)) {
        return fail("cannot mark the secret key");
    }
    return __real_input_parse(self, opened, op, is_shared);
}

static void report_undefined(const char *name, const buffer *output) {
    /* Once is enough to show that the marks work. */
    static bool has_reported;
    if (marks_secrets && has_reported) {
        return;
    }
    uint8_t *undefined = allocate(output->size, 1);
    (void)VALGRIND_GET_VBITS(output->data, undefined, output->size);
    size_t count = 0, first = 0;
    for (size_t i = output->size; i-- > 0;) {
        if (undefined[i]) {
            count++;
            first = i;
        }
    }
    free(undefined);
    if (count) {
        has_reported = true;
        VALGRIND_PRINTF("sigbench-output %s %zu %zu\n", name, count, first);
    }
    if (count && !marks_secrets) {
        /* This report says where the bytes come from. */
        (void)VALGRIND_CHECK_MEM_IS_DEFINED(output->data, output->size);
    }
}

bool __wrap_call_encode(call *self) {
    bool done = __real_call_encode(self);
    for (size_t i = 0; done && i < self->outputs.count; i++) {
        const buffer *output = &self->outputs.values[i];
        /* What is made from secrets should be undefined, which shows that the marks work. */
        if (!marks_secrets || !self->made_key) {
            report_undefined(self->outputs.names[i], output);
        }
        (void)VALGRIND_MAKE_MEM_DEFINED(output->data, output->size);
    }
    return done;
}

/* Valgrind calls the functions below in place of those they name, also from within a library. */

void I_REPLACE_SONAME_FNNAME_ZU(NONE, crypto_declassify)(void *data, unsigned long long size) {
    if (marks_secrets) {
        report_undefined("declassified", &(buffer){.data = data, .size = size});
        (void)VALGRIND_MAKE_MEM_DEFINED(data, size);
    }
}

/*
 * Marks what a generator writes. `out` and `size` name those two among its four arguments.
 * The generator's own branches are not the scheme's, and so are not reported.
 */
#define MARK_RANDOMNESS(library, function, out, size)                                              \
    long I_WRAP_SONAME_FNNAME_ZU(library, function)(long first, long second, long third,           \
                                                    long fourth) {                                 \
        OrigFn generator;                                                                          \
        long result;                                                                               \
        VALGRIND_GET_ORIG_FN(generator);                                                           \
        if (marks_secrets) {                                                                       \
            VALGRIND_DISABLE_ERROR_REPORTING;                                                      \
        }                                                                                          \
        CALL_FN_W_WWWW(result, generator, first, second, third, fourth);                           \
        if (marks_secrets) {                                                                       \
            VALGRIND_ENABLE_ERROR_REPORTING;                                                       \
            (void)VALGRIND_MAKE_MEM_DEFINED(&result, sizeof result);                               \
            (void)VALGRIND_MAKE_MEM_UNDEFINED(out, size);                                          \
        }                                                                                          \
        return result;                                                                             \
    }

/* In a library's name, Zd stands for a dot and Za for any text. */
MARK_RANDOMNESS(NONE, sigbench_random, first, second)
MARK_RANDOMNESS(libcZdsoZa, getrandom, first, second)
MARK_RANDOMNESS(libcZdsoZa, getentropy, first, second)
MARK_RANDOMNESS(libsodiumZdsoZa, randombytes_buf, first, second)
MARK_RANDOMNESS(libcryptoZdsoZa, RAND_bytes_ex, second, third)
MARK_RANDOMNESS(libcryptoZdsoZa, RAND_priv_bytes_ex, second, third)
