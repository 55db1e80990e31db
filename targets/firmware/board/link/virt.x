/* QEMU's generic RISC-V board, which starts at the base of its RAM. */
MEMORY {
  RAM : ORIGIN = 0x80000000, LENGTH = 32M
}
