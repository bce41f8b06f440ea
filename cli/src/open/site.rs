//! The editor's own files, embedded by `build.rs`.

pub type Site = &'static [(&'static str, &'static [u8])];

/// Empty without the feature `editor`.
pub static FILES: Site = include!(concat!(env!("OUT_DIR"), "/site.rs"));

pub fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "css" => "text/css",
        "wasm" => "application/wasm",
        "json" => "application/json",
        "webmanifest" => "application/manifest+json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "ttf" => "font/ttf",
        _ => "text/plain; charset=utf-8",
    }
}
