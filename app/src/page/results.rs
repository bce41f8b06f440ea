//! The path of a keystroke: markers first, then the Problems list, and in a pause whatever depends on the caret.

use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use js_sys::Date;
use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::{ChainAt, ChainView, FixAll, Markers, OutlineAt, OutlineRow, Overview, PathAt, Summary, Survey, to_js};
use validator_core::{Edit, Safety};

use crate::app::{App, Pane};
use crate::{checker, glue, served};

/// An old verdict may stay this long, so that it does not flicker while someone types.
const GRACE_MS: u32 = 100;
/// The caret's surroundings wait for a pause, so that they never hold up a marker.
const PAUSE_MS: u32 = 120;
/// Where they are slow to work out, the pause is longer, up to this.
const LONGEST_PAUSE_MS: u32 = 1000;
/// When a file has too many findings to mark them all, scrolling this far moves the marked stretch.
const REMARK_AFTER_LINES: u32 = 50;
/// The rest of the site is fetched for offline use this long after the first result.
const OFFLINE_AFTER_MS: u32 = 1500;
pub const CHAIN_LINES_AT_ONCE: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Current,
    Checking,
    /// The worker keeps stopping, and will be tried again at the next change.
    Stopped,
}

pub struct Results {
    pub status: RwSignal<Status>,
    pub overview: RwSignal<Option<Overview>>,
    /// The page of the Problems list that is wanted.
    pub page: StoredValue<usize>,
    pub path: RwSignal<Option<String>>,
    pub outline: RwSignal<Vec<OutlineRow>>,
    pub chain: RwSignal<Option<ChainView>>,
    /// The link whose YAML the user chose, and how many of its lines to show.
    pub chain_choice: RwSignal<(Option<usize>, usize)>,
    /// The revision that `overview` is about.
    checked: RwSignal<u64>,
    progress: StoredValue<Progress, LocalStorage>,
}

#[derive(Default)]
struct Progress {
    /// Counts whatever makes earlier answers stale.
    revision: u64,
    asking: bool,
    grace: Option<Timeout>,
    /// The line around which findings are marked, if not all of them are.
    marked_around: Option<u32>,
    /// Counts the times that the caret's surroundings were wanted.
    looks: u64,
    last_look_ms: u32,
}

impl Results {
    pub fn new() -> Self {
        Self {
            status: RwSignal::new(Status::Checking),
            overview: RwSignal::default(),
            page: StoredValue::new(0),
            path: RwSignal::default(),
            outline: RwSignal::default(),
            chain: RwSignal::default(),
            chain_choice: RwSignal::new((None, CHAIN_LINES_AT_ONCE)),
            checked: RwSignal::new(0),
            progress: StoredValue::new_local(Progress::default()),
        }
    }

    pub fn summary(&self, file: &str) -> Option<Summary> {
        self.overview.read().as_ref()?.files.iter().find(|summary| summary.file == file).cloned()
    }

    fn revision(&self) -> u64 {
        self.progress.read_value().revision
    }

    fn is_current(&self) -> bool {
        self.checked.get_untracked() == self.revision()
    }
}

/// Makes every earlier answer stale, and asks again. Only one round of questions is under way at a time.
pub fn refresh(app: App) {
    let mut progress = app.results.progress.write_value();
    progress.revision += 1;
    progress.grace.get_or_insert_with(|| Timeout::new(GRACE_MS, move || app.results.status.set(Status::Checking)));
    if std::mem::replace(&mut progress.asking, true) {
        return;
    }
    spawn_local(async move {
        while checker::is_running(app) && check(app).await.is_none() {}
        let mut progress = app.results.progress.write_value();
        (progress.asking, progress.grace) = (false, None);
        app.results.status.set(if checker::is_running(app) { Status::Current } else { Status::Stopped });
    });
}

/// Gives `None` if its answers went stale or never came.
async fn check(app: App) -> Option<()> {
    let results = &app.results;
    let (revision, file, line) = (results.revision(), app.active.get_untracked(), glue::visible_line());
    let fresh = || (revision == results.revision()).then_some(());

    let markers = checker::ask_raw(app, Markers { file: file.clone(), line }.into()).await.ok()?;
    fresh()?;
    let partial = glue::set_markers(&file, markers);
    results.progress.write_value().marked_around = partial.then_some(line);

    let overview = checker::ask(app, Survey { file, page: results.page.get_value() }).await?;
    fresh()?;
    if results.overview.read_untracked().is_none() && !served::is_connected() {
        Timeout::new(OFFLINE_AFTER_MS, glue::install_offline).forget();
    }
    results.page.set_value(overview.page);
    put(results.overview, Some(overview));
    results.checked.set(revision);
    Some(())
}

/// Most keystrokes change no result, and then nothing is drawn.
fn put<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}

pub fn scrolled(app: App) {
    let marked_around = app.results.progress.read_value().marked_around;
    if marked_around.is_some_and(|line| line.abs_diff(glue::visible_line()) > REMARK_AFTER_LINES) {
        refresh(app);
    }
}

/// Keeps the field path and the side pane in step with the caret and the text.
pub fn watch(app: App) {
    Effect::new(move || {
        app.results.checked.track();
        app.results.chain_choice.track();
        app.caret.track();
        app.pane.track();
        app.results.progress.write_value().looks += 1;
        spawn_local(async move {
            look_around(app).await;
        });
    });
}

async fn look_around(app: App) -> Option<()> {
    let results = &app.results;
    let (look, cost) = results.progress.with_value(|progress| (progress.looks, progress.last_look_ms));
    let fresh = || (results.is_current() && look == results.progress.read_value().looks).then_some(());
    TimeoutFuture::new(cost.saturating_mul(10).clamp(PAUSE_MS, LONGEST_PAUSE_MS)).await;
    fresh()?;
    if checker::has_failed(app) {
        // These questions may be what stopped it, and the verdict matters more.
        put(results.chain, None);
        put(results.outline, Vec::new());
        put(results.path, None);
        return None;
    }
    let started = Date::now();
    let looked = ask_surroundings(app, &fresh).await;
    results.progress.write_value().last_look_ms = (Date::now() - started) as u32;
    looked
}

async fn ask_surroundings(app: App, fresh: &dyn Fn() -> Option<()>) -> Option<()> {
    let results = &app.results;
    let (file, position) = (app.active.get_untracked(), app.caret.get_untracked());
    let path = checker::ask(app, PathAt { file: file.clone(), position }).await?;
    fresh()?;
    put(results.path, path);
    match app.pane.get_untracked()? {
        Pane::Outline => {
            let rows = checker::ask(app, OutlineAt { file, position }).await?;
            fresh().map(|()| put(results.outline, rows))
        }
        Pane::Chain => {
            let (link, max_lines) = results.chain_choice.get_untracked();
            let chain = checker::ask(app, ChainAt { file, position, link, max_lines }).await?;
            fresh()?;
            let root_kind = |view: &Option<ChainView>| Some(view.as_ref()?.chain.links.first()?.kind.clone());
            if root_kind(&chain) != root_kind(&results.chain.read_untracked()) {
                put(results.chain_choice, (None, CHAIN_LINES_AT_ONCE));
            }
            put(results.chain, chain);
            Some(())
        }
    }
}

/// Applies a fix of the Problems list, unless the text has moved on since the list was made.
pub fn apply_fix(app: App, edits: &[Edit]) {
    if let Some(first) = edits.first().filter(|_| app.results.is_current()) {
        let file = app.active.get_untracked();
        glue::apply_edits(&file, to_js(&edits));
        glue::reveal(&file, to_js(&first.range));
    }
}

pub fn fix_all(app: App) {
    let (revision, file) = (app.results.revision(), app.active.get_untracked());
    let edits = checker::ask_raw(app, FixAll { file: file.clone(), safety: Safety::Safe }.into());
    spawn_local(async move {
        if let Ok(edits) = edits.await
            && revision == app.results.revision()
        {
            glue::apply_edits(&file, edits);
            glue::focus_editor();
        }
    });
}
