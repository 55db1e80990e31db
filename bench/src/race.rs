//! Rivals take turns in short samples, and each keeps its best. So they meet the same clock speed,
//! caches and memory, and their ratio holds even on a busy machine.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

/// Long enough for the clock, and short enough that most samples are not interrupted.
const SAMPLE: Duration = Duration::from_micros(100);
const RACE_PER_CONTENDER: Duration = Duration::from_millis(50);
const FEWEST_ROUNDS: usize = 5;

/// A piece of work on a state `S`, ready to be repeated and timed.
pub struct Contender<'a, S: ?Sized>(Box<Sample<'a, S>>);

type Sample<'a, S> = dyn FnMut(&mut S, u32) -> Duration + 'a;

/// Wraps `work` in a timing loop of its own, so that it is inlined as in a user's code.
pub fn contender<'a, S: ?Sized>(mut work: impl FnMut(&mut S) + 'a) -> Contender<'a, S> {
    Contender(Box::new(move |state, repeats| {
        let start = Instant::now();
        for _ in 0..repeats {
            work(black_box(&mut *state));
        }
        start.elapsed()
    }))
}

/// The nanoseconds that one call of each contender takes on `state`.
pub fn race<S: ?Sized, const N: usize>(
    state: &mut S,
    contenders: [Contender<'_, S>; N],
) -> [f64; N] {
    let mut runners = contenders.map(|Contender(mut sample)| {
        let mut repeats = 1;
        while sample(state, repeats).min(sample(state, repeats)) < SAMPLE {
            repeats *= 2;
        }
        (sample, repeats, Duration::MAX)
    });
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < FEWEST_ROUNDS || start.elapsed() < RACE_PER_CONTENDER * N as u32 {
        for (sample, repeats, best) in &mut runners {
            *best = sample(state, *repeats).min(*best);
        }
        rounds += 1;
    }
    runners.map(|(_, repeats, best)| best.as_secs_f64() * 1e9 / f64::from(repeats))
}
