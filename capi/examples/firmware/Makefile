# `make run` builds the firmware and starts it in QEMU.
BYTEFLIP_TARGET = thumbv7m-none-eabi
include ../../byteflip.mk

CC = arm-none-eabi-gcc
AR = arm-none-eabi-ar
CFLAGS = -mcpu=cortex-m3 -mthumb -Os -Wall -Wextra $(BYTEFLIP_CFLAGS)
LDFLAGS = --specs=nano.specs --specs=rdimon.specs -nostartfiles -T link.ld -Wl,--gc-sections,-z,noexecstack
MAIN = main.c
OUT = target

$(OUT)/firmware.elf: $(MAIN) startup.c link.ld $(BYTEFLIP_LIB)
	mkdir -p $(OUT)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -Wl,-Map=$(OUT)/firmware.map -o $@ $(MAIN) startup.c $(BYTEFLIP_LIB)

.PHONY: run
run: $(OUT)/firmware.elf
	qemu-system-arm -M lm3s6965evb -display none -monitor none -serial null \
	    -semihosting-config enable=on,target=native -kernel $<
