/* Times the C interface beside the loop that a C programmer would write for that one type.
 *
 * Both sides are called through a pointer, with a size known only at run time. They take turns in
 * short samples and each keeps its best, so that the ratio holds on a busy machine. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "byteflip.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Swaps `count` records of `source` into `dest`. A job that works in place ignores `source`. */
typedef void job(const uint8_t *source, uint8_t *dest, size_t count);

/* The types of the plain loops. Being packed, they may lie at any address, as byteflip's may. */
#pragma pack(push, 1)
typedef struct { uint16_t value; } u16;
typedef struct { uint8_t bytes[3]; } u24;
typedef struct { uint32_t value; } u32;
typedef struct { uint64_t value; } u64;
typedef struct { uint16_t words[7]; uint8_t tile, flags; uint32_t colour; } face;
typedef struct { uint16_t words[21]; } ttf;
#pragma pack(pop)

static void swap_u16(const u16 *in, u16 *out) { out->value = __builtin_bswap16(in->value); }
static void swap_u24(const u24 *in, u24 *out) { *out = (u24){{in->bytes[2], in->bytes[1], in->bytes[0]}}; }
static void swap_u32(const u32 *in, u32 *out) { out->value = __builtin_bswap32(in->value); }
static void swap_u64(const u64 *in, u64 *out) { out->value = __builtin_bswap64(in->value); }

static void swap_face(const face *in, face *out) {
    for (int i = 0; i < 7; i++) out->words[i] = __builtin_bswap16(in->words[i]);
    out->tile = in->tile, out->flags = in->flags;
    out->colour = __builtin_bswap32(in->colour);
}

static void swap_ttf(const ttf *in, ttf *out) {
    for (int i = 0; i < 21; i++) out->words[i] = __builtin_bswap16(in->words[i]);
}

static byteflip_layout layout;
static size_t decoded;
static const byteflip_order FOREIGN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? BYTEFLIP_LITTLE : BYTEFLIP_BIG;

#define JOB(name) static void name(const uint8_t *restrict source __attribute__((unused)), uint8_t *restrict dest, size_t count)

/* The four jobs of one type: the plain loop and byteflip's call, in place and copying. */
#define JOBS(type, in_place, copying)                                                          \
    JOB(plain_##type) {                                                                        \
        for (size_t i = 0; i < count; i++) swap_##type((type *)dest + i, (type *)dest + i);    \
    }                                                                                          \
    JOB(plain_copy_##type) {                                                                   \
        for (size_t i = 0; i < count; i++) swap_##type((const type *)source + i, (type *)dest + i); \
    }                                                                                          \
    JOB(ours_##type) { in_place; }                                                             \
    JOB(ours_copy_##type) { copying; }

#define ARRAY_JOBS(type) \
    JOBS(type, byteflip_swap(dest, count, sizeof(type)), byteflip_swap_into(source, dest, count, sizeof(type)))

ARRAY_JOBS(u16)
ARRAY_JOBS(u24)
ARRAY_JOBS(u32)
ARRAY_JOBS(u64)
JOBS(face, byteflip_layout_swap(&layout, dest, count * sizeof(face)),
     byteflip_layout_swap_into(&layout, source, dest, count * sizeof(face)))
JOBS(ttf, byteflip_ttf_decode_in_place((void *)dest, count * sizeof(ttf), &decoded, FOREIGN),
     byteflip_ttf_decode(source, count * sizeof(ttf), (void *)dest, count, &decoded, FOREIGN))

static const struct row {
    const char *name;
    size_t record_size;
    job *plain, *ours;
} ROWS[] = {
#define ROWS_OF(type, name) \
    {name ", in place", sizeof(type), plain_##type, ours_##type}, \
    {name ", copying", sizeof(type), plain_copy_##type, ours_copy_##type}
    ROWS_OF(u16, "u16"), ROWS_OF(u24, "u24"),
    ROWS_OF(u32, "u32"), ROWS_OF(u64, "u64"),
    ROWS_OF(face, "`u16[7] u8 u8 u32`"), ROWS_OF(ttf, "TTF"),
};

enum { PAGE = 4096, LARGEST = 128 << 20 };

/* Sizes are rounded down to whole records, but to no fewer than one. */
static const struct {
    const char *name;
    size_t size, offset;
} COLUMNS[] = {
    {"1 record", 0, 0},     {"64 B", 64, 0},           {"256 B", 256, 0},
    {"1 KiB", 1 << 10, 0},  {"16 KiB", 16 << 10, 0},   {"16 KiB, unaligned", 16 << 10, 3},
    {"512 KiB", 512 << 10, 0}, {"128 MiB", LARGEST, 0},
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* The nanoseconds of one call, averaged over about 100 microseconds of them. */
__attribute__((noipa)) static double sample(job *run, const uint8_t *source, uint8_t *dest, size_t count, size_t size) {
    size_t repeats = 1 + (2 << 20) / (size + 64);
    double start = now();
    for (size_t i = 0; i < repeats; i++) run(source, dest, count);
    return (now() - start) / (double)repeats;
}

/* A refused call would be quick too, so each pair must first give the same bytes. */
static void check_agreement(const struct row *row, const uint8_t *source, uint8_t *dest, size_t count) {
    size_t size = count * row->record_size;
    uint8_t *expected = memcpy(malloc(size), source, size);
    memcpy(dest, source, size);
    row->plain(source, expected, count);
    row->ours(source, dest, count);
    if (memcmp(expected, dest, size)) fprintf(stderr, "%s: the results differ\n", row->name), exit(1);
    free(expected);
}

int main(void) {
    uint8_t *sources = aligned_alloc(PAGE, LARGEST + PAGE), *dests = aligned_alloc(PAGE, LARGEST + PAGE);
    if (!sources || !dests || byteflip_layout_parse(&layout, "u16[7] u8 u8 u32", NULL)) return 1;
    for (size_t i = 0; i < LARGEST + PAGE; i++) sources[i] = (uint8_t)(i % 251 + 2);

    printf("### The C interface: speed as a multiple of a plain C loop's\n\n| Case |");
    for (size_t i = 0; i < COUNT(COLUMNS); i++) printf(" %s |", COLUMNS[i].name);
    printf(" 1 record, ns |\n|---|---|");
    for (size_t i = 0; i < COUNT(COLUMNS); i++) printf("---|");

    for (const struct row *row = ROWS; row < ROWS + COUNT(ROWS); row++) {
        double one_record = 0;
        printf("\n| %s |", row->name);
        for (size_t i = 0; i < COUNT(COLUMNS); i++) {
            size_t count = COLUMNS[i].size ? COLUMNS[i].size / row->record_size : 1;
            size_t size = count * row->record_size;
            /* Half a page apart, so that loads do not wait on stores to look-alike addresses. */
            uint8_t *source = sources + COLUMNS[i].offset, *dest = dests + PAGE / 2 + 2 * COLUMNS[i].offset;
            check_agreement(row, source, dest, count);

            double plain = 1e18, ours = 1e18, start = now();
            for (int round = 0; round < 5 || now() - start < 30e6; round++) {
                double time = sample(row->plain, source, dest, count, size);
                plain = time < plain ? time : plain;
                time = sample(row->ours, source, dest, count, size);
                ours = time < ours ? time : ours;
            }
            if (i == 0) one_record = ours;
            printf(" %.2f |", plain / ours);
        }
        printf(" %.1f |", one_record);
    }
    puts("");
    return 0;
}
