/* The MIPS Malta, through the unmapped segment. QEMU's loader uses the first mebibyte. */
MEMORY {
  RAM : ORIGIN = 0x80100000, LENGTH = 32M
}
