//! Every other way into the library, on tiny and large inputs, beside what one would write by hand.

use byteflip_bench::wanted;

mod calls;
mod kernels;
mod loading;

fn main() {
    let parts: [(&str, fn()); 3] = [
        ("calls", calls::run),
        ("kernels", kernels::run),
        ("loading", loading::run),
    ];
    for (_, run) in parts.into_iter().filter(|(name, _)| wanted(name)) {
        run();
    }
}
