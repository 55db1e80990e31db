//! Layout text prints back as the same layout, and every kernel swaps it as a naive walk does.
#![no_main]

use byteflip::{Element, Fields, Kernel, Layout, Scalar};

/// Larger layouts are parsed and printed, but not swapped.
const LARGEST_SWAPPED: usize = 4096;

fn naive_swap(fields: Fields, record: &mut [u8]) {
    for field in fields {
        let element = field.ty.element();
        for value in record[field.offset..][..field.ty.size()].chunks_mut(element.size()) {
            match element {
                Element::Scalar(Scalar::Pad | Scalar::Str) => {}
                Element::Scalar(_) => value.reverse(),
                Element::Group(group) => naive_swap(group.fields(), value),
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let layout = match Layout::parse(text) {
        Ok(layout) => layout,
        Err(error) => return assert!(text.is_char_boundary(error.offset), "{error}"),
    };
    let printed = layout.to_string();
    let again = Layout::parse(&printed).expect("printed text must parse");
    assert_eq!((&again, again.size()), (&layout, layout.size()));

    if layout.size() > LARGEST_SWAPPED {
        return;
    }
    let len = layout.size() * (1 + text.len() * 37 % 700 / layout.size());
    let source: Vec<u8> = (0..len).map(|index| (index % 251) as u8).collect();
    let mut expected = source.clone();
    for record in expected.chunks_mut(layout.size()) {
        naive_swap(layout.fields(), record);
    }
    for kernel in Kernel::available() {
        let layout = layout.clone().with_kernel(kernel);
        let (mut in_place, mut copy) = (source.clone(), vec![0; len]);
        layout.swap(&mut in_place).unwrap();
        layout.swap_into(&source, &mut copy).unwrap();
        assert_eq!((&in_place, &copy), (&expected, &expected), "{kernel:?}");
    }
});
