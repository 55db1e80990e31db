//! Run tests on big- and little-endian targets under QEMU.
