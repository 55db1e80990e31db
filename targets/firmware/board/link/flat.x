/* All in RAM. QEMU's loader puts each section in place and clears .bss. */
INCLUDE memory.x
ENTRY(_start)

SECTIONS {
  .text : { KEEP(*(.text.start)) *(.text .text.*) } > RAM
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > RAM
  .data : { *(.data .data.* .sdata .sdata.* .got) } > RAM
  .bss : { *(.bss .bss.* .sbss .sbss.*) } > RAM
  .stack (NOLOAD) : ALIGN(16) { . += 64K; _stack_start = .; } > RAM
  /DISCARD/ : { *(.eh_frame .MIPS.abiflags .reginfo) }
}

_spare_start = _stack_start;
_spare_end = ORIGIN(RAM) + LENGTH(RAM);
