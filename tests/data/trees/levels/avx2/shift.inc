.macro fold by
    vmovq %rax, %xmm0
    vpsrlq $\by, %ymm0, %ymm1
    vpxor %ymm0, %ymm1, %ymm0
    vmovq %xmm0, %rax
    vzeroupper
.endm
