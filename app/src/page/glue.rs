//! The TypeScript in app/glue, and the few browser services that need none.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Array, JSON, JsString, Promise};
use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlElement, Worker};

#[wasm_bindgen(raw_module = "#glue")]
extern "C" {
    #[wasm_bindgen(js_name = createEditor)]
    pub fn create_editor(container: &HtmlElement, host: JsValue);
    #[wasm_bindgen(js_name = showFile)]
    pub fn show_file(file: &str, stored: Option<&str>);
    pub fn reveal(file: &str, range: JsValue) -> bool;
    #[wasm_bindgen(js_name = focusEditor)]
    pub fn focus_editor();
    #[wasm_bindgen(js_name = visibleLine)]
    pub fn visible_line() -> u32;
    #[wasm_bindgen(js_name = setTheme)]
    pub fn set_theme(theme: Option<&str>);

    #[wasm_bindgen(js_name = openModel)]
    pub fn open_model(file: &str, text: &str);
    #[wasm_bindgen(js_name = closeModel)]
    pub fn close_model(file: &str);
    #[wasm_bindgen(js_name = renameModel)]
    pub fn rename_model(file: &str, name: &str);
    #[wasm_bindgen(js_name = textOf)]
    pub fn text_of(file: &str) -> String;
    #[wasm_bindgen(js_name = textOf)]
    pub fn js_text_of(file: &str) -> JsString;
    #[wasm_bindgen(js_name = applyEdits)]
    pub fn apply_edits(file: &str, edits: JsValue);
    #[wasm_bindgen(js_name = setMarkers)]
    pub fn set_markers(file: &str, markers: JsValue) -> bool;

    #[wasm_bindgen(js_name = watchFiles)]
    pub fn watch_files(max_bytes: usize, on_opened: JsValue);
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files();
    #[wasm_bindgen(js_name = pickFolder)]
    pub fn pick_folder();
    #[wasm_bindgen(js_name = pickSaveTarget)]
    pub fn pick_save_target(name: &str) -> Promise;
    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(handle: &JsValue, bytes: Vec<u8>) -> Promise;
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str) -> Promise;

    pub fn pack(text: &str) -> Promise;
    pub fn unpack(packed: &str, max_bytes: usize) -> Promise;
    #[wasm_bindgen(js_name = loadTemplates)]
    pub fn load_templates() -> Promise;
    #[wasm_bindgen(js_name = takeWorker)]
    pub fn take_worker() -> Worker;
    #[wasm_bindgen(js_name = installOffline)]
    pub fn install_offline();
    #[wasm_bindgen(js_name = keepInSight)]
    pub fn keep_in_sight(selector: &str);
    pub fn centre(scroller: &str, selector: &str);
    #[wasm_bindgen(js_name = watchArrowKeys)]
    pub fn watch_arrow_keys();
    #[wasm_bindgen(js_name = watchSplitters)]
    pub fn watch_splitters();
}

#[wasm_bindgen]
extern "C" {
    /// A file that was read, or the reason why it was not.
    pub type Opened;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Opened) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Opened) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    pub fn handle(this: &Opened) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn error(this: &Opened) -> Option<String>;
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    serde_wasm_bindgen::from_value(value).ok()
}

/// The browser's JSON spares the page a parser of its own.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Option<T> {
    from_js(JSON::parse(text).ok()?)
}

pub fn to_json(value: &impl Serialize) -> JsString {
    JSON::stringify(&protocol::to_js(value)).unwrap_or_default()
}

/// Waits for a promise. A rejection gives its message.
pub async fn settled(promise: Promise) -> Result<JsValue, String> {
    wasm_bindgen_futures::JsFuture::from(promise).await.map_err(|error| match error.dyn_into::<js_sys::Error>() {
        Ok(error) => error.message().into(),
        Err(_) => "the browser gave no reason".into(),
    })
}

/// Listens for as long as the page lives, ahead of Monaco.
pub fn on_window(event: &'static str, listener: impl FnMut(&Event) + 'static) {
    let options = EventListenerOptions { phase: gloo_events::EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&window(), event, options, listener).forget();
}

/// A JavaScript object with these properties.
pub fn object(properties: &[(&str, JsValue)]) -> JsValue {
    let entries: Array = properties.iter().map(|(name, value)| Array::of2(&(*name).into(), value)).collect();
    js_sys::Object::from_entries(&entries).unwrap_throw().into()
}

/// What follows `#NAME=` in the page's address.
pub fn fragment(name: &str) -> Option<String> {
    Some(window().location().hash().ok()?.strip_prefix('#')?.strip_prefix(name)?.strip_prefix('=')?.into())
}
