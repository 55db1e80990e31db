/* Claims more memory than it has, so that AddressSanitizer is seen to watch the kernels. */
#include <stdlib.h>

#include "byteflip.h"

int main(void) {
    void *values = calloc(1000, 4);
    byteflip_swap(values, 1100, 4);
    free(values);
    return 0;
}
