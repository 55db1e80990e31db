//! `dump` and `layout`, and the way back through `pack`.

use std::fs;

use crate::sandbox::{Sandbox, noise, project_path, unhex};

fn golden(extension: &str) -> String {
    fs::read_to_string(project_path(&format!(
        "cli/tests/golden/every_kind.{extension}"
    )))
    .unwrap()
}

#[test]
fn the_stored_formats_are_written_and_read_as_pinned() {
    let records = unhex(&golden("hex"));
    let sandbox = Sandbox::with("big", &records);
    sandbox
        .run(r#"cp "$GOLDEN"/* .; byteflip swap @every_kind.layout big -o little"#)
        .bytes();
    for format in ["json", "csv"] {
        for order in ["big", "little"] {
            let dump = format!(
                "byteflip dump @every_kind.layout {order} --from {order} --format {format}"
            );
            assert_eq!(sandbox.run(&dump).text(), golden(format));
            let pack = format!("byteflip pack @every_kind.layout every_kind.{format} --to {order}");
            assert_eq!(sandbox.run(&pack).bytes(), sandbox.read(order));
        }
    }
}

#[test]
fn json_survives_a_tool_that_holds_numbers_as_doubles_and_sorts_keys() {
    let mut parsed: serde_json::Value = serde_json::from_str(&golden("json")).unwrap();
    parsed.sort_all_objects();
    let sandbox = Sandbox::with("saved", serde_json::to_string_pretty(&parsed).unwrap());
    let packed = sandbox.run(r#"byteflip pack @"$GOLDEN"/every_kind.layout saved --to big"#);
    assert_eq!(packed.bytes(), unhex(&golden("hex")));
}

#[test]
fn any_bytes_come_back_bit_for_bit() {
    const PIECES: [&str; 20] = [
        "\0", "\0\0\0\0", " ", "'", "\"", "\\", "\\x41", ",", ";", "\t", "\r", "\n", "=", "é",
        "\u{a0}", "\u{feff}", "#", "a", "```", "}",
    ];
    let mut rng = fastrand::Rng::with_seed(6);
    let mut pieces = |pieces: &[&[u8]], len| -> Vec<u8> {
        std::iter::repeat_with(|| *rng.choice(pieces).unwrap())
            .flatten()
            .copied()
            .take(len)
            .collect()
    };
    let numbers = "u8 i8 u16 i16 u24 i24 u32 i32 u48 i48 u64 i64 u128 i128 f32 f64 c(u8 (f32 str)[2] pad[3])[2]";
    let text = pieces(&PIECES.map(str::as_bytes), 6000);
    for (layout, records) in [
        (numbers, noise(132 * 500)),
        (
            numbers,
            pieces(
                &[&[0], &[0; 5], &[0xff], &[0x7f], &[0x80], &[0xf0], &[1]],
                132 * 500,
            ),
        ),
        ("str[3]", text.clone()),
        ("str[4] str[2]", text),
        ("a:u8 A:u8 u8 field2:u8", noise(40)),
        ("pad", noise(40)),
        ("u32[60] f32[30000]", noise(2 * 120_240)),
        ("u16", Vec::new()),
    ] {
        let sandbox = Sandbox::with("in", &records);
        for format in ["json", "csv"] {
            let script = format!(
                "byteflip dump '{layout}' in --from big --format {format} | byteflip pack '{layout}' --to big"
            );
            assert!(sandbox.run(&script).bytes() == records, "{script}");
        }
    }
}

#[test]
fn integers_equal_those_of_od_across_many_chunks() {
    // Numbers of every length, from bytes that are mostly zero or mostly ones.
    let mut rng = fastrand::Rng::with_seed(7);
    let records: Vec<u8> = (0..12_000)
        .flat_map(|_| (rng.i64(..) >> rng.u32(..64)).to_be_bytes())
        .collect();
    let sandbox = Sandbox::with("in", records);
    for (layout, od_type) in [
        ("i8[8]", "d1"),
        ("u16", "u2"),
        ("i32[2]", "d4"),
        ("u64", "u8"),
        ("i64", "d8"),
    ] {
        let od = sandbox
            .run(&format!("od -An -v --endian=big -t {od_type} in"))
            .text();
        let table = sandbox
            .run(&format!("byteflip dump '{layout}' in --from big"))
            .text();
        let values = table
            .lines()
            .skip(1)
            .flat_map(|row| row.split_whitespace().skip(1));
        assert!(values.eq(od.split_whitespace()), "{layout}");
    }
}

#[test]
fn the_table_aligns_columns_under_their_paths() {
    let sandbox = Sandbox::with(
        "in",
        b"..\xff\xfeab\0\0\0\0\x3f\xc0\0\0\xee\x01\x00\x05\xc3\xa9\0\0\0\0\x7f\x80\0\0\0\x02tail",
    );
    let dump = "dump 'x:i16 name:str[6] f32 pad a_name_that_is_longer_than_most:u8' --from big --skip 2 --count 2";
    let expected = "\
offset         x  name               field2  field3  a_name_that_is_longer_than_most
00000002      -2  ab                    1.5      ee                                1
00000010       5  é                     inf      00                                2
";
    assert_eq!(sandbox.run(&format!("byteflip {dump} in")).text(), expected);
    assert_eq!(
        sandbox.run(&format!("cat in | byteflip {dump}")).text(),
        expected
    );
}

#[test]
fn text_is_never_a_formula_or_a_terminal_escape() {
    for (text, cell) in [
        ("=A1", "'=A1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@x", "'@x"),
        ("\t=1", r"'\x09=1"),
        (" =1", "' =1"),
        ("a;=1", r"a\x3b=1"),
        ("007", "'007"),
        ("TRUE", "'TRUE"),
        ("MAR1", "'MAR1"),
        ("marble", "marble"),
        ("a\x1b[2J\x7f", r"a\x1b[2J\x7f"),
        ("a\u{9b}\u{202e}b", r"a\xc2\x9b\xe2\x80\xaeb"),
    ] {
        let sandbox = Sandbox::with("in", text);
        let dump = |format| {
            sandbox
                .run(&format!(
                    "byteflip dump 's:str[{}]' in --from big --format {format}",
                    text.len()
                ))
                .text()
        };
        assert_eq!(dump("csv"), format!("s\n{cell}\n"));
        let json = dump("json");
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&json).unwrap()[0]["s"],
            text
        );
        assert!(
            (json + &dump("table"))
                .bytes()
                .all(|byte| matches!(byte, b' '..=b'~' | b'\n'))
        );
    }
}

#[test]
fn a_bad_input_gives_no_whole_json() {
    let sandbox = Sandbox::with("in", "ABCDE");
    let message = "5 bytes are not a whole number of 2-byte records: 1 left over";
    assert_eq!(
        sandbox
            .run("byteflip dump u16 in --from big")
            .fails(1, message)
            .stdout,
        b""
    );
    let piped = sandbox
        .run("cat in | byteflip dump u16 --from big --format json")
        .fails(1, message);
    assert!(serde_json::from_slice::<serde_json::Value>(&piped.stdout).is_err());
    sandbox
        .run("cat in | byteflip dump u16 --from big --skip 9")
        .fails(1, "cannot skip 9 bytes");
    sandbox
        .run("byteflip dump u16 in --from big --count 3")
        .fails(1, "not 3");
    sandbox.run("byteflip dump u16 in").fails(2, "--from");
    sandbox
        .run("byteflip dump 'a:u8 a:u8' in --from big")
        .fails(2, "two fields named `a`");
    sandbox
        .run("byteflip dump 'u8[20000000]' in --from big")
        .fails(2, "at most 16777216");
}

#[test]
fn layout_prints_offsets_and_the_size() {
    let expected = "\
offset    size  type          name
     0       1  u8            kind
     1       3  pad[3]        pad1
     4      16  group[2]      v
     4       4  f32           v[0].x
     8       4  str[4]        v[0].field1
    20       2  u16           field2
    22       2  pad[2]        pad22
record size: 24 (0x18)
";
    let text = "c(kind:u8 v:(x:f32 str[4])[2] u16)";
    let utf16 = format!("\u{feff}# Größe\r\n{text}");
    let sandbox = Sandbox::with(
        "utf16",
        utf16
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    sandbox.write(
        "latin1",
        [&b"# Gr\xf6\xdfe\n"[..], text.as_bytes()].concat(),
    );
    for layout in [text, "@utf16", "@latin1"] {
        assert_eq!(
            sandbox.run(&format!("byteflip layout '{layout}'")).text(),
            expected
        );
    }
    sandbox.write("bad", "a:u8\n\tb:u16[ # oops\n");
    sandbox
        .run("byteflip layout @bad")
        .fails(2, "bad, line 3, column 1: expected a count");
}

#[test]
fn hex_shows_every_digit_of_an_integer_and_leaves_floats_alone() {
    let sandbox = Sandbox::with("in", b"\x01\xff\xff\xfe\x00\x0a\x3f\xc0\0\0");
    let dump = "byteflip dump 'a:u8 b:i24 count:u16 x:f32' in --from big --hex";
    let expected = "\
offset     a       b  count                  x
00000000  01  fffffe   000a                1.5
";
    assert_eq!(sandbox.run(dump).text(), expected);
    sandbox
        .run(&format!("{dump} --format csv"))
        .fails(2, "--hex is for the table");
}
