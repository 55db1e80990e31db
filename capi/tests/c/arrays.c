#include "check.h"

/* Every call on one array, at `offset` bytes past an aligned address, beside a naive reversal. */
static void test_array(size_t width, size_t count, size_t offset) {
    size_t size = width * count;
    uint8_t *first = counting(offset + size), *second = counting(size + 1);
    uint8_t *plain = counting(size + 1), *reversed = counting(size + 1);
    uint8_t *values = first + offset, *other = second + 1;
    memcpy(plain, values, size);
    for (size_t start = 0; start < size; start += width)
        for (size_t i = 0; i < width; i++) reversed[start + i] = plain[start + width - 1 - i];

    CHECK_OK(byteflip_swap_into(values, other, count, width));
    CHECK(!memcmp(other, reversed, size) && !memcmp(values, plain, size));
    CHECK_OK(byteflip_decode(values, other, count, width, NATIVE));
    CHECK(!memcmp(other, plain, size));
    CHECK_OK(byteflip_decode(other, values, count, width, FOREIGN));
    CHECK(!memcmp(values, reversed, size));
    CHECK_OK(byteflip_swap(values, count, width));
    CHECK(!memcmp(values, plain, size));
    CHECK_OK(byteflip_to_native(values, count, width, NATIVE));
    CHECK(!memcmp(values, plain, size));
    CHECK_OK(byteflip_to_native(values, count, width, FOREIGN));
    CHECK(!memcmp(values, reversed, size));
    CHECK(second[0] == 0 && (offset == 0 || values[-1] == offset - 1));
    free(first), free(second), free(plain), free(reversed);
}

static void test_known_values(void) {
    const uint8_t odd[] = {0x00, 0x12, 0x34};
    uint16_t word;
    CHECK_OK(byteflip_decode(odd + 1, &word, 1, sizeof word, BYTEFLIP_BIG));
    CHECK(word == 0x1234);

    const float floats[] = {1.0f, -2.0f};
    uint8_t bytes[8];
    CHECK_OK(byteflip_encode(floats, bytes, 2, sizeof *floats, BYTEFLIP_BIG));
    CHECK(!memcmp(bytes, "\x3F\x80\0\0\xC0\0\0\0", 8));
    CHECK_OK(byteflip_encode(floats, bytes, 2, sizeof *floats, BYTEFLIP_LITTLE));
    CHECK(!memcmp(bytes, "\0\0\x80\x3F\0\0\0\xC0", 8));

    float nans[2];
    const uint32_t nan_bits[] = {0x7FA00001, 0x7FC00001};
    CHECK_OK(byteflip_decode("\x7F\xA0\0\x01\x7F\xC0\0\x01", nans, 2, sizeof *nans, BYTEFLIP_BIG));
    CHECK(!memcmp(nans, nan_bits, sizeof nans));
}

static void test_refusals(void) {
    char bytes[] = "ABCDEFGH";
    CHECK_OK(byteflip_swap(NULL, 0, 4));
    CHECK_OK(byteflip_swap_into(NULL, NULL, 0, 4));
    CHECK_OK(byteflip_swap_into(bytes, bytes, 0, 4));
    CHECK(byteflip_swap(NULL, 1, 4) == BYTEFLIP_NULL);
    CHECK(byteflip_to_native(NULL, 1, 4, NATIVE) == BYTEFLIP_NULL);
    CHECK(byteflip_swap_into(NULL, bytes, 1, 4) == BYTEFLIP_NULL);
    CHECK(byteflip_swap_into(bytes, NULL, 1, 4) == BYTEFLIP_NULL);
    CHECK(byteflip_swap_into(bytes, bytes, 1, 4) == BYTEFLIP_OVERLAP);
    CHECK(byteflip_swap_into(bytes, bytes + 3, 1, 4) == BYTEFLIP_OVERLAP);
    CHECK(byteflip_decode(bytes + 3, bytes, 1, 4, NATIVE) == BYTEFLIP_OVERLAP);
    CHECK(byteflip_swap(bytes, 1, 0) == BYTEFLIP_BAD_WIDTH);
    CHECK(byteflip_swap(bytes, 1, 5) == BYTEFLIP_BAD_WIDTH);
    CHECK(byteflip_to_native(bytes, 1, 5, NATIVE) == BYTEFLIP_BAD_WIDTH);
    CHECK(byteflip_swap_into(bytes, bytes + 4, 0, 7) == BYTEFLIP_BAD_WIDTH);
    CHECK(byteflip_to_native(bytes, 1, 4, 0) == BYTEFLIP_BAD_ORDER);
    CHECK(byteflip_encode(bytes, bytes + 4, 1, 4, 3) == BYTEFLIP_BAD_ORDER);
    CHECK(byteflip_swap(bytes, SIZE_MAX / 4 + 2, 4) == BYTEFLIP_TOO_LARGE);
    CHECK(byteflip_swap(bytes, SIZE_MAX / 4 + 1, 2) == BYTEFLIP_TOO_LARGE);
    CHECK(byteflip_swap((void *)(UINTPTR_MAX - 3), 2, 4) == BYTEFLIP_TOO_LARGE);
    CHECK(!strcmp(bytes, "ABCDEFGH"));

    /* Buffers that only touch do not overlap. */
    CHECK_OK(byteflip_swap_into(bytes, bytes + 4, 1, 4));
    CHECK_OK(byteflip_swap_into(bytes + 4, bytes, 2, 2));
    CHECK(!strcmp(bytes, "CDABDCBA"));
}

void test_arrays(void) {
    static const size_t widths[] = {1, 2, 3, 4, 6, 8, 16};
    for (size_t i = 0; i < COUNT(widths); i++)
        for (size_t offset = 0; offset < 4; offset++) {
            for (size_t count = 1; count * widths[i] <= 300; count++)
                test_array(widths[i], count, offset);
            test_array(widths[i], 5000 / widths[i], offset);
        }
    test_known_values();
    test_refusals();
}
