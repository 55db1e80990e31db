/* A program of only the calls in CALLS, so that its size is what they add to a firmware. */
#include "byteflip.h"

void *volatile pointer;
volatile size_t number;

void _start(void) { CALLS; }
