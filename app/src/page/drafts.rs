//! Keeps every open file in the browser's storage.
//!
//! A record is never overwritten: each save writes a new key, then removes the key that this tab last saw. So two
//! tabs that edit one draft each keep their own, with no locking. A tab whose key another has removed writes its work
//! again.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use js_sys::{Date, JsString, Math};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use validator_core::{Encoding, Role};

use crate::app::{App, Notice};
use crate::files::{self, File, Home};
use crate::{glue, storage};

const VERSION: u32 = 1;
const PREFIX: &str = "specwright.draft.";
const ACTIVE: &str = "specwright.active";
/// Saving follows a change by this much, or at once when the page is hidden.
const DELAY_MS: u32 = 250;
/// Large drafts are saved less often, so that saving takes at most one part in this many of the page's time.
const REST_FACTOR: u32 = 30;
const LONGEST_DELAY_MS: u32 = 3000;

const DISABLED: &str =
    "This browser's storage is switched off, so drafts are not kept. Export your work before you leave.";
const FULL: &str =
    "This browser's storage is full, so your latest changes are not kept. Export your work before you leave.";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    version: u32,
    name: String,
    /// It stays a JavaScript string, since it may be megabytes long.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    text: JsString,
    role: Role,
    /// The bytes that the file began with on disk, which tell its encoding.
    byte_order_mark: Vec<u8>,
    unsaved: bool,
    replaceable: bool,
    /// The tab's place among the others.
    order: u64,
    /// In milliseconds since 1970.
    saved_at: u64,
    /// For a file of `specwright open`, the revision on disk that the text started from.
    revision: Option<String>,
}

/// A file's place in the storage.
#[derive(Clone)]
pub struct Slot {
    key: Option<String>,
    order: u64,
    pub revision: Option<String>,
}

impl Slot {
    pub fn new() -> Self {
        thread_local!(static LATEST: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
        LATEST.set((Date::now() as u64).max(LATEST.get() + 1));
        Self { key: None, order: LATEST.get(), revision: None }
    }
}

#[derive(Default)]
pub struct Drafts {
    /// Why some file's latest text is not in the storage.
    pub trouble: RwSignal<Option<&'static str>>,
    /// The files that are yet to be written.
    due: StoredValue<Vec<String>>,
    scheduled: StoredValue<bool>,
    last_save_ms: StoredValue<u32>,
}

/// Opens the drafts of earlier visits, and starts to guard the new ones.
pub fn restore(app: App) {
    let mut records = Vec::new();
    for key in storage::keys(PREFIX) {
        let raw = storage::read(storage::lasting(), &key).unwrap_or_default();
        match glue::from_json::<Record>(&raw).filter(|record| record.version == VERSION) {
            Some(record) => {
                let place = records.partition_point(|(_, other): &(_, Record)| other.order <= record.order);
                records.insert(place, (key, record));
            }
            None => report_unreadable(app, key, raw),
        }
    }
    let last_active = storage::read(storage::of_this_tab(), ACTIVE);
    let opened = records.into_iter().map(|(key, record)| {
        let rank = (Some(&key) == last_active.as_ref(), record.saved_at);
        let Record { name, text, role, byte_order_mark, unsaved, replaceable, order, revision, .. } = record;
        let (_, encoding) = Encoding::decode(byte_order_mark).unwrap_or_default();
        let draft = Slot { key: Some(key), order, revision };
        (
            rank,
            files::add(
                app,
                File { name, role, unsaved, replaceable, encoding, home: Home::Nowhere, draft },
                &String::from(text),
            ),
        )
    });
    if let Some((_, name)) = opened.max() {
        files::activate(app, &name);
    }
    if storage::lasting().is_none() {
        report(app, Some(DISABLED));
    }

    guard(app);
}

fn guard(app: App) {
    glue::on_window("storage", move |_| {
        let kept = storage::keys(PREFIX);
        let lost = |file: &&File| file.unsaved && file.draft.key.as_ref().is_some_and(|key| !kept.contains(key));
        app.files.read_untracked().iter().filter(lost).for_each(|file| schedule(app, &file.name));
    });
    glue::on_window("visibilitychange", move |_| save_due(app));
    glue::on_window("pagehide", move |_| save_due(app));
    glue::on_window("beforeunload", move |event| {
        save_due(app);
        let at_stake = |file: &File| file.unsaved && app.drafts.due.read_value().contains(&file.name);
        // A served file's draft is tied to a port that the next run may not get.
        let unwritten = |file: &File| file.unsaved && matches!(file.home, Home::Served { .. });
        if app.files.read_untracked().iter().any(|file| at_stake(file) || unwritten(file)) {
            event.prevent_default();
        }
    });
}

/// The record stays until the user takes it: a newer Specwright may have written it, or a person may mend it.
fn report_unreadable(app: App, key: String, raw: String) {
    let take = move || {
        glue::download("unreadable-draft.txt", raw.as_bytes());
        storage::remove(&key);
    };
    let text = "A draft could not be read: it is damaged, or from a newer Specwright. The others are open.";
    app.notify(Notice { text: text.into(), trouble: true, action: Some(("Download and remove it", Arc::new(take))) });
}

pub fn schedule(app: App, name: &str) {
    let mut due = app.drafts.due.write_value();
    if !due.iter().any(|other| other == name) {
        due.push(name.into());
    }
    if !std::mem::replace(&mut *app.drafts.scheduled.write_value(), true) {
        let delay = app.drafts.last_save_ms.get_value().saturating_mul(REST_FACTOR);
        Timeout::new(delay.clamp(DELAY_MS, LONGEST_DELAY_MS), move || save_due(app)).forget();
    }
}

pub fn discard(file: &File) {
    file.draft.key.iter().for_each(|key| storage::remove(key));
}

pub fn remember_active(app: App) {
    if let Some(key) = files::find(app, &app.active.get_untracked()).and_then(|file| file.draft.key) {
        storage::write(storage::of_this_tab(), ACTIVE, &key.into());
    }
}

fn save_due(app: App) {
    let started = Date::now();
    app.drafts.scheduled.set_value(false);
    let mut trouble = storage::lasting().is_none().then_some(DISABLED);
    app.drafts.due.write_value().retain(|name| {
        let mut files = app.files.write_untracked();
        let failure = files.iter_mut().find(|file| file.name == *name).and_then(|file| save(file).err());
        trouble = trouble.or(failure);
        failure.is_some()
    });
    app.drafts.last_save_ms.set_value((Date::now() - started) as u32);
    remember_active(app);
    report(app, trouble);
}

fn report(app: App, trouble: Option<&'static str>) {
    let earlier = app.drafts.trouble.get_untracked();
    if trouble != earlier {
        earlier.into_iter().for_each(|text| app.dismiss(text));
        trouble.into_iter().for_each(|text| app.warn(text.into()));
        app.drafts.trouble.set(trouble);
    }
}

fn save(file: &mut File) -> Result<(), &'static str> {
    let revision = match &file.home {
        // The server gives this text again.
        Home::Served { .. } if !file.unsaved => {
            discard(file);
            return Ok(());
        }
        Home::Served { revision, .. } => Some(revision.clone()),
        _ => file.draft.revision.clone(),
    };
    let saved_at = Date::now() as u64;
    let record = glue::to_json(&Record {
        version: VERSION,
        name: file.name.clone(),
        text: glue::js_text_of(&file.name),
        role: file.role,
        byte_order_mark: file.encoding.encode(""),
        unsaved: file.unsaved,
        replaceable: file.replaceable,
        order: file.draft.order,
        saved_at,
        revision,
    });
    let key = format!("{PREFIX}{saved_at}-{}", (Math::random() * 1e9) as u32);
    replace(file.draft.key.as_deref(), &key, &record)?;
    file.draft.key = Some(key);
    Ok(())
}

/// Leaves the old record if the new one cannot be written.
fn replace(old_key: Option<&str>, key: &str, record: &JsString) -> Result<(), &'static str> {
    storage::lasting().ok_or(DISABLED)?;
    let write = |key: &str, value: &JsString| storage::write(storage::lasting(), key, value).then_some(()).ok_or(FULL);
    if write(key, record).is_ok() {
        old_key.into_iter().for_each(storage::remove);
        return Ok(());
    }
    // There may be room for one of the two. The old one is taken out only if the storage still takes writes.
    let old_key = old_key.ok_or(FULL)?;
    let old = storage::read(storage::lasting(), old_key).ok_or(FULL)?;
    write(old_key, &JsString::default())?;
    storage::remove(old_key);
    write(key, record).inspect_err(|_| _ = write(old_key, &old.into()))
}
