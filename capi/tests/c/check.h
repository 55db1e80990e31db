/* What the C tests share. A failed check is counted, and the run goes on. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "byteflip.h"

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK((call) == BYTEFLIP_OK)
#define COUNT(array) (sizeof(array) / sizeof *(array))

void check(int holds, const char *condition, const char *file, int line);

/* The order of this machine and its opposite, as the C compiler knows them. */
#define NATIVE (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? BYTEFLIP_BIG : BYTEFLIP_LITTLE)
#define FOREIGN (NATIVE == BYTEFLIP_BIG ? BYTEFLIP_LITTLE : BYTEFLIP_BIG)

/* Exactly `size` bytes of heap, so that AddressSanitizer sees any step past them. They count up. */
uint8_t *counting(size_t size);

void test_scalars(void);
void test_arrays(void);
void test_layouts(void);
void test_ttf(void);
