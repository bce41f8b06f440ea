//! The browser's storage, which may be full or switched off.

use leptos::prelude::window;
use web_sys::Storage;

/// Shared by all tabs, and kept when the browser closes.
pub fn lasting() -> Option<Storage> {
    window().local_storage().ok()?
}

/// This tab's own, and kept over a reload.
pub fn of_this_tab() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn read(storage: Option<Storage>, key: &str) -> Option<String> {
    storage?.get_item(key).ok()?
}

/// For what is no loss if it cannot be kept.
pub fn write(storage: Option<Storage>, key: &str, value: &str) {
    if let Some(storage) = storage {
        let _ = storage.set_item(key, value);
    }
}

pub fn remove(key: &str) {
    if let Some(storage) = lasting() {
        let _ = storage.remove_item(key);
    }
}

/// The lasting keys with this prefix.
pub fn keys(prefix: &str) -> Vec<String> {
    let Some(storage) = lasting() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    keys.filter(|key| key.starts_with(prefix)).collect()
}
