//! Text as editors, spreadsheets and other programs save it.

use crate::sandbox::{Ran, Sandbox, unhex};

const LAYOUT: &str = "id:u16 name:str[4] x:f32 v:i8[2] pad[1]";
const RECORDS: &str = "0001 61620000 3fc00000 01ff 00  012c c3a90000 c49a4800 0080 00";

fn pack(layout: &str, text: impl AsRef<[u8]>) -> Ran {
    Sandbox::with("in", text).run(&format!("byteflip pack '{layout}' in --to big"))
}

#[track_caller]
fn assert_all_give_the_records(texts: &[&str]) {
    let utf16 = format!("\u{feff}{}", texts[0]);
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(pack(LAYOUT, utf16).bytes(), unhex(RECORDS));
    for text in texts {
        assert_eq!(pack(LAYOUT, text).bytes(), unhex(RECORDS), "{text}");
    }
}

#[test]
fn csv_in_its_many_forms() {
    assert_all_give_the_records(&[
        "id,name,x,v[0],v[1]\n1,ab,1.5,1,-1\n300,é,-1234.25,0,-128\n",
        "\u{feff}id,name,x,v[0],v[1]\r\n1,ab,1.5,1,-1\r\n\r\n300,é,-1234.25,0,-128\r\n,,,,\r\n",
        "id\tname\tx\tv[0]\tv[1]\r1\tab\t1.5\t1\t-1\r300\té\t-1234.25\t0\t-128",
        "sep=;\nid;name;x;v[0];v[1];\n1;ab;1,5;1;-1;\n300;é;-1234,25;0;-128;\n",
        "Ships,,\n\nV[1] , V[0], X, Name, ID, # note\n-1, 1, 1.5, \"ab\", 1, first\n  \n-128, 0, -1234.25, é, 300\n",
        "```csv\nid,name,x,v[0],v[1],field4\n\"1.0\",'ab,15E-1,+1,\u{2212}1,\n0x12c,\\xc3\\xa9,\"-1234,25\",0b0,-0x80,00\n```\n",
    ]);
}

#[test]
fn json_in_its_many_forms() {
    let one = r#"{"id": 1, "name": "ab", "x": 1.5, "v": [1, -1]}"#;
    let two = r#"{"V":[0,"-128"],"x":-1.23425e3,"field4":"00","name":"\u00e9","id":300.0}"#;
    assert_all_give_the_records(&[
        &format!("[{one},{two}]"),
        &format!("\u{feff}\r\n[\r\n\t{one} ,\r\n\t{two}\r\n]\r\n\r\n"),
        &format!("{one}\n{two}\n"),
    ]);
    let as_python_writes = r#"[{"x": NaN}, {"x": -Infinity}, {"x": -0}]"#;
    assert_eq!(
        pack("x:f32", as_python_writes).bytes(),
        unhex("7fc00000 ff800000 80000000")
    );
    let as_numbers = r#"[{"n": 340282366920938463463374607431768211455}]"#;
    assert_eq!(pack("n:u128", as_numbers).bytes(), [0xff; 16]);
}

#[test]
fn a_float_is_rounded_once() {
    assert_eq!(
        pack("x:f32", r#"[{"x": 7.038531e-26}]"#).bytes(),
        unhex("15ae43fd")
    );
}

#[test]
fn a_value_that_does_not_fit_names_its_record_and_field() {
    for (ty, value, cause) in [
        ("u8", "256", "256 does not fit in u8, which holds 0 to 255"),
        ("u32", "-1", "-1 does not fit in u32"),
        (
            "i24",
            "-8388609",
            "-8388609 does not fit in i24, which holds -8388608 to 8388607",
        ),
        (
            "i64",
            "9223372036854775808",
            "9223372036854775808 does not fit in i64",
        ),
        (
            "u128",
            "340282366920938463463374607431768211456",
            "`340282366920938463463374607431768211456` does not fit",
        ),
        (
            "u16",
            "1.5",
            "`1.5` does not fit in u16: it is not a whole number",
        ),
        ("u16", "1.000", "`1.000` is not a plain number"),
        ("u16", "\"1,000\"", "`1,000` is not a plain number"),
        ("u64", "1.23457E+11", "`1.23457E+11` has an exponent"),
        ("i8", "\"+-1\"", "`+-1` is not a"),
        ("u8", "\"\"", "the value is empty"),
        ("f32", "1e39", "`1e39` does not fit in f32: it is too large"),
        (
            "f32",
            "1e-60",
            "`1e-60` does not fit in f32: it is too near zero",
        ),
        ("f32", "\"n/a\"", "`n/a` is not a number"),
        (
            "f32",
            "\"nan:0x3f800000\"",
            "`nan:0x3f800000` is not a NaN of f32",
        ),
        (
            "str[2]",
            "\"aé\"",
            "`aé` does not fit in str[2]: it has 3 bytes",
        ),
        ("pad[1]", "\"0000\"", "pad[1] needs 2 hexadecimal digits"),
        ("pad[1]", "\"zz\"", "expected pairs of hexadecimal digits"),
    ] {
        let layout = format!("n:u8 g:(a:{ty})[1]");
        let message = format!("in: line 4, record 2, field `g[0].a`: {cause}");
        pack(&layout, format!("n,g[0].a\r\n0,00\r\n\r\n0,{value}\r\n")).fails(1, &message);
        let record = |value| format!(r#"{{"n": 0, "g": [{{"a": {value}}}]}}"#);
        pack(
            &layout,
            format!("[\n{},\n\n{}\n]", record("\"00\""), record(value)),
        )
        .fails(1, &message);
    }
}

#[test]
fn csv_of_the_wrong_shape_is_explained() {
    for (text, message) in [
        (&b""[..], "it is empty"),
        (
            b"1,2\n3,4\n",
            "it has no header: CSV begins with a row of field names, such as `a,b`",
        ),
        (b"1,2\na,b\n3,4\n", "it has no header"),
        (b"title\na\n1\n", "line 2: the header has no column `b`"),
        (b"a,b,c\n1,2,3\n", "line 1: the layout has no field `c`"),
        (b"a,b,A\n1,2,3\n", "the column `A` is there twice"),
        (
            b"a,b\n1\n",
            "line 2, record 1, field `b`: the row ends before it",
        ),
        (b"a,b\n1,2,5\n", "line 2, record 1: column 3 holds `5`"),
        (
            b"a,b\n1,\"1,234\"\n",
            "the `,` in `1,234` may separate thousands",
        ),
        (
            b"a;b\n1;0,5\n1;1.234\n",
            "line 3, record 2, field `b`: the `.` in `1.234` may separate thousands",
        ),
        (b"a\0,\0b\0\n\0", "UTF-16 without a byte-order mark"),
        (b"a,b\n1,\xe9\n", "save the file as CSV UTF-8"),
    ] {
        pack("a:u8 b:f32", text).fails(1, message);
    }
}

#[test]
fn json_of_the_wrong_shape_is_explained() {
    for (text, message) in [
        (r#"[{"a": 1}]"#, "record 1, field `v`: it is missing"),
        (
            r#"[{"a": 1, "v": [1, 2], "w": 3}]"#,
            "the layout has no field `w`",
        ),
        (r#"[{"a": 1, "a": 1}]"#, "the key `a` is there twice"),
        (
            r#"[{"a": null}]"#,
            "field `a`: expected a number, but found null",
        ),
        (
            r#"[{"v": 1}]"#,
            "field `v`: expected an array of 2, but found a number",
        ),
        (
            r#"[{"v": [1]}]"#,
            "field `v`: expected an array of 2, but it has 1",
        ),
        (r#"[{"v": [1, 2, 3]}]"#, "but it has 3"),
        (r#"[[1, 2, 3]]"#, "expected an object, but found an array"),
        (r#"[{"a": 1, "v": [1, 2]},]"#, "trailing comma"),
        (r#"[{"a": 1, "v": [1, 2]}"#, "the text ends"),
        (
            r#"{"a": 1, "v": [1, 2]} {"a""#,
            "record 2: not valid JSON: the text ends",
        ),
        ("[]\n[]", "line 2: expected nothing after the array"),
    ] {
        pack("a:u8 v:u8[2]", text).fails(1, message);
    }
    let as_json = "byteflip pack a:u8 --to big --format json";
    Sandbox::new().run(as_json).fails(1, "the text ends");
    Sandbox::new()
        .run(&format!("echo '// note' | {as_json}"))
        .fails(1, "a comment, which JSON does not allow");
}

/// Long input is cut into windows and parts at guessed places. These records invite wrong guesses.
#[test]
fn long_json_is_read_in_order_and_faults_keep_their_place() {
    const COUNT: u32 = 50_000;
    let layout = "a:u32 g:(a:u8)[2] s:str[6]";
    let record = |a| format!(r#"{{"a": {a}, "g": [{{"a": 1}}, {{"a": 2}}], "s": "}},{{\"a\""}}"#);
    let mut records: Vec<_> = (0..COUNT).map(record).collect();
    let expected: Vec<u8> = (0..COUNT)
        .flat_map(|a| [&a.to_be_bytes()[..], b"\x01\x02},{\"a\""].concat())
        .collect();
    assert!(pack(layout, format!("[{}]", records.join(",\n"))).bytes() == expected);
    assert!(pack(layout, records.join("\n")).bytes() == expected);
    records[40_000] = r#"{"a": -1}"#.into();
    pack(layout, format!("[{}]", records.join(",\n")))
        .fails(1, "line 40001, record 40001, field `a`");
}

#[test]
fn a_quote_left_open_is_refused_at_a_limit() {
    let endless = |start| {
        format!("{{ printf '{start}'; yes | tr -d '\\n'; }} 2> log | byteflip pack a:str --to big")
    };
    Sandbox::new()
        .run(&endless(r#"a\n""#))
        .fails(1, "is a quote left open?");
    Sandbox::new()
        .run(&endless(r#"[{"a": ""#))
        .fails(1, "a record may take at most");
}

#[test]
fn a_stray_quote_swallows_no_records() {
    let many = "0,plain\n".repeat(3000);
    for rest in ["2,b\n", "2,b\n3,\"c\"\n4,d\n", "2,\"b\n"] {
        pack("id:u8", format!("id,#note\n{many}1,\"a\n{rest}")).fails(
            1,
            "in: line 3002: a cell begins with a quote, but does not end",
        );
    }
    let sound = "id;#note\n1;\"two\n\"\"lines\"\"\"\n2;5\" disk\n\"3\";\"a\" b\n";
    assert_eq!(pack("id:u8", sound).bytes(), [1, 2, 3]);
}

#[test]
fn a_record_above_the_header_is_no_title() {
    pack("name:str[8] id:u8", "Auric,1\nname,id\nQirex,2\n").fails(
        1,
        "line 1 is a record, but comes before the header in line 2",
    );
    assert_eq!(pack("name:str[2]", "My\nname\nab\n").bytes(), b"ab");
}
