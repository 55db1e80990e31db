//! The library from outside. The sample files' known answers are conformance cases instead, in the
//! workspace's `tests/`.

mod any_bytes;
mod archives;
mod checks;
mod formats;
mod images;
mod laws;
mod models;
mod plain;

fn path(name: &str) -> String {
    format!("{}/../tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}
