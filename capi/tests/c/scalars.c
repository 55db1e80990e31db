#include "check.h"

void test_scalars(void) {
    CHECK(byteflip_swap_u16(0x12F4) == 0xF412);
    CHECK(byteflip_swap_i16(-0x7FFF) == 0x0180);
    CHECK(byteflip_swap_i16(0x0180) == -0x7FFF);
    CHECK(byteflip_swap_u24(0xAA123456) == 0x563412);
    CHECK(byteflip_swap_i24(0xFEFFFF) == -2);
    CHECK(byteflip_swap_u32(0x1234ABCD) == 0xCDAB3412);
    CHECK(byteflip_swap_i32((int32_t)0xC373FFFF) == -35901);
    CHECK(byteflip_swap_u48(0xAAAA010203040586) == 0x860504030201);
    CHECK(byteflip_swap_i48(0xFEFFFFFFFFFF) == -2);
    CHECK(byteflip_swap_u64(0x0102030405060788) == 0x8807060504030201);
    CHECK(byteflip_swap_i64((int64_t)0xFEFFFFFFFFFFFFFF) == -2);

    CHECK(byteflip_swap_f32(1.0f) == 0x0000803F);
    CHECK(byteflip_unswap_f32(0x000020C0) == -2.5f);
    CHECK(byteflip_swap_f64(1.0) == 0xF03F);
    CHECK(byteflip_unswap_f64(0x04C0) == -2.5);

    /* Reversed, these ordinary numbers spell signalling NaNs, which an x87 register would change. */
    CHECK(byteflip_swap_f32(byteflip_unswap_f32(0x7F800001)) == 0x7F800001);
    CHECK(byteflip_swap_f32(byteflip_unswap_f32(0x7F80803F)) == 0x7F80803F);
    CHECK(byteflip_swap_f64(byteflip_unswap_f64(0x7FF000000000F03F)) == 0x7FF000000000F03F);
}
