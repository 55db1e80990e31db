//! What scalar code must know about the CPU. `cargo matrix bench` counts the result.

/// Whether this CPU loads an unaligned word byte by byte. On Arm, those are the ones too old or too
/// small for atomics.
pub(crate) const STRICT_ALIGNMENT: bool = cfg!(any(
    all(target_arch = "arm", not(target_has_atomic = "32")),
    target_arch = "sparc",
    target_arch = "sparc64",
));

/// Whether to tell the compiler that a number is aligned. On these CPUs that saves nothing, and it
/// costs: asking stops loops over arrays from being vectorised, and PowerPC's compiler gathers a
/// record's fields into vectors at a loss.
pub(crate) const USES_ALIGNMENT: bool = !cfg!(any(
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_arch = "powerpc",
    target_arch = "powerpc64"
));

/// Whether the compiler unrolls a counted loop by itself, and to suit the registers.
pub(crate) const UNROLLS_LOOPS: bool = cfg!(target_arch = "arm");

/// Whether a value of `width` bytes, aligned to `align`, is best reversed one byte at a time.
#[inline(always)]
pub(crate) const fn moves_bytes(width: usize, align: usize) -> bool {
    let is_unaligned = !width.is_power_of_two() || (align < width && align < align_of::<u64>());
    if cfg!(any(target_arch = "riscv32", target_arch = "riscv64")) {
        !cfg!(target_feature = "zbb") || is_unaligned
    } else if cfg!(any(target_arch = "mips", target_arch = "mips64")) {
        // It loads unaligned words, but has no quick way with halves.
        !width.is_multiple_of(4)
    } else {
        STRICT_ALIGNMENT && is_unaligned
    }
}
