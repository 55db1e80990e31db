/* Prints the stack that calls take on a Cortex-M, found by marking the free stack before each. */
#include <stdio.h>
#include <string.h>

#include "byteflip.h"

enum { WORDS = 6000, MARK = 0x5AC35AC3, DEEPEST = 32 };

static byteflip_layout layout;
static uint8_t bytes[4096];
static char text[1024];

static byteflip_status parse(void) { return byteflip_layout_parse(&layout, text, NULL); }

static byteflip_status swap(void) {
    size_t size = byteflip_layout_size(&layout);
    return byteflip_layout_swap(&layout, bytes, sizeof bytes / size * size);
}

__attribute__((noinline)) static int stack_of(byteflip_status (*call)(void)) {
    volatile uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    int words = WORDS;
    for (int word = 1; word <= words; word++) top[-word] = MARK;
    if (call() != BYTEFLIP_OK) return -1;
    while (words > 0 && top[-words] == MARK) words--;
    return words < WORDS ? 4 * words : -1;
}

static int report(const char *name) {
    int parsing = stack_of(parse), swapping = stack_of(swap);
    printf("| %s | %d | %d |\n", name, parsing, swapping);
    return parsing < 0 || swapping < 0;
}

int main(void) {
    puts("| Layout text | Stack to parse, bytes | To swap |\n|---|---|---|");
    strcpy(text, "u16[7] u8 u8 u32");
    int failed = report("no groups");
    strcpy(text, "u8 (u16 (u8 u32)[20])[4]");
    failed |= report("groups 2 deep, and too many runs for a plan");

    text[0] = 0;
    for (int depth = 0; depth < DEEPEST; depth++) strcat(text, "u8 u16 (");
    strcat(text, "u8 u32");
    for (int depth = 0; depth < DEEPEST; depth++) strcat(text, depth ? ")" : ")[700]");
    return failed | report("32 deep, the limit");
}
