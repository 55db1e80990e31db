#include "check.h"

/* Every call on rows of one record, whose fields have the `widths` before the first 0. */
static void test_rows(const char *text, const uint8_t *widths, size_t count) {
    size_t record_size = 0;
    for (const uint8_t *width = widths; *width; width++) record_size += *width;
    size_t size = record_size * count;
    uint8_t *records = counting(size), *other = counting(size);
    uint8_t *plain = counting(size), *reversed = counting(size);
    for (size_t start = 0; start < size;)
        for (const uint8_t *width = widths; *width; start += *width++)
            for (size_t i = 0; i < *width; i++) reversed[start + i] = plain[start + *width - 1 - i];

    byteflip_layout *original = malloc(sizeof *original);
    CHECK_OK(byteflip_layout_parse(original, text, NULL));
    byteflip_layout layout = *original;
    free(original);

    CHECK(byteflip_layout_size(&layout) == record_size);
    /* `counting` has no 0xFF, so a byte that a copy leaves out shows. */
    memset(other, 0xFF, size);
    CHECK_OK(byteflip_layout_swap_into(&layout, records, other, size));
    CHECK(!memcmp(other, reversed, size) && !memcmp(records, plain, size));
    memset(other, 0xFF, size);
    CHECK_OK(byteflip_layout_decode(&layout, records, other, size, NATIVE));
    CHECK(!memcmp(other, plain, size));
    memset(records, 0xFF, size);
    CHECK_OK(byteflip_layout_decode(&layout, other, records, size, FOREIGN));
    CHECK(!memcmp(records, reversed, size));
    CHECK_OK(byteflip_layout_swap(&layout, records, size));
    CHECK(!memcmp(records, plain, size));
    CHECK_OK(byteflip_layout_to_native(&layout, records, size, NATIVE));
    CHECK(!memcmp(records, plain, size));
    CHECK_OK(byteflip_layout_to_native(&layout, records, size, FOREIGN));
    CHECK(!memcmp(records, reversed, size));
    free(records), free(other), free(plain), free(reversed);
}

static void test_padded_struct(void) {
    struct padded {
        uint8_t tag;
        uint32_t length;
        uint16_t flags;
    } record;
    const uint8_t big[] = {7, 0xA, 0xB, 0xC, 1, 2, 3, 4, 5, 6, 0xD, 0xE};
    const uint8_t little[] = {7, 0xA, 0xB, 0xC, 4, 3, 2, 1, 6, 5, 0xD, 0xE};
    uint8_t bytes[sizeof record];
    byteflip_layout layout;
    CHECK_OK(byteflip_layout_parse(&layout, "c(u8 u32 u16)", NULL));
    CHECK(byteflip_layout_size(&layout) == sizeof record);
    CHECK_OK(byteflip_layout_decode(&layout, big, &record, sizeof record, BYTEFLIP_BIG));
    CHECK(record.tag == 7 && record.length == 0x01020304 && record.flags == 0x0506);
    CHECK_OK(byteflip_layout_encode(&layout, &record, bytes, sizeof record, BYTEFLIP_LITTLE));
    CHECK(!memcmp(bytes, little, sizeof little));
}

static void test_bad_text(void) {
    byteflip_layout layout;
    byteflip_parse_error error;
    CHECK_OK(byteflip_layout_parse(&layout, "u8[5]", &error));

    CHECK(byteflip_layout_parse(&layout, "u16\n  u33", &error) == BYTEFLIP_BAD_TEXT);
    CHECK(error.offset == 6);
    CHECK(strstr(error.message, "line 2, column 3: unknown type") == error.message);
    /* The longest message is whole. */
    CHECK(strlen(error.message) < BYTEFLIP_MESSAGE_SIZE - 1);
    CHECK(byteflip_layout_parse(&layout, "u16 \xFF", &error) == BYTEFLIP_BAD_TEXT);
    CHECK(error.offset == 4 && strstr(error.message, "utf-8"));
    CHECK(byteflip_layout_parse(&layout, "", NULL) == BYTEFLIP_BAD_TEXT);
    CHECK(byteflip_layout_parse(&layout, NULL, &error) == BYTEFLIP_NULL);
    CHECK(error.offset == 0 && strstr(error.message, "null"));
    CHECK(byteflip_layout_parse(NULL, "u8", NULL) == BYTEFLIP_NULL);
    CHECK(byteflip_layout_parse((void *)((uintptr_t)&layout + 1), "u8", NULL) == BYTEFLIP_MISALIGNED);
    CHECK(byteflip_layout_size(&layout) == 5);
}

static void test_refusals(void) {
    static byteflip_layout layout;
    char bytes[] = "ABCDE", other[] = "vwxyz";
    CHECK(byteflip_layout_size(&layout) == 0 && byteflip_layout_size(NULL) == 0);
    CHECK(byteflip_layout_swap(&layout, bytes, 4) == BYTEFLIP_NOT_PARSED);
    CHECK(byteflip_layout_swap(NULL, bytes, 4) == BYTEFLIP_NULL);

    CHECK_OK(byteflip_layout_parse(&layout, "u16", NULL));
    CHECK_OK(byteflip_layout_swap(&layout, NULL, 0));
    CHECK_OK(byteflip_layout_swap_into(&layout, NULL, NULL, 0));
    CHECK(byteflip_layout_swap(&layout, NULL, 2) == BYTEFLIP_NULL);
    CHECK(byteflip_layout_swap(&layout, bytes, SIZE_MAX - 1) == BYTEFLIP_TOO_LARGE);
    CHECK(byteflip_layout_swap_into(&layout, bytes, bytes + 1, 2) == BYTEFLIP_OVERLAP);
    CHECK(byteflip_layout_to_native(&layout, bytes, 4, 0) == BYTEFLIP_BAD_ORDER);
    for (byteflip_order order = BYTEFLIP_BIG; order <= BYTEFLIP_LITTLE; order++) {
        CHECK(byteflip_layout_to_native(&layout, bytes, 5, order) == BYTEFLIP_RAGGED);
        CHECK(byteflip_layout_decode(&layout, bytes, other, 5, order) == BYTEFLIP_RAGGED);
    }
    CHECK(!strcmp(bytes, "ABCDE") && !strcmp(other, "vwxyz"));
}

void test_layouts(void) {
    static const size_t counts[] = {1, 2, 7, 33, 150};
    for (size_t i = 0; i < COUNT(counts); i++) {
        test_rows("u16[7] u8 u8 u32", (const uint8_t[]){2, 2, 2, 2, 2, 2, 2, 1, 1, 4, 0}, counts[i]);
        test_rows("a:u8, b:f64, c:i24", (const uint8_t[]){1, 8, 3, 0}, counts[i]);
        test_rows("(u16 pad)[2] u128 U48", (const uint8_t[]){2, 1, 2, 1, 16, 6, 0}, counts[i]);
        test_rows("f32[3]", (const uint8_t[]){4, 4, 4, 0}, counts[i]);
    }
    test_padded_struct();
    test_bad_text();
    test_refusals();
}
