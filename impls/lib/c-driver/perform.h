/* One untimed execution, for the request perform and for the one-shot mode. */
#ifndef SIGBENCH_PERFORM_H
#define SIGBENCH_PERFORM_H

#include "scheme.h"

/* Returns the reply, or NULL after fail(). */
json_t *perform_request(scheme *opened, const json_t *request);
/* Takes the arguments after "once", and returns the exit status. */
int perform_once(int count, char **arguments);

#endif
