//! Slices of u16, u32 and u64, beside byteorder, VOLK, a natively compiled loop and `memcpy`.

use byteflip::{Endian, Record};
use byteflip_bench::{Memory, Native, Table, contender, race, size_label, wanted, worst};
use bytemuck::cast_slice_mut;
use byteorder::{BigEndian, ByteOrder};

const SIZES: [usize; 3] = [1 << 10, 16 << 10, 512 << 10];
/// Offsets from a page. The second suits every width, and no vector.
const ALIGNMENTS: [(&str, usize); 2] = [("aligned", 0), ("not", 8)];

trait Word: Record {
    fn plain(self) -> Self;
    fn byteorder_in_place(values: &mut [Self]);
    fn byteorder_copy(bytes: &[u8], values: &mut [Self]);
}

macro_rules! impl_word {
    ($ty:ty, $in_place:ident, $copy:ident) => {
        impl Word for $ty {
            fn plain(self) -> Self {
                self.swap_bytes()
            }
            fn byteorder_in_place(values: &mut [Self]) {
                BigEndian::$in_place(values);
            }
            fn byteorder_copy(bytes: &[u8], values: &mut [Self]) {
                BigEndian::$copy(bytes, values);
            }
        }
    };
}

impl_word!(u16, from_slice_u16, read_u16_into);
impl_word!(u32, from_slice_u32, read_u32_into);
impl_word!(u64, from_slice_u64, read_u64_into);

/// How many times as fast as each rival byteflip was, in every case.
#[derive(Default)]
struct Ratios {
    byteorder: Vec<f64>,
    best_peer: Vec<f64>,
    volk_at_1_kib: Vec<f64>,
    memcpy: Vec<f64>,
    byteorder_copy: Vec<f64>,
    inline_loop: Vec<f64>,
}

fn in_place<T: Word>(table: &Table, ratios: &mut Ratios) {
    let (volk, native) = (Native::<T>::volk(), Native::<T>::plain_loop());
    let volk_or_any = volk.unwrap_or(native);
    for len in SIZES {
        for (alignment, offset) in ALIGNMENTS {
            let [ours, byteorder, by_volk, by_native] = race(
                cast_slice_mut::<u8, T>(Memory::new(len).at(offset, len)),
                [
                    contender(|values| byteflip::to_native(values, Endian::Big)),
                    contender(|values| T::byteorder_in_place(values)),
                    contender(|values| volk_or_any.swap(values)),
                    contender(|values| native.swap(values)),
                ],
            );
            let by_volk = volk.map_or(f64::NAN, |_| by_volk);
            let labels = [std::any::type_name::<T>(), &size_label(len), alignment];
            table.row(
                &labels,
                &[
                    len as f64 / ours,
                    byteorder / ours,
                    by_volk / ours,
                    by_native / ours,
                ],
            );
            ratios.byteorder.push(byteorder / ours);
            ratios.best_peer.push(worst([by_volk, by_native]) / ours);
            ratios
                .volk_at_1_kib
                .extend((len == 1024).then_some(by_volk / ours));
        }
    }
}

/// The speed of `decode` in GB/s, and its ratios to `memcpy` and to byteorder.
fn copy<T: Word>(len: usize, offset: usize) -> [f64; 3] {
    let (mut source, mut dest) = (Memory::new(len), Memory::new(len));
    // Half a page apart, so that no load waits for a store to the same place in another page.
    let source = &*source.at(2048 + offset.min(1), len);
    let [ours, memcpy, byteorder] = race(
        cast_slice_mut::<u8, T>(dest.at(offset, len)),
        [
            contender(|values| byteflip::decode(source, Endian::Big, values).unwrap()),
            contender(|values| cast_slice_mut(values).copy_from_slice(source)),
            contender(|values| T::byteorder_copy(source, values)),
        ],
    );
    [len as f64 / ours, memcpy / ours, byteorder / ours]
}

fn copying<T: Word>(table: &Table, ratios: &mut Ratios) {
    for len in SIZES {
        for (alignment, offset) in ALIGNMENTS {
            let figures @ [_, memcpy, byteorder] = copy::<T>(len, offset);
            table.row(
                &[std::any::type_name::<T>(), &size_label(len), alignment],
                &figures,
            );
            ratios.memcpy.push(memcpy);
            ratios.byteorder_copy.push(byteorder);
        }
    }
}

fn short<T: Word>(table: &Table, ratios: &mut Ratios) {
    let figures = [8, 16, 24, 32, 48, 64].map(|len| {
        let [ours, plain] = race(
            cast_slice_mut::<u8, T>(Memory::new(len).at(0, len)),
            [
                contender(|values| byteflip::swap(values)),
                contender(|values: &mut [T]| {
                    values.iter_mut().for_each(|value| *value = value.plain())
                }),
            ],
        );
        plain / ours
    });
    table.row(&[std::any::type_name::<T>()], &figures);
    ratios.inline_loop.extend(figures);
}

fn main() {
    type Part = fn(&Table, &mut Ratios);
    let parts: [(&str, &str, &[&str], [Part; 3]); 3] = [
        (
            "in-place",
            "Slices in place",
            &[
                "Type",
                "Size",
                "Aligned",
                "GB/s",
                "x byteorder",
                "x VOLK",
                "x native loop",
            ],
            [in_place::<u16>, in_place::<u32>, in_place::<u64>],
        ),
        (
            "copy",
            "Slices, copying",
            &["Type", "Size", "Aligned", "GB/s", "x memcpy", "x byteorder"],
            [copying::<u16>, copying::<u32>, copying::<u64>],
        ),
        (
            "short",
            "Short slices, x a plain inline loop",
            &["Type", "8 B", "16 B", "24 B", "32 B", "48 B", "64 B"],
            [short::<u16>, short::<u32>, short::<u64>],
        ),
    ];
    let mut ratios = Ratios::default();
    for (_, title, headings, widths) in parts.into_iter().filter(|part| wanted(part.0)) {
        let table = Table::new(title, headings);
        widths.iter().for_each(|part| part(&table, &mut ratios));
    }

    let goals = Table::of_goals("Slices: the worst case of each goal");
    goals.goal("in place, x byteorder", 2.0, worst(ratios.byteorder));
    goals.goal(
        "in place, x the faster of VOLK and the native loop",
        0.95,
        worst(ratios.best_peer),
    );
    goals.goal("in place, 1 KiB, x VOLK", 1.3, worst(ratios.volk_at_1_kib));
    goals.goal("copying, x `memcpy`", 0.9, worst(ratios.memcpy));
    goals.goal("copying, x byteorder", 1.0, worst(ratios.byteorder_copy));
    goals.goal(
        "64 bytes or less, x a plain inline loop",
        1.0 / 1.2,
        worst(ratios.inline_loop),
    );
    if wanted("huge") {
        goals.goal(
            "copying 512 MiB of u32, x byteorder",
            1.25,
            copy::<u32>(512 << 20, 0)[2],
        );
    }
}
