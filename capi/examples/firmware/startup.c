/* Start-up for a Cortex-M whose console is the debugger's or QEMU's, through semihosting. */
#include <stdlib.h>
#include <string.h>

extern char stack_top[], data_image[], data_start[], data_end[], bss_start[], bss_end[];

void initialise_monitor_handles(void);
int main(void);

void reset(void) {
    memcpy(data_start, data_image, (size_t)(data_end - data_start));
    memset(bss_start, 0, (size_t)(bss_end - bss_start));
    initialise_monitor_handles();
    exit(main());
}

static void fault(void) { abort(); }

__attribute__((section(".vectors"), used)) static const struct {
    char *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};
