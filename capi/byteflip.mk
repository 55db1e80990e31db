# For GNU Make. Set BYTEFLIP_TARGET (a Rust target or target file; the default is this machine),
# include this file, compile with $(BYTEFLIP_CFLAGS), and depend on and link $(BYTEFLIP_LIB).

BYTEFLIP_DIR := $(dir $(lastword $(MAKEFILE_LIST)))
ifndef BYTEFLIP_TARGET
BYTEFLIP_TARGET := $(shell rustc --print host-tuple)
endif
BYTEFLIP_BUILD ?= $(or $(CARGO_TARGET_DIR),target)

BYTEFLIP_CFLAGS := -I$(BYTEFLIP_DIR)include
BYTEFLIP_LIB := $(BYTEFLIP_BUILD)/c/$(notdir $(BYTEFLIP_TARGET:.json=))/libbyteflip.a

byteflip_users_goal := $(.DEFAULT_GOAL)

# Cargo knows when the archive is stale, so it is always asked.
.PHONY: byteflip-always
$(BYTEFLIP_LIB): byteflip-always
	MAKEFLAGS= AR='$(AR)' CARGO_TARGET_DIR='$(BYTEFLIP_BUILD)' sh '$(BYTEFLIP_DIR)build-archive' '$(BYTEFLIP_TARGET)'

.DEFAULT_GOAL := $(byteflip_users_goal)
