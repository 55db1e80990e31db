//! Every kernel at every length and offset, between pages that fault.
#![allow(unsafe_code)]

use byteflip::{Kernel, Layout};

use crate::reference::{distinct_bytes, runs, swapped};

const MAX_LEN: usize = 1024;
const UNTOUCHED: u8 = 0xFD;

/// One page with an inaccessible one on either side. It is never unmapped.
fn guarded_page() -> &'static mut [u8] {
    use libc::{MAP_ANON, MAP_FAILED, MAP_PRIVATE, PROT_NONE, PROT_READ, PROT_WRITE};
    // SAFETY: It only reads a setting.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
    // SAFETY: A new mapping disturbs no other.
    let mapping = unsafe {
        libc::mmap(
            std::ptr::null_mut(),
            3 * page,
            PROT_NONE,
            MAP_PRIVATE | MAP_ANON,
            -1,
            0,
        )
    };
    assert_ne!(mapping, MAP_FAILED);
    let middle = mapping.wrapping_byte_add(page);
    // SAFETY: The page is part of that mapping.
    let status = unsafe { libc::mprotect(middle, page, PROT_READ | PROT_WRITE) };
    assert_eq!(status, 0);
    // SAFETY: It is now accessible, zeroed, and known to nobody else.
    unsafe { std::slice::from_raw_parts_mut(middle.cast(), page) }
}

fn check_everywhere(text: &str, widths: &[usize]) {
    let input = distinct_bytes(MAX_LEN);
    let expected = swapped(widths, &input);
    let (source, dest) = (guarded_page(), guarded_page());
    let untouched = [UNTOUCHED; 64];
    for kernel in Kernel::available() {
        let layout = Layout::parse(text).unwrap().with_kernel(kernel);
        for len in (0..=MAX_LEN).step_by(layout.size()) {
            let (front, back) = (0, dest.len() - len);
            // The source of a copy touches a guard, and the destination takes every offset from one.
            let from_front =
                (0..64).map(|offset| (if offset % 2 == 0 { front } else { back }, offset));
            let places = from_front.chain([(back, back), (front, back)]);
            for (from, to) in places {
                let (before, after) = (
                    to.saturating_sub(64)..to,
                    to + len..dest.len().min(to + len + 64),
                );
                for in_place in [true, false] {
                    dest[before.start..after.end].fill(UNTOUCHED);
                    if in_place {
                        dest[to..][..len].copy_from_slice(&input[..len]);
                        layout.swap(&mut dest[to..][..len]).unwrap();
                    } else {
                        source[from..][..len].copy_from_slice(&input[..len]);
                        layout
                            .swap_into(&source[from..][..len], &mut dest[to..][..len])
                            .unwrap();
                    }
                    let case = format_args!(
                        "{text} on {kernel:?}, {len} bytes at {to}, in place: {in_place}"
                    );
                    assert_eq!(dest[to..][..len], expected[..len], "{case}");
                    assert_eq!(dest[before.clone()], untouched[..before.len()], "{case}");
                    assert_eq!(dest[after.clone()], untouched[..after.len()], "{case}");
                }
            }
        }
    }
}

#[test]
fn every_width() {
    println!(
        "kernels on this CPU: {:?}",
        Kernel::available().collect::<Vec<_>>()
    );
    for width in [2, 3, 4, 6, 8, 16] {
        check_everywhere(&format!("u{}", width * 8), &[width]);
    }
}

#[test]
fn mixed_records() {
    check_everywhere("u16[7] u8[6]", &runs(&[(2, 7), (1, 6)]));
    check_everywhere("u32[3] u8 u8 u16", &[4, 4, 4, 1, 1, 2]);
    check_everywhere("u8 u64 u32", &[1, 8, 4]);
    check_everywhere("u8 u128 u24 u48", &[1, 16, 3, 6]);
    check_everywhere("u8 u64 u32 u16 u8", &[1, 8, 4, 2, 1]);
    check_everywhere("u16 u64[7] u48", &runs(&[(2, 1), (8, 7), (6, 1)]));
}

#[test]
fn the_best_kernel_is_the_widest_that_the_cpu_has() {
    let expected: Option<&str> = cfg_select! {
        target_arch = "x86_64" => {
            [
                (is_x86_feature_detected!("avx512vbmi"), "avx512-vbmi"),
                (is_x86_feature_detected!("avx512bw"), "avx512"),
                (is_x86_feature_detected!("avx2"), "avx2"),
                (is_x86_feature_detected!("ssse3"), "ssse3"),
            ]
            .into_iter()
            .find_map(|(present, name)| present.then_some(name))
        }
        all(target_arch = "aarch64", target_endian = "little") => Some("neon"),
        _ => None,
    };
    let all: Vec<_> = Kernel::available().collect();
    assert_eq!(all[0].name(), "portable");
    assert!(
        all.iter()
            .all(|kernel| kernel.vectorise(|| (1..=100).sum::<u32>()) == 5050)
    );
    assert_eq!(all.last(), Some(&Kernel::best()));
    assert!(expected.is_none_or(|name| name == Kernel::best().name()));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn copies_that_are_stored_past_the_cache() {
    for (text, widths) in [("u32", &[4][..]), ("u8 u64 u32", &[1, 8, 4])] {
        let row = distinct_bytes(52 * 251);
        let (input, expected) = (row.repeat(2600), swapped(widths, &row).repeat(2600));
        assert!(input.len() > 32 << 20);
        let mut output = vec![0; input.len() + 1];
        for kernel in Kernel::available() {
            for offset in [0, 1] {
                let output = &mut output[offset..][..input.len()];
                output.fill(0);
                Layout::parse(text)
                    .unwrap()
                    .with_kernel(kernel)
                    .swap_into(&input, output)
                    .unwrap();
                assert!(*output == expected, "{text} on {kernel:?} at {offset}");
            }
        }
    }
}
