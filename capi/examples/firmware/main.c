/* Decodes a wipEout tile table that lies in flash. It also uses `memset` and a float, so that the
 * link map shows that both still come from the C toolchain. */
#include <stdio.h>
#include <string.h>

#include "byteflip.h"

/* One record, big-endian as on the disc. */
static const uint8_t LIBRARY_TTF[] = {
    0, 0,  0, 1,  0, 2,  0, 3,  0, 4,  0, 5,  0, 6,  0, 7,  /* tex16 */
    0, 8,  0, 9,  0, 10, 0, 11, 0, 12, 0, 13, 0, 14, 0, 15,
    0, 16, 0, 17, 0, 18, 0, 19,                             /* tex4 */
    1, 18,                                                  /* tex1 */
};

enum { CAPACITY = 32 };

int main(void) {
    byteflip_tex_template tiles[CAPACITY];
    memset(tiles, 0, sizeof tiles);

    size_t count;
    byteflip_status status =
        byteflip_ttf_decode(LIBRARY_TTF, sizeof LIBRARY_TTF, tiles, CAPACITY, &count, BYTEFLIP_BIG);
    if (status != BYTEFLIP_OK) {
        puts(byteflip_status_message(status));
        return 1;
    }

    float percent_full = 100.0f * (float)count / CAPACITY;
    printf("far texture %u, table %d%% full\n", tiles[0].tex1[0], (int)percent_full);
    return 0;
}
