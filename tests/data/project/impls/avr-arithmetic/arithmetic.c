#include "suite.h"

const device_operation *device_operations(void) {
    return self_test_operations;
}
