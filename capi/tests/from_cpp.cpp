// The header is valid C++, its names have C linkage, and its types suit the standard containers.
#undef NDEBUG
#include <array>
#include <cassert>
#include <string>
#include <type_traits>
#include <vector>

#include "byteflip.h"

static_assert(std::is_trivially_copyable<byteflip_layout>::value, "a layout may be copied");
static_assert(sizeof(byteflip_status) == 4, "a status is an int32_t in both languages");

int main() {
    std::vector<uint16_t> words;
    assert(byteflip_swap(words.data(), words.size(), sizeof words[0]) == BYTEFLIP_OK);
    words = {0x1234, 0xABCD};
    assert(byteflip_swap(words.data(), words.size(), sizeof words[0]) == BYTEFLIP_OK);
    assert((words == std::vector<uint16_t>{0x3412, 0xCDAB}));

    struct Sample {
        uint16_t channel;
        float level;
    } sample{};
    const std::array<uint8_t, 8> packet{{0, 3, 0, 0, 0xC0, 0x20, 0, 0}};
    byteflip_layout layout{};
    byteflip_parse_error error{};
    assert(byteflip_layout_parse(&layout, "c(u16 f32", &error) == BYTEFLIP_BAD_TEXT);
    assert(std::string(error.message).find("never closed") != std::string::npos);
    assert(byteflip_layout_parse(&layout, "c(u16 f32)", nullptr) == BYTEFLIP_OK);
    assert(byteflip_layout_decode(&layout, packet.data(), &sample, sizeof sample, BYTEFLIP_BIG) == BYTEFLIP_OK);
    assert(sample.channel == 3 && sample.level == -2.5f);

    std::vector<uint8_t> file(42);
    file[40] = 1, file[41] = 18;
    std::array<byteflip_tex_template, 4> tiles{};
    size_t count = 0;
    assert(byteflip_ttf_decode(file.data(), 42, tiles.data(), tiles.size(), &count, BYTEFLIP_BIG) == BYTEFLIP_OK);
    assert(count == 1 && tiles[0].tex1[0] == 274);
    const byteflip_status status = byteflip_ttf_decode(file.data(), 41, tiles.data(), tiles.size(), &count, BYTEFLIP_BIG);
    assert(std::string(byteflip_status_message(status)) == "the size is not a whole number of records");
}
