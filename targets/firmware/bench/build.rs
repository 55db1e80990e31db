fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "none") {
        println!("cargo::rustc-link-arg=-Tboard.x");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
