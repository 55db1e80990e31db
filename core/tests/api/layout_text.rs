use byteflip::{Element, Error, Layout, ParseErrorKind::*, Scalar};

fn offsets(text: &str) -> (Vec<usize>, usize) {
    let layout = Layout::parse(text).unwrap();
    (
        layout.fields().map(|field| field.offset).collect(),
        layout.size(),
    )
}

#[test]
fn fields_have_names_types_and_offsets() {
    let layout = Layout::parse("name:str[16] u24 points:(x:i16 y:i16)[3]").unwrap();
    let fields: Vec<_> = layout.fields().collect();
    let summary: Vec<_> = fields
        .iter()
        .map(|field| (field.name, field.offset, field.ty.size(), field.ty.count()))
        .collect();
    assert_eq!(
        summary,
        [
            (Some("name"), 0, 16, Some(16)),
            (None, 16, 3, None),
            (Some("points"), 19, 12, Some(3))
        ]
    );
    assert_eq!(fields[0].ty.element(), Element::Scalar(Scalar::Str));
    let Element::Group(point) = fields[2].ty.element() else {
        panic!("points is no group")
    };
    assert_eq!(
        point
            .fields()
            .map(|field| (field.name, field.offset))
            .collect::<Vec<_>>(),
        [(Some("x"), 0), (Some("y"), 2)]
    );
    assert_eq!(format!("{point} {}", Scalar::U24), "(x:i16 y:i16) u24");
}

#[test]
fn every_type_has_its_size() {
    let text = "u8 i8 pad str u16 i16 u24 i24 u32 i32 f32 u48 i48 u64 i64 f64 u128 i128";
    let layout = Layout::parse(text).unwrap();
    let sizes: Vec<_> = layout
        .fields()
        .map(|field| field.ty.element().size())
        .collect();
    assert_eq!(
        sizes,
        [1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 6, 6, 8, 8, 8, 16, 16]
    );
    assert_eq!(layout.to_string(), text);
}

#[test]
fn only_c_groups_are_padded() {
    assert_eq!(offsets("u8 u32 u16"), (vec![0, 1, 5], 7));
    assert_eq!(offsets("c(u8 u32 u16)"), (vec![0, 4, 8], 12));
    assert_eq!(offsets("u8 c(u8 u16)[2] u8"), (vec![0, 1, 9], 10));
    assert_eq!(
        offsets("c(u8 c(u8 u64) u24 (i16[3])[2])"),
        (vec![0, 8, 24, 28], 40)
    );

    let mut bytes = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
    Layout::parse("c(u8 u32 u16)")
        .unwrap()
        .swap(&mut bytes)
        .unwrap();
    assert_eq!(bytes, [0, 1, 2, 3, 7, 6, 5, 4, 9, 8, 10, 11]);
}

#[test]
fn text_as_people_type_it_prints_back_clean() {
    for (typed, clean) in [
        ("U16,I32 , F32,", "u16 i32 f32"),
        (
            "\u{FEFF}# héader (v2)\r\n\r\n\tid : u16 [ 0x10 ] # first\rC (u8\u{A0}u32)\n",
            "id:u16[16] c(u8 u32)",
        ),
        ("((u16 u8))", "u16 u8"),
        ("c(u8 u32)", "c(u8 u32)"),
        ("c(u8 u32)[2]", "c(u8 u32)[2]"),
        ("c:u8 u8:c(u16)", "c:u8 u8:c(u16)"),
    ] {
        assert_eq!(Layout::parse(typed).unwrap().to_string(), clean);
    }
}

#[test]
fn layouts_differ_by_name_type_or_offset() {
    for (one, other) in [
        ("a:u8 u8", "b:u8 u8"),
        ("u8 u8", "u8 i8"),
        ("u8 u16", "c(u8 u16)"),
        ("u16 u8", "c(u16 u8)"),
    ] {
        assert_ne!(Layout::parse(one).unwrap(), Layout::parse(other).unwrap());
    }
}

#[test]
fn errors_point_at_the_cause() {
    for (text, kind, line, column) in [
        ("", Empty, 1, 1),
        ("u8 ()", Empty, 1, 5),
        ("u16 u33", UnknownType, 1, 5),
        ("uu128", UnknownType, 1, 1),
        ("\u{FEFF}u8 # é\r\n\r\n  float", UnknownType, 3, 3),
        ("\u{FEFF}u8\u{A0}x", UnknownType, 1, 4),
        ("u8\ru8\nx", UnknownType, 3, 1),
        ("a:", ExpectedType, 1, 3),
        ("u8 höhe:u8", NotAscii, 1, 5),
        ("u8 2d:u8", BadName, 1, 4),
        ("u8;u8", ExpectedSeparator, 1, 3),
        ("u8[0]", BadCount, 1, 4),
        ("u8[-1]", BadCount, 1, 4),
        ("u8[1a]", BadCount, 1, 4),
        ("u8[2][3]", SecondCount, 1, 6),
        ("u8[2", UnclosedCount, 1, 5),
        ("u8 (u8 (u8)", UnclosedGroup, 1, 4),
        ("u8)", UnopenedGroup, 1, 3),
        ("u8 u8[1073741824]", TooLarge, 1, 4),
        ("(u64[99999])[99999999999999999999999999]", TooLarge, 1, 1),
    ] {
        let error = Layout::parse(text).unwrap_err();
        assert_eq!(
            (error.kind, error.line, error.column),
            (kind, line, column),
            "{text:?}"
        );
    }
    let error = Layout::parse("u8\nu8)").unwrap_err();
    assert_eq!(
        (error.offset, error.to_string().as_str()),
        (5, "line 2, column 3: this `)` closes nothing")
    );
}

#[test]
fn limits_are_exact() {
    let nested = |depth| format!("{}u16 u8{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(Layout::parse(&nested(32)).unwrap().size(), 3);
    assert_eq!(Layout::parse(&nested(33)).unwrap_err().kind, TooDeep);
    assert_eq!(
        Layout::parse(&"(".repeat(1 << 20)).unwrap_err().kind,
        TooDeep
    );
    assert_eq!(Layout::parse(&"u8 ".repeat(65_535)).unwrap().size(), 65_535);
    assert_eq!(
        Layout::parse(&"(u8) ".repeat(32_768)).unwrap_err().kind,
        TooManyFields
    );
    assert_eq!(
        Layout::parse("((u16 u8 u8)[16384])[16384]").unwrap().size(),
        1 << 30
    );
}

#[test]
fn a_layout_can_be_a_constant() {
    const PAIR: Layout = match Layout::parse("u8 u16") {
        Ok(layout) => layout,
        Err(_) => panic!("bad layout"),
    };
    let mut bytes = *b"ABCDE";
    assert_eq!(
        PAIR.swap(&mut bytes),
        Err(Error::Ragged {
            len: 5,
            record_size: 3
        })
    );
    assert_eq!(
        PAIR.swap_into(b"ABCDE", &mut bytes),
        Err(Error::Ragged {
            len: 5,
            record_size: 3
        })
    );
    assert_eq!(
        PAIR.swap_into(b"XYZ", &mut bytes),
        Err(Error::SizeMismatch {
            input: 3,
            output: 5
        })
    );
    PAIR.swap(&mut bytes[..3]).unwrap();
    assert_eq!(&bytes, b"ACBDE");
}
