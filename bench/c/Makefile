# `make -C bench/c` times the C interface beside plain C loops.
BYTEFLIP_BUILD = ../../target
include ../../capi/byteflip.mk

program = $(BYTEFLIP_BUILD)/c/bench

.PHONY: run build
run: build
	@$(program)

build: $(program)

$(program): bench.c $(BYTEFLIP_LIB)
	$(CC) -O3 -Wall -Wextra -Werror $(BYTEFLIP_CFLAGS) -o $@ $^

# `make -C bench/c flash` prints the bytes that calls add to a Cortex-M0 program built for size,
# with what they draw from newlib and libgcc.
.PHONY: flash
flash:
	@archive=$$(MAKEFLAGS= CARGO_TARGET_DIR=$(BYTEFLIP_BUILD)/for-size CARGO_PROFILE_RELEASE_OPT_LEVEL=s \
	    ../../capi/build-archive thumbv6m-none-eabi) && \
	for calls in \
	    'byteflip_ttf_decode_in_place(pointer, number, pointer, BYTEFLIP_BIG)' \
	    'byteflip_ttf_decode(pointer, number, pointer, number, pointer, BYTEFLIP_BIG)' \
	    'byteflip_swap(pointer, number, 2)' \
	    'byteflip_decode(pointer, pointer, number, 2, BYTEFLIP_BIG)' \
	    'byteflip_layout_parse(pointer, pointer, pointer), byteflip_layout_swap(pointer, pointer, number)'; do \
	    arm-none-eabi-gcc -mcpu=cortex-m0 -Os -nostartfiles --specs=nano.specs -Wl,--gc-sections,-z,noexecstack \
	        $(BYTEFLIP_CFLAGS) "-DCALLS=$$calls" -o "$$archive.elf" flash.c "$$archive" || exit; \
	    arm-none-eabi-size "$$archive.elf" | awk -v calls="$$calls" 'END { gsub(/\([^)]*\)/, "", calls); print $$1, calls }'; \
	done

# `make -C bench/c stack` prints the stack that layouts from text take on a Cortex-M3.
.PHONY: stack
stack:
	@$(MAKE) -s -C ../../capi/examples/firmware run MAIN=$(CURDIR)/stack.c \
	    BYTEFLIP_BUILD=$(abspath $(BYTEFLIP_BUILD)) OUT=$(abspath $(BYTEFLIP_BUILD))/c/stack
