//! Benchmarks of byteflip beside its peers.
