//! Each call on one kind of record.

use byteflip::{Endian::Big, Feed, Layout, Reader, Record, U48, Writer};
use byteflip_bench::{Memory, Table, contender, race, size_label};
use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};

/// An order in a stock exchange's feed. It is packed, so its values cross the lanes of a vector,
/// which is the kernels' slower path.
#[derive(Clone, Copy, Pod, Zeroable, Record)]
#[repr(C, packed)]
struct Order {
    kind: u8,
    stock: u16,
    tracking: u16,
    time: U48,
    reference: u64,
    side: u8,
    shares: u32,
    symbol: [u8; 8],
    price: u32,
}

const TEXT: &str = "u8 u16 u16 u48 u64 u8 u32 str[8] u32";
const SIZE: usize = size_of::<Order>();
const COUNTS: [usize; 5] = [1, 8, 256, 8 << 10, 2 << 20];
const CHUNK_LEN: usize = 1000;

struct Job<'a> {
    bytes: &'a mut [u8],
    orders: &'a mut [Order],
}

#[inline(always)]
fn swap_fields(order: &mut Order) {
    order.stock = order.stock.swap_bytes();
    order.tracking = order.tracking.swap_bytes();
    let [high, middle, low]: [u16; 3] = cast(order.time);
    order.time = cast([low.swap_bytes(), middle.swap_bytes(), high.swap_bytes()]);
    order.reference = order.reference.swap_bytes();
    order.shares = order.shares.swap_bytes();
    order.price = order.price.swap_bytes();
}

#[inline(always)]
fn copy_by_hand(source: &[Order], dest: &mut [Order]) {
    for (from, to) in source.iter().zip(dest) {
        let mut order = *from;
        swap_fields(&mut order);
        *to = order;
    }
}

fn decode_by_hand(job: &mut Job) {
    copy_by_hand(cast_slice(job.bytes), job.orders);
}

fn encode_by_hand(job: &mut Job) {
    copy_by_hand(job.orders, cast_slice_mut(job.bytes));
}

fn swap_by_hand(job: &mut Job) {
    cast_slice_mut(job.bytes).iter_mut().for_each(swap_fields);
}

/// Reads two fields of each order, as a user of a view would.
fn total(job: &mut Job, of: impl Fn(&[u8]) -> u32) {
    job.orders[0].price = of(job.bytes);
}

fn add_value(total: u32, shares: u32, price: u32) -> u32 {
    total.wrapping_add(shares.wrapping_mul(price))
}

fn total_by_hand(job: &mut Job) {
    total(job, |bytes| {
        cast_slice(bytes).iter().fold(0, |total, order: &Order| {
            add_value(total, order.shares.swap_bytes(), order.price.swap_bytes())
        })
    });
}

fn total_of(orders: impl Iterator<Item = Order>) -> u32 {
    orders.fold(0, |total, order| {
        add_value(total, order.shares, order.price)
    })
}

struct Bench {
    table: Table,
    bytes: Memory,
    orders: Memory,
}

impl Bench {
    fn compare(
        &mut self,
        call: &str,
        by_hand: impl Fn(&mut Job) + Copy,
        ours: impl Fn(&mut Job) + Copy,
    ) {
        assert!(outcome(by_hand) == outcome(ours), "{call} disagrees");
        for (aligned, offset) in [("aligned", 0), ("not", 1)] {
            let ratios = COUNTS.map(|count| {
                // Short rows take turns, or each call would wait for the stores of the one before.
                let (len, rows) = (count * SIZE, (COUNTS[2] / count).max(1));
                let bytes = self.bytes.at(offset, rows * len).chunks_mut(len);
                let orders = cast_slice_mut(self.orders.at(2048, rows * len)).chunks_mut(count);
                let jobs = bytes
                    .zip(orders)
                    .map(|(bytes, orders)| Job { bytes, orders });
                let [by_hand, ours] = race(
                    &mut *Vec::from_iter(jobs),
                    [
                        contender(|jobs: &mut [Job]| jobs.iter_mut().for_each(by_hand)),
                        contender(|jobs: &mut [Job]| jobs.iter_mut().for_each(ours)),
                    ],
                );
                by_hand / ours
            });
            self.table.row(&[call, aligned], &ratios);
        }
    }
}

/// Both buffers after `work`.
fn outcome(work: impl Fn(&mut Job)) -> [Vec<u8>; 2] {
    let mut buffers = [251, 241].map(|period| Vec::from_iter((0..period).cycle().take(100 * SIZE)));
    let [bytes, orders] = &mut buffers;
    work(&mut Job {
        bytes,
        orders: cast_slice_mut(orders),
    });
    buffers
}

pub fn run() {
    let mut bench = Bench {
        table: Table::with_columns(
            "Each call on 36-byte records, x the hand-written loop",
            &["Call", "Aligned"],
            COUNTS.map(|count| size_label(count * SIZE)),
        ),
        bytes: Memory::new(COUNTS[4] * SIZE),
        orders: Memory::new(COUNTS[4] * SIZE),
    };
    let layout = &Layout::parse(TEXT).unwrap();

    bench.compare("`decode`", decode_by_hand, |job| {
        byteflip::decode(job.bytes, Big, job.orders).unwrap();
    });
    bench.compare("`encode`", encode_by_hand, |job| {
        byteflip::encode(job.orders, Big, job.bytes).unwrap();
    });
    bench.compare("`decode_in_place`", swap_by_hand, |job| {
        byteflip::decode_in_place::<Order>(job.bytes, Big).unwrap();
    });
    bench.compare("`swap_bytes`", swap_by_hand, |job| {
        byteflip::swap_bytes::<Order>(job.bytes).unwrap();
    });
    bench.compare("`Layout::swap`, text", swap_by_hand, |job| {
        layout.swap(job.bytes).unwrap();
    });
    bench.compare("`Layout::swap_into`, text", encode_by_hand, |job| {
        layout.swap_into(cast_slice(job.orders), job.bytes).unwrap();
    });
    bench.compare("`Layout::of().swap`", swap_by_hand, |job| {
        Layout::of::<Order>().swap(job.bytes).unwrap();
    });
    bench.compare("`View::iter`", total_by_hand, |job| {
        total(job, |bytes| {
            total_of(byteflip::view(bytes, Big).unwrap().iter())
        });
    });
    bench.compare("`View::get`", total_by_hand, |job| {
        total(job, |bytes| {
            let view = byteflip::view(bytes, Big).unwrap();
            total_of((0..view.len()).map(|index| view.get(index).unwrap()))
        });
    });
    bench.compare("`Reader::read`", decode_by_hand, |job| {
        let mut reader = Reader::new(job.bytes, Big);
        job.orders.fill_with(|| reader.read().unwrap());
    });
    bench.compare("`Writer::write`", encode_by_hand, |job| {
        let mut writer = Writer::new(job.bytes, Big);
        for order in &*job.orders {
            writer.write(order).unwrap();
        }
    });
    bench.compare("`Feed::push`", decode_by_hand, |job| {
        let (mut feed, mut slots) = (Feed::new(Big), job.orders.iter_mut());
        for chunk in job.bytes.chunks(CHUNK_LEN) {
            feed.push(chunk, |order| *slots.next().unwrap() = order);
        }
    });
    bench.compare("`Feed::fill`", decode_by_hand, |job| {
        let (mut feed, mut filled) = (Feed::new(Big), 0);
        for mut chunk in job.bytes.chunks(CHUNK_LEN) {
            filled += feed.fill(&mut chunk, &mut job.orders[filled..]).len();
        }
    });
}
