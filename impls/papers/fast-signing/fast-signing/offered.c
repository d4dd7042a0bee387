#include <sodium.h>

#include "aggregate.h"

extern const scheme_class condensed_rsa, pqntrusign, faas_rsa, faas_ntru, scra_rsa, scra_ntru,
    bpv_ecdsa;

const scheme_class *const offered_schemes[] = {&condensed_rsa, &pqntrusign, &faas_rsa,  &faas_ntru,
                                               &scra_rsa,      &scra_ntru,  &bpv_ecdsa, NULL};

const char *library_version(void) {
    static char version[192];
    snprintf(version, sizeof version, "%s; libsodium %s", arithmetic_version(),
             sodium_version_string());
    return version;
}
