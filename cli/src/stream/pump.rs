//! Read, convert, write: chunk by chunk, on several cores, in order.

use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::Result;

use super::{Input, Output, side_by_side, worker_count};

/// Small enough to stay in a core's cache from the read to the write.
pub const CHUNK_BYTES: usize = 512 << 10;

const PAGE_BYTES: usize = 4096;

/// The records to pump.
pub struct Batch {
    pub record_size: usize,
    /// The most bytes that one record takes, before or after its conversion.
    pub footprint: usize,
    /// About how much to convert at a time.
    pub chunk_bytes: usize,
    /// `None` runs to the end of the input.
    pub count: Option<u64>,
}

/// Passes whole records through `convert`, which gets their position in the input, their bytes and
/// a buffer to use, and returns what to write. An early end is no error: the caller checks for it.
pub fn pump(
    input: &mut Input,
    output: &mut Output,
    batch: &Batch,
    convert: impl for<'a> Fn(u64, &'a mut [u8], &'a mut Vec<u8>) -> Result<&'a [u8]> + Sync,
) -> Result<()> {
    let unit = batch.record_size;
    let limit = batch
        .count
        .map_or(u64::MAX, |count| count.saturating_mul(unit as u64));
    let end = input.position().saturating_add(limit);
    // With a power of two, writes start at page boundaries whatever the record's size.
    let records_per_chunk = 1 << (batch.chunk_bytes / batch.footprint).max(1).ilog2();
    let chunk_len = at_most(records_per_chunk * unit, limit);
    let is_short = limit.min(input.remaining().unwrap_or(u64::MAX)) <= 4 * chunk_len as u64;
    let workers = if is_short || batch.footprint > 8 * CHUNK_BYTES {
        1
    } else {
        worker_count()
    };

    // A worker that returns breaks both rings, and the others stop when their turn fails to come.
    let work = |(reading, writing): (Turn<&mut Input>, Turn<&mut Output>)| -> Result<()> {
        let (mut memory, mut scratch) = (vec![0; chunk_len + PAGE_BYTES], Vec::new());
        // The kernel copies faster between addresses that are aligned alike.
        let misalignment = memory.as_ptr().addr().wrapping_neg() % PAGE_BYTES;
        let chunk = &mut memory[misalignment..];
        while let Some(input) = reading.wait() {
            let position = input.position();
            let wanted = at_most(chunk_len, end - position);
            let len = input.read_units(&mut chunk[..wanted], unit)?;
            if len == 0 {
                break;
            }
            reading.pass(input);
            let converted = convert(position, &mut chunk[..len], &mut scratch)?;
            let Some(output) = writing.wait() else { break };
            output.write(converted)?;
            writing.pass(output);
        }
        Ok(())
    };
    side_by_side(ring(input, workers).zip(ring(output, workers)), work)
}

/// Passes on so many bytes unchanged, or all that are left.
pub fn copy(input: &mut Input, output: &mut Output, count: Option<u64>) -> Result<()> {
    let batch = Batch {
        record_size: 1,
        footprint: 1,
        chunk_bytes: CHUNK_BYTES,
        count,
    };
    pump(input, output, &batch, |_, bytes, _| Ok(bytes))
}

fn at_most(len: usize, limit: u64) -> usize {
    usize::try_from(limit).map_or(len, |limit| len.min(limit))
}

/// One worker's place in a ring, round which something is handed.
struct Turn<T> {
    from_previous: Receiver<T>,
    to_next: Sender<T>,
}

fn ring<T>(token: T, places: usize) -> impl Iterator<Item = Turn<T>> {
    let (mut senders, receivers): (Vec<_>, Vec<_>) = (0..places).map(|_| channel()).unzip();
    senders[0].send(token).expect("its receiver is alive");
    senders.rotate_left(1);
    receivers
        .into_iter()
        .zip(senders)
        .map(|(from_previous, to_next)| Turn {
            from_previous,
            to_next,
        })
}

impl<T> Turn<T> {
    fn wait(&self) -> Option<T> {
        self.from_previous.recv().ok()
    }

    fn pass(&self, token: T) {
        // If the next worker is gone, the work is over.
        let _ = self.to_next.send(token);
    }
}
