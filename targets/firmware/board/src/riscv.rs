core::arch::global_asm!(
    r#"
    .section .text.start, "ax"
    .globl _start
_start:
    la sp, _stack_start
    la t0, 1f
    csrw mtvec, t0
    tail {start}

    .balign 4
1:  la sp, _stack_start
    tail {fault}
    "#,
    start = sym crate::start,
    fault = sym crate::fault,
);
