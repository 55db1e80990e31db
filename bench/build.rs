//! Writes a struct, and the loop that a programmer would write for it, for each layout that the
//! `records` benchmark times. `BYTEFLIP_BENCH_SEED` draws other random ones.

use std::{env, fmt::Write, fs, path::Path};

const REFERENCE: [&str; 8] = [
    "u24",
    "i32 u8 u8",
    "u8 u64 u32",
    "u32[3] u8 u8 u16",
    "u16[7] u8[6]",
    "u32 u8 u8 u16 u64[2]",
    "f32[12] u16",
    "i32[6] i16 pad[70] i16[29] pad[2]",
];
const RANDOM_LAYOUTS: usize = 16;
const RANDOM_TYPES: [&str; 12] = [
    "u8", "u8", "pad", "u16", "i16", "u24", "u32", "i32", "f32", "u48", "u64", "f64",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs\ncargo::rerun-if-env-changed=BYTEFLIP_BENCH_SEED");
    let seed = env::var("BYTEFLIP_BENCH_SEED")
        .map_or(1, |seed| seed.parse().expect("the seed is a number"));
    let mut rng = fastrand::Rng::with_seed(seed);
    let random: Vec<_> = (0..RANDOM_LAYOUTS)
        .map(|_| random_layout(&mut rng))
        .collect();

    let mut code = format!("const SEED: u64 = {seed};\n");
    for (set, layouts) in [
        ("Reference", REFERENCE.to_vec()),
        ("Random", random.iter().map(String::as_str).collect()),
    ] {
        let mut cases = String::new();
        for (index, text) in layouts.iter().enumerate() {
            code += &record(&format!("{set}{index}"), text);
            write!(cases, "Case::of::<{set}{index}>(), ").unwrap();
        }
        writeln!(code, "const {}: &[Case] = &[{cases}];", set.to_uppercase()).unwrap();
    }
    fs::write(
        Path::new(&env::var_os("OUT_DIR").unwrap()).join("records.rs"),
        code,
    )
    .unwrap();
}

fn width(name: &str) -> usize {
    name[1..].parse::<usize>().map_or(1, |bits| bits / 8)
}

/// Text of 3 to 300 bytes, in which at least one byte moves.
fn random_layout(rng: &mut fastrand::Rng) -> String {
    let (mut fields, mut left, mut moves) = (Vec::new(), rng.usize(3..=300), false);
    while left > 0 {
        let name = rng.choice(RANDOM_TYPES).unwrap();
        let count = if rng.u8(..4) == 0 {
            rng.usize(2..=8)
        } else {
            1
        };
        if let Some(rest) = left.checked_sub(width(name) * count) {
            fields.push(if count == 1 {
                name.into()
            } else {
                format!("{name}[{count}]")
            });
            (left, moves) = (rest, moves || width(name) > 1);
        }
    }
    if moves {
        fields.join(" ")
    } else {
        random_layout(rng)
    }
}

fn record(name: &str, text: &str) -> String {
    let (mut fields, mut swaps) = (String::new(), String::new());
    let (mut size, mut align, mut packed) = (0_usize, 1, false);
    for (index, field) in text.split(' ').enumerate() {
        let (ty, count) = field.split_once('[').map_or((field, 1), |(ty, count)| {
            (ty, count.trim_end_matches(']').parse().unwrap())
        });
        let (width, value) = (width(ty), format!("record.f{index}[i]"));
        // Floats are held as their bits, which is what a careful programmer does before a swap.
        let (ty, swap) = match width {
            1 => ("u8".into(), String::new()),
            3 => (
                "byteflip::U24".into(),
                format!("bytemuck::bytes_of_mut(&mut {value}).swap(0, 2)"),
            ),
            6 => (
                "byteflip::U48".into(),
                format!("bytemuck::bytes_of_mut(&mut {value}).reverse()"),
            ),
            _ => (
                format!("u{}", width * 8),
                format!("{value} = {value}.swap_bytes()"),
            ),
        };
        write!(fields, "f{index}: [{ty}; {count}], ").unwrap();
        if width > 1 {
            writeln!(swaps, "for i in 0..{count} {{ {swap}; }}").unwrap();
        }
        if width.is_power_of_two() {
            (align, packed) = (align.max(width), packed || !size.is_multiple_of(width));
        }
        size += width * count;
    }
    let repr = if packed || !size.is_multiple_of(align) {
        "C, packed"
    } else {
        "C"
    };
    format!(
        "#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, byteflip::Record)]
        #[repr({repr})]
        struct {name} {{ {fields} }}
        impl ByHand for {name} {{
            const TEXT: &str = {text:?};
            #[inline]
            fn swap_by_hand(records: &mut [Self]) {{ for record in records {{ {swaps} }} }}
        }}\n"
    )
}
