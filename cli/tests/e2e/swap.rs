use crate::sandbox::{Sandbox, noise, unhex};

/// Reverses each field, given the widths of one record's fields.
fn naive_swap(mut bytes: Vec<u8>, widths: &[usize]) -> Vec<u8> {
    let mut rest = &mut bytes[..];
    for &width in widths.iter().cycle() {
        let Some((field, after)) = rest.split_at_mut_checked(width) else {
            break;
        };
        field.reverse();
        rest = after;
    }
    bytes
}

#[test]
fn equals_dd_and_objcopy() {
    let sandbox = Sandbox::with("in", noise(3 << 20));
    sandbox
        .run("dd if=in of=dd conv=swab bs=64K status=none; byteflip swap u16 in | cmp - dd")
        .bytes();
    for width in [2, 4, 6, 8, 16] {
        let objcopy = format!("objcopy -I binary -O binary --reverse-bytes={width} in objcopy");
        let swap = format!("byteflip swap u{} in -o out", 8 * width);
        sandbox
            .run(&format!("{objcopy}; {swap}; cmp out objcopy"))
            .bytes();
    }
}

#[test]
fn mixed_records_from_a_file_a_pipe_and_in_place() {
    let input = noise(23 * 150_001);
    let expected = naive_swap(input.clone(), &[1, 8, 3, 3, 1, 1, 2, 4]);
    let sandbox = Sandbox::with("in", input);
    sandbox.write(
        "layout",
        "\u{feff}# mixed\r\nU8, u64\r\nv:i24[2] str[2] # text\r\n(u16 f32)",
    );
    for script in [
        "byteflip swap @layout in",
        "byteflip swap @layout - -o - < in",
        "dd if=in bs=4099 status=none | byteflip swap @layout",
        "byteflip swap @layout in --in-place; cat in",
    ] {
        assert!(sandbox.run(script).bytes() == expected, "{script}");
    }
}

#[test]
fn a_record_too_large_to_hold_is_streamed() {
    const WORDS: usize = 4 << 20;
    let record = |word: &str, last| format!("a...{}{last}..", word.repeat(WORDS));
    let sandbox = Sandbox::with("in", record("1234", "YZ"));
    let swap = format!("byteflip swap 'c(u8 (u32)[{WORDS}] u16)'");
    assert!(sandbox.run(&format!("{swap} in")).bytes() == record("4321", "ZY").as_bytes());
    sandbox
        .run(&format!("head -c 99 in | {swap}"))
        .fails(1, "16777224-byte records: 99 left over");
}

#[test]
fn bytes_outside_skip_and_count_are_copied() {
    let sandbox = Sandbox::with("in", "hABCDEFG");
    assert_eq!(
        sandbox
            .run("byteflip swap u16 in --skip 1 --count 2")
            .text(),
        "hBADCEFG"
    );
    assert_eq!(
        sandbox.run("cat in | byteflip swap u24 --skip 0x2").text(),
        "hADCBGFE"
    );
    assert_eq!(
        sandbox.run("byteflip swap u16 in --count 0").text(),
        "hABCDEFG"
    );
    assert_eq!(
        sandbox.run("byteflip swap u16 in --skip 8").text(),
        "hABCDEFG"
    );
    assert_eq!(sandbox.run("byteflip swap u16").text(), "");
}

#[test]
fn sizes_take_the_suffixes_of_dd() {
    let sandbox = Sandbox::with("in", "AB");
    for (size, bytes) in [
        ("4KiB", 4096),
        ("4k", 4096),
        ("4kB", 4000),
        ("0X1B", 27),
        ("'2 MiB'", 2 << 20),
    ] {
        let ran = sandbox.run(&format!("byteflip swap u16 in --skip {size}"));
        ran.fails(1, &format!("cannot skip {bytes} bytes: there are only 2"));
    }
    for size in ["4Q", "1.5K", "K", "0x", "99999999T", "4é"] {
        sandbox
            .run(&format!("byteflip swap u16 in --skip {size}"))
            .fails(2, "such as 64, 0x40 or 4KiB");
    }
}

#[test]
fn equal_orders_copy_but_still_check() {
    let sandbox = Sandbox::with("in", "ABCD");
    assert_eq!(
        sandbox
            .run("byteflip swap u16 in --from big --to BIG")
            .text(),
        "ABCD"
    );
    assert_eq!(
        sandbox
            .run("byteflip swap u16 in --from little --to big")
            .text(),
        "BADC"
    );
    sandbox
        .run("byteflip swap u24 in --from big --to big")
        .fails(1, "1 left over");
}

#[test]
fn a_short_input_is_explained_whether_or_not_its_size_is_known() {
    let sandbox = Sandbox::with("in", "ABCDE");
    for (options, message) in [
        (
            "u16",
            "5 bytes are not a whole number of 2-byte records: 1 left over",
        ),
        (
            "u24 --skip 1",
            "the 4 bytes from offset 1 of 5 are not a whole number of 3-byte records: 1 left over",
        ),
        (
            "u16 --count 3",
            "5 bytes hold 2 whole 2-byte records, not 3",
        ),
        ("u16 --count 0xffffffffffffffff", "not 18446744073709551615"),
        ("u16 --skip 6", "cannot skip 6 bytes: there are only 5"),
    ] {
        let from_file = sandbox
            .run(&format!("byteflip swap {options} in"))
            .fails(1, message);
        assert_eq!(from_file.stdout, b"");
        sandbox
            .run(&format!("cat in | byteflip swap {options}"))
            .fails(1, message);
    }
}

#[test]
fn arrays_follow_a_header() {
    let big = unhex("ee 4d44 0002 0001  00000001 00000002  0a0b0c  0102 0304");
    let little = unhex("ee 4d44 0200 0100  01000000 02000000  0c0b0a  0201 0403");
    let sandbox = Sandbox::with("big", &big);
    sandbox.write("little", &little);
    let swap = "byteflip swap 'str[2] n:u16 more:(m:i16)[1]' --skip 1 --then n u32 --then 'more[0].m' u24 --then";
    assert_eq!(
        sandbox
            .run(&format!("{swap} rest u16 --from big big"))
            .bytes(),
        little
    );
    assert_eq!(
        sandbox
            .run(&format!("cat little | {swap} 2 u16 --from little"))
            .bytes(),
        big
    );
    assert_eq!(
        sandbox
            .run(&format!("{swap} rest u16 --from big --to big big"))
            .bytes(),
        big
    );

    sandbox
        .run(&format!("{swap} 1 u16 --from big big"))
        .fails(1, "ends at offset 20 of 22: 2 bytes left over");
    sandbox
        .run(&format!("{swap} rest u24 --from big big"))
        .fails(1, "3-byte records: 1 left over");
    sandbox
        .run(&format!("{swap} rest u16 --from little big"))
        .fails(
            1,
            "--then n: big: the 15 bytes from offset 7 of 22 hold 3 whole 4-byte records, not 512",
        );
    sandbox
        .run(&format!("head -c 4 big | {swap} rest u16 --from big"))
        .fails(1, "hold 0 whole 6-byte records, not 1");
    sandbox
        .run("byteflip swap n:i8 big --from big --then n u8")
        .fails(1, "a count of -18");
}

#[test]
fn a_later_header_gives_counts_too() {
    let sandbox = Sandbox::with(
        "in",
        unhex("0001  0002 0009 0a0b 0c0d  0001 0009 0e0f  01020304"),
    );
    let chunk = "--then 1 'n:u16 last:u16' --then n u16";
    let swap = format!("byteflip swap last:u16 --from big {chunk} {chunk} --then last u32");
    assert_eq!(
        sandbox.run(&format!("{swap} in")).bytes(),
        unhex("0100  0200 0900 0b0a 0d0c  0100 0900 0f0e  04030201")
    );
    sandbox
        .run(&format!("head -c 11 in | {swap}"))
        .fails(1, "hold 0 whole 4-byte records, not 1");
    sandbox
        .run("byteflip swap u16 in --from big --then 2 n:u16 --then n u8")
        .fails(2, "an earlier `--then 1`");
}

#[test]
fn bad_usage_is_status_2() {
    let sandbox = Sandbox::with("in", "ABCD");
    for (options, message) in [
        ("'u16 u17' in", "line 1, column 5: unknown type"),
        ("'u16 u17' in", "\n  u16 u17\n      ^"),
        ("in u16", "LAYOUT comes before FILE, and `@in` reads"),
        ("@- -o in", "needs the name of a layout file"),
        ("u16 in --to big", "--from"),
        ("u16 in --from middle", "[possible values: big, little]"),
        ("u16 in --in-place -o out", "cannot be used with"),
        ("u16 --in-place", "<FILE>"),
        ("u16 - --in-place", "needs a regular file"),
        ("n:u16 in --then n u8", "needs --from"),
        ("n:u16 in --then m u8 --from big", "a field of the header"),
        ("n:f32 in --then n u8 --from big", "no integer"),
        ("u16 in --then rest u8 --then 1 u8", "leaves nothing"),
        ("u16 in --then 1 u8 --count 1", "cannot be used with"),
    ] {
        sandbox
            .run(&format!("byteflip swap {options}"))
            .fails(2, message);
    }
}

#[test]
fn files_that_cannot_be_used_are_named() {
    let sandbox = Sandbox::with("in", "ABCD");
    sandbox
        .run("byteflip swap u16 none")
        .fails(1, "cannot read none: No such file");
    sandbox
        .run("byteflip swap @none in")
        .fails(1, "cannot read none: No such file");
    sandbox
        .run("byteflip swap u16 .")
        .fails(1, "cannot read .: is a directory");
    sandbox
        .run("byteflip swap u16 in -o none/out")
        .fails(1, "cannot write none/out: No such file");
    sandbox
        .run("byteflip swap u16 in -o .")
        .fails(1, "cannot write .: Is a directory");
    sandbox
        .run("byteflip swap u16 in -o none/")
        .fails(1, "cannot write none/");
    assert_eq!(sandbox.files(""), ["in"]);
}
