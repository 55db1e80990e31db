#include "check.h"

static unsigned checks, failures;

void check(int holds, const char *condition, const char *file, int line) {
    checks++;
    if (!holds && failures++ < 20) printf("%s:%d: failed: %s\n", file, line, condition);
}

uint8_t *counting(size_t size) {
    uint8_t *bytes = malloc(size);
    if (size && !bytes) abort();
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(i % 251);
    return bytes;
}

static void test_messages(void) {
    const char *unknown = byteflip_status_message(-1);
    CHECK(!strcmp(unknown, "unknown status"));
    CHECK(!strcmp(byteflip_status_message(BYTEFLIP_FONT + 1), unknown));

    static const struct {
        byteflip_status status;
        const char *word;
    } messages[] = {
        {BYTEFLIP_OK, "success"},         {BYTEFLIP_NULL, "null"},
        {BYTEFLIP_OVERLAP, "overlap"},    {BYTEFLIP_RAGGED, "whole number"},
        {BYTEFLIP_NO_ROOM, "room"},       {BYTEFLIP_MISALIGNED, "aligned"},
        {BYTEFLIP_TOO_LARGE, "address"},  {BYTEFLIP_BAD_WIDTH, "width"},
        {BYTEFLIP_BAD_ORDER, "order"},    {BYTEFLIP_BAD_TEXT, "text"},
        {BYTEFLIP_NOT_PARSED, "parsed"},  {BYTEFLIP_FONT, "font"},
    };
    for (size_t i = 0; i < COUNT(messages); i++) {
        CHECK(messages[i].status == (int)i);
        CHECK(strstr(byteflip_status_message(messages[i].status), messages[i].word) != NULL);
    }
}

int main(void) {
    CHECK(byteflip_native_order() == NATIVE);
    test_messages();
    test_scalars();
    test_arrays();
    test_layouts();
    test_ttf();
    printf("%s-endian, %u bits: %u checks, %u failed\n", NATIVE == BYTEFLIP_BIG ? "big" : "little",
           (unsigned)sizeof(void *) * 8, checks, failures);
    return failures != 0;
}
