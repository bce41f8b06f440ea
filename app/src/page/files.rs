//! The open files. Each has a unique name, by which Monaco and the worker know it too.

use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::Change;
use validator_core::{Edit, Encoding, Role};
use wasm_bindgen::JsValue;

use crate::app::App;
use crate::{checker, drafts, glue, results};

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub role: Role,
    /// Its text exists nowhere else, so closing it would lose work.
    pub unsaved: bool,
    /// It is empty, or a template as it came, and may give way to the next file that is opened.
    pub replaceable: bool,
    pub encoding: Encoding,
    pub home: Home,
    pub draft: drafts::Slot,
}

/// Where saving puts a file.
#[derive(Clone)]
pub enum Home {
    Nowhere,
    /// A `FileSystemFileHandle`.
    Handle(JsValue),
    /// A file of `specwright open`, as of one revision on disk.
    Served {
        id: u32,
        revision: String,
    },
}

impl File {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            role: Role::Manifest,
            unsaved: false,
            replaceable: false,
            encoding: Encoding::default(),
            home: Home::Nowhere,
            draft: drafts::Slot::new(),
        }
    }

    pub fn template(name: &str) -> Self {
        Self { replaceable: true, ..Self::new(name) }
    }

    pub fn example() -> (Self, &'static str) {
        (Self::template("example.yaml"), include_str!("../../../assets/example.yaml"))
    }

    pub fn blank() -> (Self, &'static str) {
        (Self::template("untitled.yaml"), "")
    }
}

/// The name without its folders.
pub fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

pub fn find(app: App, name: &str) -> Option<File> {
    app.files.read_untracked().iter().find(|file| file.name == name).cloned()
}

pub fn names(app: App, wanted: fn(&File) -> bool) -> Vec<String> {
    app.files.read_untracked().iter().filter(|file| wanted(file)).map(|file| file.name.clone()).collect()
}

/// Changes a file's description, and has its draft written again.
pub fn update(app: App, name: &str, change: impl FnOnce(&mut File)) {
    app.files.write().iter_mut().find(|file| file.name == name).map(change);
    drafts::schedule(app, name);
}

pub fn whole_text(name: &str, role: Role) -> Change {
    Change::Set { file: name.into(), text: glue::text_of(name), role }
}

/// Puts the suffix before the extension.
pub fn with_suffix(name: &str, suffix: &str) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    format!("{stem}{suffix}{extension}")
}

fn unique_name(app: App, wanted: &str) -> String {
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while find(app, &name).is_some() {
        number += 1;
        name = with_suffix(wanted, &format!("-{number}"));
    }
    name
}

/// Adds a tab without showing it, and gives the name that it got.
pub fn add(app: App, file: File, text: &str) -> String {
    let (name, role) = (unique_name(app, &file.name), file.role);
    glue::open_model(&name, text);
    app.files.write().push(File { name: name.clone(), ..file });
    // Monaco evens out line ends, so the worker gets its text rather than the given one.
    checker::tell(app, whole_text(&name, role));
    name
}

/// Adds tabs and shows the first. Only an active tab that holds no work gives way to them.
pub fn open(app: App, files: Vec<(File, String)>) {
    let replaced = find(app, &app.active.get_untracked()).filter(|file| file.replaceable && !files.is_empty());
    if let Some(file) = replaced {
        remove(app, &file.name);
    }
    let names: Vec<_> = files.into_iter().map(|(file, text)| add_once(app, file, &text)).collect();
    if let Some(first) = names.first() {
        activate(app, first);
    }
}

/// A file that is open already, with the same text, keeps its tab: a second would define every object twice.
fn add_once(app: App, file: File, text: &str) -> String {
    if find(app, &file.name).is_none_or(|open| open.role != file.role) || glue::text_of(&file.name) != text {
        let name = add(app, file, text);
        drafts::schedule(app, &name);
        return name;
    }
    if !matches!(file.home, Home::Nowhere) {
        update(app, &file.name, |open| (open.home, open.encoding, open.unsaved) = (file.home, file.encoding, false));
    }
    file.name
}

pub fn ensure_one(app: App, make: fn() -> (File, &'static str)) {
    if app.files.read_untracked().is_empty() {
        create(app, make);
    }
}

pub fn create(app: App, make: fn() -> (File, &'static str)) {
    let (file, text) = make();
    activate(app, &add(app, file, text));
}

pub fn activate(app: App, name: &str) {
    app.active.set(name.into());
    app.results.page.set_value(0);
    show(app);
    drafts::remember_active(app);
    results::refresh(app);
    glue::keep_in_sight(".tab.active");
}

fn show(app: App) {
    let active = app.active.get_untracked();
    let stored = names(app, |file| file.role == Role::Stored).into_iter().next();
    let stored = stored.filter(|stored| app.comparing.get_untracked() && *stored != active);
    app.comparing.set(stored.is_some());
    glue::show_file(&active, stored.as_deref());
}

/// Shows the stored objects beside the active manifest, or hides them again.
pub fn compare(app: App, comparing: bool) {
    if comparing && names(app, |file| file.role == Role::Stored).is_empty() {
        add(app, File { role: Role::Stored, ..File::new("stored.yaml") }, "");
    }
    if comparing && find(app, &app.active.get_untracked()).is_none_or(|file| file.role == Role::Stored) {
        match names(app, |file| file.role == Role::Manifest).first() {
            Some(manifest) => activate(app, manifest),
            None => create(app, File::blank),
        }
    }
    app.comparing.set(comparing);
    show(app);
}

/// Monaco's text has changed. Without edits, it must be read whole.
pub fn edited(app: App, name: String, edits: Option<Vec<Edit>>) {
    let Some(file) = find(app, &name) else { return };
    let change = match edits {
        Some(edits) => Change::Edit { file: name.clone(), edits },
        None => whole_text(&name, file.role),
    };
    checker::tell(app, change);
    if file.unsaved {
        drafts::schedule(app, &name);
    } else {
        update(app, &name, |file| (file.unsaved, file.replaceable) = (true, false));
    }
}

pub fn rename(app: App, name: &str, wanted: &str) {
    let Some(file) = find(app, name).filter(|_| name != wanted && !wanted.is_empty()) else { return };
    let renamed = unique_name(app, wanted);
    glue::rename_model(name, &renamed);
    // Under another name it is no longer the file on disk.
    update(app, name, |file| {
        file.unsaved |= !matches!(file.home, Home::Nowhere);
        (file.name, file.home, file.replaceable) = (renamed.clone(), Home::Nowhere, false);
    });
    drafts::schedule(app, &renamed);
    checker::tell(app, Change::Remove { file: name.into() });
    checker::tell(app, whole_text(&renamed, file.role));
    activate(app, &renamed);
}

/// Closes a tab, after asking if that would lose work.
pub fn close(app: App, name: String) {
    spawn_local(async move {
        let at_stake = find(app, &name).is_some_and(|file| file.unsaved) && !glue::text_of(&name).trim().is_empty();
        let text = "Its changes have not been saved or exported, and closing it discards them.";
        if at_stake && !app.confirm(format!("Close {name}?"), text.into(), "Discard").await {
            return;
        }
        let index = app.files.read_untracked().iter().position(|file| file.name == name).unwrap_or(0);
        remove(app, &name);
        ensure_one(app, File::blank);
        let (active, left) = (app.active.get_untracked(), names(app, |_| true));
        let neighbour = left.get(index).or(left.last());
        if let Some(next) = left.iter().find(|name| **name == active).or(neighbour) {
            activate(app, next);
        }
    });
}

fn remove(app: App, name: &str) {
    let Some(file) = find(app, name) else { return };
    drafts::discard(&file);
    app.files.write().retain(|file| file.name != name);
    glue::close_model(name);
    checker::tell(app, Change::Remove { file: name.into() });
}
