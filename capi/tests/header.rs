//! The committed header is the one that cbindgen makes of the source.

use std::{env, fs, path::Path};

#[test]
fn header_matches_the_source() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let path = root.join("include/byteflip.h");
    let bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap())
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap();
    if env::var_os("UPDATE_HEADER").is_some() {
        bindings.write_to_file(&path);
    }
    let mut generated = Vec::new();
    bindings.write(&mut generated);
    let (generated, committed) = (
        String::from_utf8(generated).unwrap(),
        fs::read_to_string(path).unwrap(),
    );
    assert!(
        generated.lines().eq(committed.lines()),
        "include/byteflip.h has drifted; run `UPDATE_HEADER=1 cargo test -p byteflip-capi`"
    );
}
