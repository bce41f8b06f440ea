fn main() {
    // The core recurses over nested YAML, and is tested with a native thread's stack, not wasm's 1 MiB.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg-bin=worker=-zstack-size=8388608");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
