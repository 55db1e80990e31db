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
