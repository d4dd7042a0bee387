#ifndef SIGBENCH_STACK_H
#define SIGBENCH_STACK_H

#include "operations.h"

/* Runs a call that has begun. *peak is the stack that it used in bytes, or 0 where unknown. */
bool run_measuring_stack(call *begun, size_t *peak);

#endif
