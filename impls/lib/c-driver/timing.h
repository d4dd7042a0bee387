/* The requests load, time and fetch. Each returns its reply, or NULL after fail(). */
#ifndef SIGBENCH_TIMING_H
#define SIGBENCH_TIMING_H

#include "scheme.h"

json_t *timing_load(scheme *opened, const json_t *request);
json_t *timing_time(scheme *opened, const json_t *request);
json_t *timing_fetch(scheme *opened, const json_t *request);
/* Forgets all inputs and results, before their scheme is closed. */
void timing_clear(scheme *opened);
/* What the timed loop reads for an operation that does nothing. */
int64_t timing_empty_nanoseconds(void);

#endif
