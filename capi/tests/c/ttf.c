#include "check.h"

enum { TILES = 22, SIZE = TILES * 42 };

/* A file under the folder FIXTURES, in exactly its size of heap. */
#define READ(path, size) read_file(FIXTURES "/" path, size)

static uint8_t *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END)) perror(path), exit(1);
    uint8_t *bytes = counting(*size = (size_t)ftell(file));
    rewind(file);
    CHECK(fread(bytes, 1, *size, file) == *size);
    fclose(file);
    return bytes;
}

static void check_tiles(const byteflip_tex_template *tiles, size_t count, const uint8_t *big) {
    CHECK(count == TILES);
    CHECK(tiles[0].tex16[15] == 15 && tiles[0].tex4[0] == 16 && tiles[0].tex1[0] == 20);
    CHECK(tiles[21].tex16[0] == 168 && tiles[21].tex4[3] == 187 && tiles[21].tex1[0] == 274);
    for (size_t i = 0; i < SIZE; i += 2) {
        uint16_t value;
        memcpy(&value, (const uint8_t *)tiles + i, 2);
        CHECK(value == (big[i] << 8 | big[i + 1]));
    }
}

static void test_good(const uint8_t *big, const uint8_t *bytes, byteflip_order order) {
    byteflip_tex_template *tiles = (void *)counting(SIZE);
    uint8_t *odd = counting(SIZE + 1);
    size_t count = 0;
    memcpy(odd + 1, bytes, SIZE);
    CHECK_OK(byteflip_ttf_decode(odd + 1, SIZE, tiles, TILES, &count, order));
    check_tiles(tiles, count, big);

    memset(odd, 0, SIZE + 1);
    CHECK_OK(byteflip_ttf_encode(tiles, TILES, odd + 1, SIZE, order));
    CHECK(!memcmp(odd + 1, bytes, SIZE));

    count = 0;
    memcpy(tiles, bytes, SIZE);
    CHECK_OK(byteflip_ttf_decode_in_place(tiles, SIZE, &count, order));
    check_tiles(tiles, count, big);
    free(tiles), free(odd);
}

static void test_bad(uint8_t *bytes, size_t size, byteflip_status cause) {
    byteflip_tex_template tiles[TILES] = {0}, zeros[TILES] = {0};
    uint8_t *before = memcpy(counting(size), bytes, size);
    size_t count = 99;
    CHECK(byteflip_ttf_decode(bytes, size, tiles, TILES, &count, BYTEFLIP_BIG) == cause);
    CHECK(byteflip_ttf_decode_in_place((void *)bytes, size, &count, BYTEFLIP_BIG) == cause);
    CHECK(count == 99 && !memcmp(tiles, zeros, SIZE) && !memcmp(bytes, before, size));
    free(before), free(bytes);
}

static void test_refusals(uint8_t *big) {
    byteflip_tex_template tiles[TILES + 1] = {0}, zeros[TILES + 1] = {0};
    void *odd = (void *)((uintptr_t)tiles + 1);
    size_t count = 99;
    CHECK(byteflip_ttf_decode(big, SIZE, tiles, TILES - 1, &count, BYTEFLIP_BIG) == BYTEFLIP_NO_ROOM);
    CHECK(byteflip_ttf_decode(big, SIZE, odd, TILES, &count, BYTEFLIP_BIG) == BYTEFLIP_MISALIGNED);
    CHECK(byteflip_ttf_decode(big, SIZE, NULL, TILES, &count, BYTEFLIP_BIG) == BYTEFLIP_NULL);
    CHECK(byteflip_ttf_decode(NULL, SIZE, tiles, TILES, &count, BYTEFLIP_BIG) == BYTEFLIP_NULL);
    CHECK(byteflip_ttf_decode(big, SIZE, tiles, TILES, NULL, BYTEFLIP_BIG) == BYTEFLIP_NULL);
    CHECK(byteflip_ttf_decode(big, SIZE, tiles, TILES, &count, 0) == BYTEFLIP_BAD_ORDER);
    CHECK(byteflip_ttf_decode(big, SIZE, tiles, SIZE_MAX / 2, &count, BYTEFLIP_BIG) == BYTEFLIP_TOO_LARGE);
    CHECK(byteflip_ttf_decode(tiles + 1, SIZE, tiles, TILES, &count, BYTEFLIP_BIG) == BYTEFLIP_OVERLAP);
    CHECK(byteflip_ttf_decode_in_place(odd, SIZE, &count, BYTEFLIP_BIG) == BYTEFLIP_MISALIGNED);
    CHECK(byteflip_ttf_encode(tiles, TILES, big, SIZE - 1, BYTEFLIP_BIG) == BYTEFLIP_NO_ROOM);
    CHECK(byteflip_ttf_encode(odd, TILES, big, SIZE, BYTEFLIP_BIG) == BYTEFLIP_MISALIGNED);
    CHECK_OK(byteflip_ttf_encode(NULL, 0, NULL, 0, BYTEFLIP_BIG));
    CHECK(byteflip_ttf_encode(tiles, 1, tiles, 42, BYTEFLIP_BIG) == BYTEFLIP_OVERLAP);
    CHECK(count == 99 && !memcmp(tiles, zeros, sizeof tiles) && big[3] == 1);

    CHECK_OK(byteflip_ttf_decode(NULL, 0, NULL, 0, &count, BYTEFLIP_BIG));
    CHECK(count == 0);
    /* Room to spare stays as it was. */
    CHECK_OK(byteflip_ttf_decode(big, SIZE, tiles, TILES + 1, &count, BYTEFLIP_BIG));
    CHECK(count == TILES && !memcmp(tiles + TILES, zeros, sizeof *tiles));
    CHECK_OK(byteflip_ttf_encode(zeros, 1, big, SIZE, BYTEFLIP_BIG));
    CHECK(!memcmp(big, zeros, 42) && big[SIZE - 1] == 18);
}

void test_ttf(void) {
    size_t size;
    uint8_t *big = READ("big/TRACK01/LIBRARY.TTF", &size);
    CHECK(size == SIZE && sizeof(byteflip_tex_template) == 42);
    uint8_t *little = READ("little/TRACK01/LIBRARY.TTF", &size);
    test_good(big, big, BYTEFLIP_BIG);
    test_good(big, little, BYTEFLIP_LITTLE);
    test_refusals(big);
    free(big), free(little);

    uint8_t *cut = READ("bad/CUT.TTF", &size);
    test_bad(cut, size, BYTEFLIP_RAGGED);
    uint8_t *font = READ("bad/FONT.TTF", &size);
    test_bad(font, size, BYTEFLIP_FONT);
}
