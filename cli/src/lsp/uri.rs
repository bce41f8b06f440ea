//! Between paths and URIs.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// A `file:` URI for an absolute path, and a relative reference for any other.
pub fn of_path(path: &str) -> String {
    let slashed = if cfg!(windows) { path.replace('\\', "/") } else { path.into() };
    let encoded = utf8_percent_encode(&slashed, ESCAPED).to_string();
    if Path::new(path).is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}

/// The path of a `file:` URI. Any other, such as an unsaved buffer's, names itself.
pub fn to_name(uri: &str) -> String {
    let Some(path) = uri.strip_prefix("file://") else { return uri.into() };
    let path = percent_decode_str(path.strip_prefix("localhost").unwrap_or(path)).decode_utf8_lossy();
    if cfg!(windows) { path.trim_start_matches('/').replace('/', "\\") } else { path.into() }
}
