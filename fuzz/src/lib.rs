//! The fuzzers check the same laws as wipeout's tests.

#[path = "../../wipeout/tests/api/laws.rs"]
pub mod laws;
#[path = "../../wipeout/tests/api/plain.rs"]
mod plain;
