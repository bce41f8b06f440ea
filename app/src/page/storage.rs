//! The browser's storage, which may be full or switched off.

use js_sys::JsString;
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::Storage;

#[wasm_bindgen]
extern "C" {
    /// The same object, taking JavaScript's strings: copying a large draft into wasm and out again would stall typing.
    type RawStorage;
    #[wasm_bindgen(method, catch, js_name = setItem)]
    fn set_item(this: &RawStorage, key: &str, value: &JsString) -> Result<(), JsValue>;
}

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

/// Tells whether the storage took it.
pub fn write(storage: Option<Storage>, key: &str, value: &JsString) -> bool {
    storage.is_some_and(|storage| storage.unchecked_ref::<RawStorage>().set_item(key, value).is_ok())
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
