// The section starts a page, as EBase demands. Every exception vector in it leads to `fault`: the
// padding between them is `nop`. The stack begins with the 16 bytes that a callee may use.
core::arch::global_asm!(
    r#"
    .section .text.start, "ax"
    .set push
    .set reorder
1:  .space 0x200
    la $sp, _stack_start - 16
    j {fault}

    .globl _start
_start:
    la $sp, _stack_start - 16
    la $8, 1b
    mtc0 $8, $15, 1     # EBase
    mtc0 $0, $12        # Status: use EBase, and mask interrupts
    ehb
    j {start}
    .set pop
    "#,
    start = sym crate::start,
    fault = sym crate::fault,
);
