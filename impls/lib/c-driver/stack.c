/* Peak stack: run on a painted stack of our own, and see how much paint is gone. */
#include "stack.h"

#ifdef __SANITIZE_ADDRESS__

/* The sanitizer pads frames and does not follow a change of stack. */
bool run_measuring_stack(call *begun, size_t *peak) {
    *peak = 0;
    return begun->operation->run(begun);
}

#else

#include <string.h>
#include <ucontext.h>

#define STACK_SIZE ((size_t)8 << 20)
#define PAINT 0xa5
#define STRIDE ((size_t)4096)

/* Kept between calls, since painting all of it takes longer than most operations. */
static uint8_t *stack;
static call *current;
static bool succeeded;

static void run_current(void) {
    succeeded = current->operation->run(current);
}

static size_t count_untouched(void) {
    uint8_t paint[STRIDE];
    memset(paint, PAINT, STRIDE);
    size_t count = 0;
    while (count < STACK_SIZE && memcmp(stack + count, paint, STRIDE) == 0) {
        count += STRIDE;
    }
    while (count < STACK_SIZE && stack[count] == PAINT) {
        count++;
    }
    return count;
}

bool run_measuring_stack(call *begun, size_t *peak) {
    if (!stack) {
        /* Some code rounds its frames down to a multiple of as much as 1 KiB, so the peak would
         * depend on where the stack happens to begin. */
        uint8_t *memory = allocate(STACK_SIZE + STRIDE, 1);
        stack = memset(memory + -(uintptr_t)memory % STRIDE, PAINT, STACK_SIZE);
    }
    ucontext_t caller, callee;
    getcontext(&callee);
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    callee.uc_link = &caller;
    current = begun;
    makecontext(&callee, run_current, 0);
    swapcontext(&caller, &callee);

    *peak = STACK_SIZE - count_untouched();
    memset(stack + STACK_SIZE - *peak, PAINT, *peak);
    return succeeded;
}

#endif
