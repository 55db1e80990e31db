INCLUDE link.x

/* The stack lies below the data, so that an overflow leaves RAM and overwrites nothing. */
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

_spare_start = __sheap;
_spare_end = ORIGIN(RAM) + LENGTH(RAM);
