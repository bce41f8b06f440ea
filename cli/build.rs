//! Lists the editor's files for `src/open/site.rs`. With the feature `editor`, it builds them unless
//! `SPECWRIGHT_SITE` names a folder that has them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-env-changed=SPECWRIGHT_SITE");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut entries = String::new();
    if env::var_os("CARGO_FEATURE_EDITOR").is_some() {
        let site = match env::var_os("SPECWRIGHT_SITE") {
            Some(site) => watched(site.into()),
            None => build_site(&out),
        };
        assert!(site.join("index.html").is_file(), "{} holds no index.html", site.display());
        list(&site, &site, &mut entries);
    }
    fs::write(out.join("site.rs"), format!("&[{entries}]")).expect("OUT_DIR is writable");
}

fn watched(path: PathBuf) -> PathBuf {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

fn build_site(out: &Path) -> PathBuf {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it")).join("..");
    for source in ["app", "assets", "validator-core"] {
        watched(root.join(source));
    }
    let mut build = Command::new("bash");
    // The outer cargo's settings name its own compiler, which may lack the wasm target.
    for (name, _) in env::vars_os() {
        let name = name.to_string_lossy();
        let is_users =
            ["CARGO_HOME", "CARGO_HTTP", "CARGO_NET", "CARGO_REGISTR"].iter().any(|kept| name.starts_with(kept));
        if (name.starts_with("CARGO") && !is_users) || ["RUSTC", "RUSTDOC", "RUSTC_WORKSPACE_WRAPPER"].contains(&&*name)
        {
            build.env_remove(&*name);
        }
    }
    let site = out.join("site");
    build.arg(root.join("scripts/build")).arg("--site").arg(&site).env("CARGO_TARGET_DIR", out.join("target"));
    let status = build.stdout(std::io::stderr()).status().expect("building the editor needs bash");
    assert!(status.success(), "scripts/build could not build the editor; its output is above");
    site
}

fn list(site: &Path, folder: &Path, entries: &mut String) {
    let mut paths: Vec<_> =
        fs::read_dir(folder).expect("the site is readable").flatten().map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() {
            list(site, &path, entries);
        } else {
            let name = path.strip_prefix(site).expect("it lies in the site").to_string_lossy().replace('\\', "/");
            *entries += &format!("({name:?}, include_bytes!({:?})),\n", path.canonicalize().expect("it exists"));
        }
    }
}
