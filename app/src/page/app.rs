//! The page's state.

use std::ops::Deref;
use std::sync::Arc;

use futures_channel::oneshot;
use leptos::prelude::*;
use validator_core::Position;

use crate::checker::Checker;
use crate::drafts::Drafts;
use crate::files::File;
use crate::results::Results;
use crate::settings::Settings;

/// A handle to the state, which lives as long as the page.
#[derive(Clone, Copy)]
pub struct App(&'static State);

pub struct State {
    pub files: RwSignal<Vec<File>, LocalStorage>,
    /// The name of the file in the editor.
    pub active: RwSignal<String>,
    /// The stored objects are shown beside the active file.
    pub comparing: RwSignal<bool>,
    pub caret: RwSignal<Position>,
    pub settings: RwSignal<Settings>,
    pub pane: RwSignal<Option<Pane>>,
    pub dialog: RwSignal<Option<Dialog>, LocalStorage>,
    pub notices: RwSignal<Vec<Notice>>,
    pub checker: StoredValue<Checker, LocalStorage>,
    pub results: Results,
    pub drafts: Drafts,
}

/// What is beside the editor.
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Chain,
    Outline,
}

#[derive(Clone)]
pub enum Dialog {
    Templates,
    /// With the text to search for.
    Rules(String),
    Cluster,
    Export,
    /// With the link.
    Share(String),
    Rename,
    Confirm(Confirmation),
}

#[derive(Clone)]
pub struct Confirmation {
    pub title: String,
    pub text: String,
    /// The label of the button that goes ahead.
    pub action: &'static str,
    /// Taken to say yes. Closing the dialog drops it, which says no.
    pub consent: std::rc::Rc<std::cell::Cell<Option<oneshot::Sender<()>>>>,
}

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    /// Trouble stays until it is dismissed; good news fades.
    pub trouble: bool,
    pub action: Option<Action>,
}

/// A button's label, and what it does.
pub type Action = (&'static str, Arc<dyn Fn() + Send + Sync>);

const GOOD_NEWS_MS: u32 = 4000;
const MAX_NOTICES: usize = 4;

impl App {
    pub fn new() -> Self {
        Self(Box::leak(Box::new(State {
            files: RwSignal::new_local(Vec::new()),
            active: RwSignal::default(),
            comparing: RwSignal::new(false),
            caret: RwSignal::new(Position { line: 1, column: 1 }),
            settings: RwSignal::new(Settings::load()),
            pane: RwSignal::default(),
            dialog: RwSignal::new_local(None),
            notices: RwSignal::default(),
            checker: StoredValue::new_local(Checker::default()),
            results: Results::new(),
            drafts: Drafts::default(),
        })))
    }

    pub fn show(self, dialog: Dialog) {
        self.dialog.set(Some(dialog));
    }

    pub fn close_dialog(self) {
        self.dialog.set(None);
    }

    pub async fn confirm(self, title: String, text: String, action: &'static str) -> bool {
        let (consent, answer) = oneshot::channel();
        let consent = std::rc::Rc::new(Some(consent).into());
        self.show(Dialog::Confirm(Confirmation { title, text, action, consent }));
        answer.await.is_ok()
    }

    pub fn inform(self, text: String) {
        self.notify(Notice { text: text.clone(), trouble: false, action: None });
        gloo_timers::callback::Timeout::new(GOOD_NEWS_MS, move || self.dismiss(&text)).forget();
    }

    pub fn warn(self, text: String) {
        self.notify(Notice { text, trouble: true, action: None });
    }

    pub fn notify(self, notice: Notice) {
        self.dismiss(&notice.text);
        let mut notices = self.notices.write();
        if notices.len() == MAX_NOTICES {
            notices.remove(0);
        }
        notices.push(notice);
    }

    pub fn dismiss(self, text: &str) {
        self.notices.write().retain(|notice| notice.text != text);
    }
}

impl Deref for App {
    type Target = State;

    fn deref(&self) -> &State {
        self.0
    }
}

/// `1 error`, `2 errors`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
