//! Every kernel on layouts, lengths and offsets drawn from a fixed seed.

use byteflip::{Kernel, Layout};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::reference::{distinct_bytes, runs, swapped};

/// Layout text, and the width of each value in it.
type Described = (String, Vec<usize>);

fn repeated((text, widths): Described, count: Option<usize>) -> Described {
    match count {
        Some(count) => (format!("{text}[{count}]"), widths.repeat(count)),
        None => (text, widths),
    }
}

fn joined(fields: Vec<Described>) -> Described {
    let (texts, widths): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
    (texts.join(" "), widths.concat())
}

fn layouts(most_fields: usize, longest_array: usize) -> impl Strategy<Value = Described> {
    let count = move || proptest::option::weighted(0.3, 1..=longest_array);
    let scalars = select(
        &[
            ("u8", 1),
            ("pad", 1),
            ("i16", 2),
            ("u16", 2),
            ("u24", 3),
            ("f32", 4),
            ("i48", 6),
            ("u64", 8),
            ("u128", 16),
        ][..],
    );
    let scalar = (scalars, count())
        .prop_map(|((name, width), count)| repeated((name.into(), vec![width]), count));
    let field = scalar.prop_recursive(2, 4, 3, move |field| {
        (vec(field, 1..4).prop_map(joined), count())
            .prop_map(|((text, widths), count)| repeated((format!("({text})"), widths), count))
    });
    vec(field, 1..=most_fields).prop_map(joined)
}

fn check((text, widths): Described, about_len: usize, from: usize, to: usize) {
    let layout = Layout::parse(&text).unwrap();
    assert_eq!(layout.size(), widths.iter().sum::<usize>());
    assert_eq!(Layout::parse(&layout.to_string()).unwrap(), layout);
    let len = about_len.next_multiple_of(layout.size());
    let input = &distinct_bytes(from + len)[from..];
    let expected = swapped(&widths, input);
    for kernel in Kernel::available() {
        let layout = layout.clone().with_kernel(kernel);
        let output = &mut vec![0; to + len][to..];
        layout.swap_into(input, output).unwrap();
        assert!(*output == expected, "copying {text} on {kernel:?}");
        output.copy_from_slice(input);
        layout.swap(output).unwrap();
        assert!(*output == expected, "{text} in place on {kernel:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1995), failure_persistence: None, ..Config::default() })]

    #[test]
    fn small_records(layout in layouts(6, 4), len in 0..20_000_usize, from in 0..64_usize, to in 0..64_usize) {
        check(layout, len, from, to);
    }

    #[test]
    fn large_records(layout in layouts(40, 24), len in 0..40_000_usize, from in 0..64_usize, to in 0..64_usize) {
        check(layout, len, from, to);
    }
}

#[test]
fn every_record_size_around_the_largest_pattern() {
    for size in 3..800 {
        check(
            (
                format!("u8[{}] u16", size - 2),
                runs(&[(1, size - 2), (2, 1)]),
            ),
            2000,
            0,
            size % 64,
        );
    }
}

#[test]
fn a_header_and_a_long_array_of_groups() {
    let widths = [vec![1], [2, 1, 4].repeat(30_000), vec![8]].concat();
    check(("u8 (u16 u8 u32)[30000] u64".into(), widths), 500_000, 1, 2);
}

#[test]
fn arrays_within_arrays() {
    let (mut text, mut widths) = (String::from("u8 u16"), vec![1, 2]);
    for count in [200, 2, 1, 3, 5] {
        (text, widths) = (
            format!("u24 ({text})[{count}] u32"),
            [vec![3], widths.repeat(count), vec![4]].concat(),
        );
        check((text.clone(), widths.clone()), 40_000, 0, 3);
    }
}
