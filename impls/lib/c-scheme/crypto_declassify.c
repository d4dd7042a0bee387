#include "crypto_declassify.h"

/* Weak, since a scheme may bring its own. Under the audit, valgrind replaces either. */
__attribute__((weak)) void crypto_declassify(void *data, unsigned long long size) {
    (void)data, (void)size;
}
