//! Records of mixed fields, beside the loop that a programmer writes for that one struct.

use byteflip::{Kernel, Layout, Record};
use byteflip_bench::{
    Memory, Native, Table, contender, geometric_mean, race, size_label, wanted, worst,
};
use bytemuck::cast_slice_mut;

mod chart;
mod peers;

include!(concat!(env!("OUT_DIR"), "/records.rs"));

const IN_CACHE: [usize; 2] = [16 << 10, 512 << 10];

/// A struct that the build script wrote.
trait ByHand: Record {
    const TEXT: &str;
    fn swap_by_hand(records: &mut [Self]);
}

/// How many times as fast as the hand-written loop each way is, for one layout and size.
#[derive(Clone, Copy)]
struct Speedups {
    limit: f64,
    /// Derived, and from text.
    vbmi: [f64; 2],
    avx2: [f64; 2],
}

struct Case {
    text: &'static str,
    size: usize,
    kernels: fn(&mut Memory, usize, Native) -> Speedups,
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

fn records<T: ByHand>(memory: &mut Memory, about_len: usize) -> &mut [T] {
    cast_slice_mut(memory.at(0, (about_len / size_of::<T>()).max(1) * size_of::<T>()))
}

fn kernels<T: ByHand>(memory: &mut Memory, len: usize, limit: Native) -> Speedups {
    let records = records::<T>(memory, len);
    let mut by_hand = records.to_vec();
    T::swap_by_hand(&mut by_hand);
    byteflip::swap(records);
    assert!(
        cast_slice_mut::<T, u8>(records) == cast_slice_mut::<T, u8>(&mut by_hand),
        "the rivals disagree"
    );

    let kernels = ["avx512-vbmi", "avx2"]
        .map(|name| Kernel::available().find(|kernel| kernel.name() == name));
    let on = |layout: Layout<'static>, kernel: Option<Kernel>| {
        let layout = layout.with_kernel(kernel.unwrap_or(Kernel::best()));
        contender(move |records: &mut [T]| layout.swap(cast_slice_mut(records)).unwrap())
    };
    let (derived, text) = (Layout::of::<T>, || Layout::parse(T::TEXT).unwrap());
    let [by_hand, times @ ..] = race(
        records,
        [
            contender(T::swap_by_hand),
            contender(|records| limit.swap(cast_slice_mut(records))),
            on(derived(), kernels[0]),
            on(text(), kernels[0]),
            on(derived(), kernels[1]),
            on(text(), kernels[1]),
        ],
    );
    let [limit, a, b, c, d] = times.map(|time| by_hand / time);
    let if_present = |kernel: Option<_>, speedups| kernel.map_or([f64::NAN; 2], |_| speedups);
    Speedups {
        limit,
        vbmi: if_present(kernels[0], [a, b]),
        avx2: if_present(kernels[1], [c, d]),
    }
}

fn derived<T: ByHand>(memory: &mut Memory, len: usize) -> f64 {
    let [by_hand, ours] = race(
        records::<T>(memory, len),
        [contender(T::swap_by_hand), contender(byteflip::swap)],
    );
    by_hand / ours
}

/// Times `cases` in cache, and returns their speed-ups for each size.
fn in_cache(title: &str, cases: &[Case]) -> [Vec<Speedups>; 2] {
    let limit = Native::plain_loop(4);
    IN_CACHE.map(|len| {
        let title = format!("{title}, {}, x the hand-written loop", size_label(len));
        let table = Table::new(
            &title,
            &[
                "Layout",
                "Limit",
                "VBMI, derived",
                "VBMI, text",
                "AVX2, derived",
                "AVX2, text",
            ],
        );
        let mut memory = Memory::new(len);
        let measure = |case: &Case| {
            let all @ Speedups { limit, vbmi, avx2 } = (case.kernels)(&mut memory, len, limit);
            table.row(
                &[&case.label()],
                &[limit, vbmi[0], vbmi[1], avx2[0], avx2[1]],
            );
            all
        };
        cases.iter().map(measure).collect()
    })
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
    let headings: Vec<_> = ["Layout"]
        .into_iter()
        .chain(labels.iter().map(String::as_str))
        .collect();
    let table = Table::new(
        "Derived records at every size, x the hand-written loop",
        &headings,
    );
    let mut memory = Memory::new(256 << 20);
    worst(REFERENCE.iter().chain(RANDOM).flat_map(|case| {
        let speedups = sizes.map(|len| (case.derived)(&mut memory, len));
        table.row(&[&case.label()], &speedups);
        speedups
    }))
}

fn main() {
    let mut goals = Vec::new();
    if wanted("reference") {
        let all = in_cache("Reference layouts", REFERENCE);
        let bars = REFERENCE
            .iter()
            .zip(&all[0])
            .map(|(case, one)| (case.text, [one.limit, one.vbmi[0], one.avx2[0]]));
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
                lowest_mean(&all, |one| one.vbmi),
            ),
            (
                "reference layouts, VBMI, x the limit",
                0.8,
                lowest_mean(&all, |one| one.vbmi.map(|speedup| speedup / one.limit)),
            ),
            (
                "reference layouts, AVX2",
                2.5,
                lowest_mean(&all, |one| one.avx2),
            ),
            ("24-bit, VBMI", 14.0, lowest_mean(&u24, |one| one.vbmi)),
            ("24-bit, AVX2", 10.0, lowest_mean(&u24, |one| one.avx2)),
        ]);
    }
    if wanted("random") {
        let all = in_cache(&format!("Random layouts of seed {SEED}"), RANDOM);
        goals.push((
            "random layouts, VBMI",
            2.5,
            lowest_mean(&all, |one| one.vbmi),
        ));
        goals.push((
            "random layouts, AVX2",
            2.0,
            lowest_mean(&all, |one| one.avx2),
        ));
    }
    if wanted("sizes") {
        goals.push(("any layout and size, derived", 0.9, every_size()));
    }
    if wanted("peers") {
        goals.push(("the 20-byte record, 16 KiB, x binrw", 20.0, peers::binrw()));
        goals.push(("the 20-byte record, 16 KiB, x numpy", 10.0, peers::numpy()));
    }
    let table = Table::of_goals(
        "Records: the worst case of each goal, x the hand-written loop unless named",
    );
    goals
        .into_iter()
        .for_each(|(case, goal, measured)| table.goal(case, goal, measured));
}
