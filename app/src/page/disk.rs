//! Opens files from the user's disk, and saves them back.

use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::MAX_FILE_BYTES;
use validator_core::Encoding;
use wasm_bindgen::prelude::*;
use web_sys::KeyboardEvent;

use crate::app::App;
use crate::files::{self, File, Home};
use crate::glue::{self, Opened};
use crate::served;

/// Takes picked and dropped files from now on, and the keys that open and save.
pub fn watch(app: App) {
    let on_opened = Closure::<dyn Fn(Vec<Opened>)>::new(move |opened: Vec<Opened>| open(app, &opened));
    glue::watch_files(MAX_FILE_BYTES, on_opened.into_js_value());
    glue::on_window("keydown", move |event| {
        let key: &KeyboardEvent = event.unchecked_ref();
        if !(key.ctrl_key() || key.meta_key()) || key.alt_key() || key.shift_key() {
            return;
        }
        match key.key().as_str() {
            "s" => spawn_local(save(app)),
            "o" => glue::pick_files(),
            _ => return,
        }
        event.prevent_default();
    });
}

fn open(app: App, opened: &[Opened]) {
    if opened.is_empty() {
        app.warn("No .yaml or .yml file was found there.".into());
    }
    let readable = opened.iter().filter_map(|file| {
        read(app, file).map_err(|reason| app.warn(format!("{} was not opened: {reason}", file.name()))).ok()
    });
    files::open(app, readable.collect());
}

fn read(app: App, opened: &Opened) -> Result<(File, String), String> {
    let bytes = opened.bytes().ok_or_else(|| opened.error().unwrap_or_default())?;
    let (text, encoding) = Encoding::decode(bytes).map_err(|error| error.to_string())?;
    let handle = opened.handle();
    if !encoding.is_lossless() {
        app.warn(format!("{} holds bytes that are not text, shown as \u{fffd}. Saving will ask where.", opened.name()));
    }
    let home = if handle.is_undefined() || !encoding.is_lossless() { Home::Nowhere } else { Home::Handle(handle) };
    Ok((File { encoding, home, ..File::new(&opened.name()) }, text))
}

/// Saves the active file where it came from, or else where the user says.
pub async fn save(app: App) {
    let Some(file) = files::find(app, &app.active.get_untracked()) else { return };
    let (name, text) = (&file.name, glue::text_of(&file.name));
    let saved = match &file.home {
        Home::Served { id, revision } => served::save(app, name, *id, revision, &text).await,
        Home::Handle(handle) => write(handle.clone(), file.encoding.encode(&text)).await,
        Home::Nowhere => save_as(files::base_name(name), file.encoding.encode(&text)).await,
    };
    match saved {
        Ok(Some(home)) => {
            let edited_since = glue::text_of(name) != text;
            files::update(app, name, |file| (file.home, file.unsaved, file.replaceable) = (home, edited_since, false));
            app.inform(format!("Saved {name}."));
        }
        Ok(None) => {}
        Err(reason) => app.warn(format!("{name} was not saved: {reason}")),
    }
}

/// The file's home from now on, or `None` if the user thought better of it.
pub type Saved = Result<Option<Home>, String>;

async fn write(handle: JsValue, bytes: Vec<u8>) -> Saved {
    glue::settled(glue::write_file(&handle, bytes)).await?;
    Ok(Some(Home::Handle(handle)))
}

async fn save_as(name: &str, bytes: Vec<u8>) -> Saved {
    match glue::settled(glue::pick_save_target(name)).await? {
        cancelled if cancelled.is_null() => Ok(None),
        unsupported if unsupported.is_undefined() => {
            glue::download(name, &bytes);
            Ok(Some(Home::Nowhere))
        }
        handle => write(handle, bytes).await,
    }
}
