#include "config.h"
.include "shift.inc"

.text
.global toy_round
toy_round:
    imul $0x2545f491, %rdi, %rax
    fold 29
    ret
