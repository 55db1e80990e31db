//! Records of mixed fields, beside the loop that a programmer writes for that one struct.

use byteflip::{Kernel, Layout, Record};
use byteflip_bench::{
    Memory, Native, Table, contender, geometric_mean, race, size_label, wanted, worst,
};
use bytemuck::{cast_slice, cast_slice_mut, pod_align_to_mut};

mod chart;
mod peers;

include!(concat!(env!("OUT_DIR"), "/records.rs"));

const IN_CACHE: [usize; 2] = [16 << 10, 512 << 10];

/// The kernels that goals name come first.
const KERNELS: [&str; 5] = ["avx512-vbmi", "avx2", "avx512", "ssse3", "portable"];
const VBMI: usize = 0;
const AVX2: usize = 1;

/// A struct that the build script wrote.
trait ByHand: Record {
    const TEXT: &str;
    fn swap_by_hand(records: &mut [Self]);
}

/// How many times as fast as the hand-written loop each way is, for one layout and size.
#[derive(Clone, Copy)]
struct Speedups {
    limit: f64,
    /// For each of `KERNELS`: derived, and from text. They are NaN if this CPU lacks it.
    kernels: [[f64; 2]; KERNELS.len()],
}

/// Where the records of a race lie.
#[derive(Clone, Copy)]
struct Place {
    /// From a page, in units of the record's alignment.
    offset: usize,
    about_len: usize,
}

struct Case {
    text: &'static str,
    size: usize,
    kernels: fn(&mut Memory, Place, Native<u32>) -> Speedups,
    derived: fn(&mut Memory, usize) -> f64,
}

impl Case {
    const fn of<T: ByHand>() -> Self {
        Self {
            text: T::TEXT,
            size: size_of::<T>(),
            kernels: kernels::<T>,
            derived: derived::<T>,
        }
    }

    fn label(&self) -> String {
        match self.text.len() {
            ..40 => format!("`{}`", self.text),
            _ => format!("{} fields, {} B", self.text.split(' ').count(), self.size),
        }
    }
}

fn records<T: ByHand>(memory: &mut Memory, place: Place) -> &mut [T] {
    let count = (place.about_len / size_of::<T>()).max(1);
    cast_slice_mut(memory.at(place.offset * align_of::<T>(), count * size_of::<T>()))
}

/// How many times as fast as the hand-written loop `work` is.
fn speedup<T: ByHand>(records: &mut [T], work: impl FnMut(&mut [T])) -> f64 {
    let [by_hand, other] = race(records, [contender(T::swap_by_hand), contender(work)]);
    by_hand / other
}

/// As [`speedup`], once `swap` has given the same bytes as the loop.
fn checked_speedup<T: ByHand>(records: &mut [T], swap: impl Fn(&mut [T])) -> f64 {
    let before = cast_slice::<T, u8>(records).to_vec();
    swap(records);
    T::swap_by_hand(records);
    assert!(cast_slice::<T, u8>(records) == before, "{}", T::TEXT);
    speedup(records, swap)
}

fn kernels<T: ByHand>(memory: &mut Memory, place: Place, limit: Native<u32>) -> Speedups {
    let aligned = records::<T>(memory, Place { offset: 0, ..place });
    let limit = speedup(aligned, |records| limit.swap(pod_align_to_mut(records).1));
    let records = records::<T>(memory, place);
    let kernels = KERNELS.map(|name| {
        let kernel = Kernel::available().find(|kernel| kernel.name() == name);
        [Layout::of::<T>(), Layout::parse(T::TEXT).unwrap()].map(|layout| {
            kernel.map_or(f64::NAN, |kernel| {
                let layout = layout.with_kernel(kernel);
                checked_speedup(records, |records| {
                    layout.swap(cast_slice_mut(records)).unwrap()
                })
            })
        })
    });
    Speedups { limit, kernels }
}

fn derived<T: ByHand>(memory: &mut Memory, about_len: usize) -> f64 {
    let offset = 0;
    checked_speedup(
        records::<T>(memory, Place { offset, about_len }),
        byteflip::swap,
    )
}

/// Prints a table of `cases` at `place`, with a column for each kernel of this CPU.
fn table_of(title: &str, cases: &[Case], place: Place) -> Vec<Speedups> {
    let is_present = |name: &&str| Kernel::available().any(|kernel| kernel.name() == *name);
    let table = Table::with_columns(
        &format!(
            "{title}, {}, {}aligned, x the hand-written loop",
            size_label(place.about_len),
            if place.offset == 0 { "" } else { "not " }
        ),
        &["Layout", "Limit"],
        KERNELS
            .into_iter()
            .filter(is_present)
            .flat_map(|name| [format!("{name}, derived"), "text".into()]),
    );
    let print = |label: &str, all: &[Speedups]| {
        let mean = |pick: &dyn Fn(&Speedups) -> f64| geometric_mean(all.iter().map(pick));
        let mut figures = vec![mean(&|one| one.limit)];
        for kernel in (0..KERNELS.len()).filter(|kernel| is_present(&KERNELS[*kernel])) {
            figures.extend([0, 1].map(|form| mean(&|one| one.kernels[kernel][form])));
        }
        table.row(&[label], &figures);
    };
    let (mut memory, limit) = (Memory::new(place.about_len), Native::plain_loop());
    let all = Vec::from_iter(cases.iter().map(|case| {
        let one = (case.kernels)(&mut memory, place, limit);
        print(&case.label(), &[one]);
        one
    }));
    print("geometric mean", &all);
    all
}

/// Times `cases` in cache, and returns their speed-ups on aligned data for each size.
fn in_cache(title: &str, cases: &[Case]) -> [Vec<Speedups>; 2] {
    let table = |offset, about_len| table_of(title, cases, Place { offset, about_len });
    let aligned = IN_CACHE.map(|about_len| table(0, about_len));
    table(1, IN_CACHE[0]);
    aligned
}

/// The lowest geometric mean, of the two sizes and of derived and text layouts.
fn lowest_mean(sizes: &[Vec<Speedups>], pick: impl Fn(&Speedups) -> [f64; 2]) -> f64 {
    worst(
        sizes.iter().flat_map(|all| {
            [0, 1].map(|form| geometric_mean(all.iter().map(|one| pick(one)[form])))
        }),
    )
}

fn every_size() -> f64 {
    let sizes = [1, 64, 256, 1 << 10, 4 << 10, 64 << 10, 8 << 20, 256 << 20];
    let labels = sizes.map(|len| {
        if len == 1 {
            "One record".into()
        } else {
            size_label(len)
        }
    });
    let table = Table::with_columns(
        "Derived records at every size, x the hand-written loop",
        &["Layout"],
        labels,
    );
    let mut memory = Memory::new(256 << 20);
    let rows = Vec::from_iter(REFERENCE.iter().chain(RANDOM).map(|case| {
        let speedups = sizes.map(|len| (case.derived)(&mut memory, len));
        table.row(&[&case.label()], &speedups);
        speedups
    }));
    let columns =
        Vec::from_iter((0..sizes.len()).map(|size| rows.iter().map(move |row| row[size])));
    table.row(
        &["worst"],
        &Vec::from_iter(columns.iter().cloned().map(worst)),
    );
    let means = columns.into_iter().map(geometric_mean);
    table.row(&["geometric mean"], &Vec::from_iter(means));
    worst(rows.into_iter().flatten())
}

fn main() {
    let mut goals = Vec::new();
    if wanted("reference") {
        let all = in_cache("Reference layouts", REFERENCE);
        let bars = REFERENCE.iter().zip(&all[0]).map(|(case, one)| {
            (
                case.text,
                [one.limit, one.kernels[VBMI][0], one.kernels[AVX2][0]],
            )
        });
        let chart = chart::svg(
            "Records swapped in place, 16 KiB: times as fast as the hand-written loop (dashed)",
            &bars.collect::<Vec<_>>(),
        );
        std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/records.svg"), chart).unwrap();
        let u24 = all.each_ref().map(|all| vec![all[0]]);
        goals.extend([
            (
                "reference layouts, VBMI",
                3.5,
                lowest_mean(&all, |one| one.kernels[VBMI]),
            ),
            (
                "reference layouts, VBMI, x the limit",
                0.8,
                lowest_mean(&all, |one| {
                    one.kernels[VBMI].map(|speedup| speedup / one.limit)
                }),
            ),
            (
                "reference layouts, AVX2",
                2.5,
                lowest_mean(&all, |one| one.kernels[AVX2]),
            ),
            (
                "24-bit, VBMI",
                14.0,
                lowest_mean(&u24, |one| one.kernels[VBMI]),
            ),
            (
                "24-bit, AVX2",
                10.0,
                lowest_mean(&u24, |one| one.kernels[AVX2]),
            ),
        ]);
    }
    if wanted("random") {
        let all = in_cache(&format!("Random layouts of seed {SEED}"), RANDOM);
        goals.push((
            "random layouts, VBMI",
            2.5,
            lowest_mean(&all, |one| one.kernels[VBMI]),
        ));
        goals.push((
            "random layouts, AVX2",
            2.0,
            lowest_mean(&all, |one| one.kernels[AVX2]),
        ));
    }
    if wanted("sizes") {
        goals.push(("any layout and size, derived", 0.9, every_size()));
    }
    if wanted("peers") {
        let [binrw, numpy] = peers::run();
        goals.push(("the 20-byte record, 16 KiB, x binrw", 20.0, binrw));
        goals.push(("the 20-byte record, 16 KiB, x numpy", 10.0, numpy));
    }
    let table = Table::of_goals(
        "Records: the worst case of each goal, x the hand-written loop unless named",
    );
    goals
        .into_iter()
        .for_each(|(case, goal, measured)| table.goal(case, goal, measured));
}
