/*
 * wide.h for the AVR. The assembler's macros unroll every loop, and compute the registers' numbers.
 * Arguments come in r24, r22 and r20. The scratch memory makes it unsafe in an interrupt.
 */
#ifdef __AVR__

/* W is a number in r2 to r25. A and B are its halves. */
W = 2
A = 2
B = 14
/* A product's running sum turns through three registers from here. */
SUM = 26
ZERO = 29

    .lcomm product, 48
    .lcomm middle, 24
    .lcomm pointers, 6
    .lcomm sign, 1

.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
\name:
.endm

/* Repeats one instruction for i from `first`, so many times. */
.macro each first, count, line:vararg
    i = \first
    .rept \count
    \line
    i = i + 1
    .endr
.endm

/* W[first...] op= the bytes at `address`. `start` is op without a carry. */
.macro with_memory start, op, first, count, address
    i = 0
    .rept \count
    lds r0, \address + i
    .if i == 0
    \start W + \first, r0
    .else
    \op W + \first + i, r0
    .endif
    i = i + 1
    .endr
.endm

.macro point_at slot
    lds r30, pointers + 2 * \slot
    lds r31, pointers + 2 * \slot + 1
.endm

.macro enter_product
    each 2, 16, push i
    push r28
    push r29
    each 0, 2, sts pointers + i, 24 + i
    clr ZERO
.endm

.macro leave_product
    pop r29
    pop r28
    each 0, 16, pop 17 - i
    ret
.endm

/* 2^192 is 2^64 + 1: W op= r26 (2^64 + 1). If that overflows, W is so near an end that the second
   correction stays in nine bytes. r1 must be 0. */
.macro fold start, op
    .irp count, 15, 0
    \start W, r26
    each 1, 7, \op W + i, r1
    \op W + 8, r26
    .if \count
    each 9, \count, \op W + i, r1
    clr r26
    rol r26
    .endif
    .endr
.endm

.macro field_sum name, start, op
function \name
    each 2, 16, push i
    push r24
    push r25
    movw r30, r22
    movw r26, r20
    each 0, 24, ld W + i, Z+
    i = 0
    .rept 24
    ld r0, X+
    .if i == 0
    \start W, r0
    .else
    \op W + i, r0
    .endif
    i = i + 1
    .endr
    clr r26
    rol r26
    fold \start, \op
    pop r31
    pop r30
    each 0, 24, st Z+, W + i
    each 0, 16, pop 17 - i
    ret
.endm

field_sum field_add, add, adc
field_sum field_subtract, sub, sbc

/* Adds one product of two bytes to column k. */
.macro accumulate k, left, right
    mul \left, \right
    add SUM + (\k) % 3, r0
    adc SUM + (\k + 1) % 3, r1
    adc SUM + (\k + 2) % 3, ZERO
.endm

/* A times B, column by column, to 24 bytes at `address`. */
.macro half_product address
    mul A, B
    sts \address, r0
    mov SUM + 1, r1
    clr SUM + 2
    k = 1
    .rept 22
    clr SUM + (k + 2) % 3
    j = 0
    .rept 12
    .if k - j >= 0 && k - j < 12
    accumulate k, A + j, B + k - j
    .endif
    j = j + 1
    .endr
    sts \address + k, SUM + k % 3
    k = k + 1
    .endr
    sts \address + 23, SUM + 23 % 3
.endm

/* A half in registers becomes its distance from the high half at Z. The mask says it was less. */
.macro distance half, mask
    i = 0
    .rept 12
    ldd r0, Z + 12 + i
    .if i == 0
    sub \half, r0
    .else
    sbc \half + i, r0
    .endif
    i = i + 1
    .endr
    sbc \mask, \mask
    each 0, 12, eor \half + i, \mask
    sub \half, \mask
    each 1, 11, sbc \half + i, \mask
.endm

/* Karatsuba's three products L, M and H of the halves, joined in `product`. It leaves r1 at 0. */
function karatsuba
    each 0, 2, sts pointers + 2 + i, 22 + i
    each 0, 2, sts pointers + 4 + i, 20 + i
    movw r26, r22
    movw r30, r20
    each 0, 12, ld A + i, X+
    each 0, 12, ldd B + i, Z + i
    half_product product
    distance B, r27
    point_at 1
    distance A, r26
    /* 0xff where the two differences have one sign, so that M is subtracted. */
    eor r26, r27
    com r26
    sts sign, r26
    half_product middle
    each 0, 12, ldd A + i, Z + 12 + i
    point_at 2
    each 0, 12, ldd B + i, Z + 12 + i
    half_product product + 24

    /* Bytes 12 to 35 are (T, T) + (L low, H high) + or - M, where T = L high + H low. */
    clr r1
    each 0, 12, lds A + i, product + 12 + i
    with_memory add, adc, 0, 12, product + 24
    each 0, 6, movw B + 2 * i, A + 2 * i
    clr r26
    rol r26
    add B, r26
    each 1, 11, adc B + i, r1
    adc r26, r1
    with_memory add, adc, 0, 12, product
    with_memory adc, adc, 12, 12, product + 36
    adc r26, r1
    lds r27, sign
    mov r0, r27
    lsr r0
    i = 0
    .rept 24
    lds r0, middle + i
    eor r0, r27
    adc W + i, r0
    i = i + 1
    .endr
    adc r26, r27
    each 0, 24, sts product + 12 + i, W + i
    each 0, 12, lds B + i, product + 36 + i
    add B, r26
    each 1, 11, adc B + i, r1
    each 0, 12, sts product + 36 + i, B + i
    ret

/* In words of 64 bits: (c2, c1, c0) + (0, c3, c3) + (c4, c4, 0) + (c5, c5, c5). Ends the call. */
function reduce_and_leave
    each 0, 24, lds W + i, product + i
    clr r26
    with_memory add, adc, 0, 8, product + 24
    with_memory adc, adc, 8, 8, product + 24
    with_memory adc, adc, 16, 8, product + 32
    adc r26, r1
    with_memory add, adc, 0, 8, product + 40
    with_memory adc, adc, 8, 8, product + 40
    with_memory adc, adc, 16, 8, product + 40
    adc r26, r1
    with_memory add, adc, 8, 8, product + 32
    each 16, 8, adc W + i, r1
    adc r26, r1
    fold add, adc
    point_at 0
    each 0, 24, st Z+, W + i
    leave_product

function field_multiply
    enter_product
    call karatsuba
    jmp reduce_and_leave

function wide_multiply
    enter_product
    call karatsuba
    point_at 0
    ldi r26, lo8(product)
    ldi r27, hi8(product)
    .rept 48
    ld r0, X+
    st Z+, r0
    .endr
    leave_product

/* Columns of the products below the diagonal. Each two of them are doubled and added to one square,
   with r30 holding the first and r31 the carry. */
function field_square
    enter_product
    movw r30, r22
    each 0, 24, ld W + i, Z+
    clr r31
    clr SUM
    clr SUM + 1
    k = 0
    .rept 48
    clr SUM + (k + 2) % 3
    j = 0
    .rept 24
    .if k - j > j && k - j < 24
    accumulate k, W + j, W + k - j
    .endif
    j = j + 1
    .endr
    .if k % 2 == 0
    mov r30, SUM + k % 3
    .else
    mul W + k / 2, W + k / 2
    add r0, r31
    adc r1, ZERO
    clr r31
    .rept 2
    add r0, r30
    adc r1, SUM + k % 3
    adc r31, ZERO
    .endr
    sts product + k - 1, r0
    sts product + k, r1
    .endif
    k = k + 1
    .endr
    clr r1
    jmp reduce_and_leave

.macro masked_sum name, op
function \name
    movw r30, r24
    movw r26, r22
    clc
    .rept 24
    ld r0, X+
    and r0, r20
    ld r18, Z
    \op r18, r0
    st Z+, r18
    .endr
    sbc r24, r24
    ret
.endm

masked_sum wide_add, adc
masked_sum wide_subtract, sbc

function wide_less
    movw r30, r24
    movw r26, r22
    clc
    .rept 24
    ld r18, Z+
    ld r0, X+
    cpc r18, r0
    .endr
    sbc r24, r24
    ret

function wide_swap
    movw r30, r24
    movw r26, r22
    .rept 24
    ld r18, Z
    ld r19, X
    mov r0, r18
    eor r0, r19
    and r0, r20
    eor r18, r0
    eor r19, r0
    st Z+, r18
    st X+, r19
    .endr
    ret

function wide_halve
    movw r30, r24
    lsr r22
    i = 23
    .rept 24
    ldd r0, Z + i
    ror r0
    std Z + i, r0
    i = i - 1
    .endr
    ret

#else
    .section .note.GNU-stack, "", %progbits
#endif
