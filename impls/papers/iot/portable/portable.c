/* The firmware's code, run directly on the host. It also plays the authority. */
#include "device_scheme.h"
#include "suite.h"

typedef struct {
    const char *name;
    const void *value;
} named;

static const device_operation protocol_operations[] = {
    {"step", step_operation}, {"provision", provision_operation}, {0}};

static const named protocols[] = {
    {"ecdhe", &protocol_ecdhe},
    {"aq", &protocol_aq},
    {"aq-fixed", &protocol_aq_fixed},
    {"echmqv", &protocol_echmqv},
    {"echmqv-fixed", &protocol_echmqv_fixed},
    {"ecies", &protocol_ecies},
    {"signcryption", &protocol_signcryption},
    {NULL, NULL},
};
static const named operations[] = {
    {"ecdh", ecdh_operations},
    {"ecdsa", ecdsa_operations},
    {"bpv-ecdsa", bpv_ecdsa_operations},
    {NULL, protocol_operations},
};
static const named identities[] = {{"certificate", &identity_certificate}, {NULL, &identity_aq}};
static const named sources[] = {
    {"none", &source_none}, {"dtable", &source_dtable}, {"bpv", &source_bpv},
    {"dbpv", &source_dbpv}, {NULL, &source_table},
};

suite chosen;
static device_call *current;

/* The last entry has no name, and is the default. */
static const void *look_up(const named *entry, const char *name) {
    while (entry->name && strcmp(entry->name, name) != 0) {
        entry++;
    }
    return entry->value;
}

int32_t device_serve(uint8_t service, const char *name, uint32_t number, void *data,
                     uint16_t size) {
    return device_answer(current, service, name, number, data, size);
}

flash_address key_address(void) {
    return current->secret_key.data;
}

static bool run_from(const device_operation *op, const char *name) {
    while (op->name && strcmp(op->name, name) != 0) {
        op++;
    }
    if (op->name) {
        op->run();
    }
    return op->name != NULL;
}

static bool are_in_range(const json_t *parameters, bool draws_subsets) {
    int64_t n = parameter_integer(parameters, "n"), k = parameter_integer(parameters, "k");
    return (!draws_subsets || (2 <= k && k <= MOST_SUBSET && k < n && n <= MOST_PAIRS)) &&
           (uint64_t)parameter_integer(parameters, "receivers") <= MOST_RECEIVERS;
}

bool device_execute(device_call *call) {
    const char *name = call->scheme->base.class->name;
    const json_t *parameters = call->scheme->parameters;
    current = call;
    chosen = (suite){look_up(protocols, name),
                     look_up(identities, parameter_text(parameters, "identity")),
                     look_up(sources, parameter_text(parameters, "precompute"))};
    if (!are_in_range(parameters, chosen.source->pairs || strcmp(name, "bpv-ecdsa") == 0)) {
        return fail("k, n or receivers is out of range");
    }
    return run_from(look_up(operations, name), call->op) ||
           run_from(self_test_operations, call->op) ||
           fail("%s has no operation '%s'", name, call->op);
}

const scheme_class *const offered_schemes[] = {
    DEVICE_SCHEME("ecdhe"),
    DEVICE_SCHEME("aq"),
    DEVICE_SCHEME("aq-fixed"),
    DEVICE_SCHEME("echmqv"),
    DEVICE_SCHEME("echmqv-fixed"),
    DEVICE_SCHEME("ecies"),
    DEVICE_SCHEME("signcryption"),
    DEVICE_SCHEME("ecdh"),
    DEVICE_SCHEME("ecdsa"),
    DEVICE_SCHEME("bpv-ecdsa"),
    NULL,
};

const char *library_version(void) {
    return "its own P-192 in portable C";
}
