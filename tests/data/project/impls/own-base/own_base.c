#include "evp_schemes.h"
#include "forward_secure.h"

static scheme_class renamed;

const scheme_class *const offered_schemes[] = {&renamed, FORWARD_SECURE_SCHEMES, NULL};

const char *library_version(void) {
    return "own base";
}

__attribute__((constructor)) static void derive_class(void) {
    renamed = evp_ed448;
    renamed.name = "renamed";
}
