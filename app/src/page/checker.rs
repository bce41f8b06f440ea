//! The line to the worker. It watches the worker, and replaces one that dies or hangs.

use std::collections::VecDeque;

use futures_channel::oneshot;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::{AnyQuestion, Change, Ping, Question, Request, to_js};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use crate::app::App;
use crate::{files, glue, results};

/// How long one answer may take. It doubles with each failure, in case the machine is merely slow.
const PATIENCE_MS: u32 = 10_000;
/// The first answer also waits for the download.
const LOADING_PATIENCE_MS: u32 = 120_000;
/// Text that stops one worker is likely to stop the next, so restarts then wait for an edit.
const MAX_RESTARTS: u32 = 2;

const RESTARTED: &str = "The checker stopped and was restarted. Your text is untouched.";

#[derive(Default)]
pub struct Checker {
    line: Option<Line>,
    /// Since the last change.
    failures: u32,
}

struct Line {
    worker: Worker,
    _listeners: [EventListener; 2],
    /// The questions that are yet to be answered, oldest first.
    waiting: VecDeque<(u32, oneshot::Sender<JsValue>)>,
    asked: u32,
    loaded: bool,
    watchdog: Option<Timeout>,
}

impl Line {
    fn post(&self, request: &Request) {
        // Plain data can always be cloned.
        let _ = self.worker.post_message(&to_js(request));
    }

    fn rearm(&mut self, app: App, failures: u32) {
        let patience = if self.loaded { PATIENCE_MS << failures } else { LOADING_PATIENCE_MS };
        self.watchdog = (!self.waiting.is_empty()).then(|| Timeout::new(patience, move || fail(app)));
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// Passes on a change that the files or settings already show.
pub fn tell(app: App, change: Change) {
    let running =
        app.checker.with_value(|checker| checker.line.as_ref().map(|line| line.post(&Request::Change(change))));
    app.checker.write_value().failures = 0;
    if running.is_none() {
        start(app);
    }
    results::refresh(app);
}

/// Gives `None` if the worker stops before it has answered.
pub async fn ask<Q: Question>(app: App, question: Q) -> Option<Q::Answer> {
    glue::from_js(ask_raw(app, question.into()).await.ok()?)
}

/// For answers that go to Monaco as they are.
pub fn ask_raw(app: App, question: AnyQuestion) -> oneshot::Receiver<JsValue> {
    let (sender, receiver) = oneshot::channel();
    let Checker { line, failures } = &mut *app.checker.write_value();
    if let Some(line) = line {
        line.asked += 1;
        line.post(&Request::Ask(line.asked, question));
        line.waiting.push_back((line.asked, sender));
        if line.watchdog.is_none() {
            line.rearm(app, *failures);
        }
    }
    receiver
}

pub fn is_running(app: App) -> bool {
    app.checker.with_value(|checker| checker.line.is_some())
}

/// A worker has stopped since the last change.
pub fn has_failed(app: App) -> bool {
    app.checker.read_value().failures > 0
}

/// Starts a worker, and tells it everything.
fn start(app: App) {
    let worker = glue::take_worker();
    let _listeners = [
        EventListener::new(&worker, "message", move |event| receive(app, event.unchecked_ref())),
        EventListener::new(&worker, "error", move |_| fail(app)),
    ];
    let line = Line { worker, _listeners, waiting: VecDeque::new(), asked: 0, loaded: false, watchdog: None };
    line.post(&Request::Change(Change::Options(app.settings.read_untracked().options())));
    for file in app.files.read_untracked().iter() {
        line.post(&Request::Change(files::whole_text(&file.name, file.role)));
    }
    app.checker.write_value().line = Some(line);
    drop(ask_raw(app, Ping {}.into()));
}

fn receive(app: App, event: &MessageEvent) {
    let reply: Array = event.data().unchecked_into();
    let Checker { line: Some(line), failures } = &mut *app.checker.write_value() else { return };
    if let Some((_, asker)) = line.waiting.pop_front_if(|(id, _)| reply.get(0) == *id) {
        // The asker may have lost interest.
        let _ = asker.send(reply.get(1));
    }
    line.loaded = true;
    line.rearm(app, *failures);
}

fn fail(app: App) {
    // Later, because this drops the listener or timer that is running it.
    let Some(stopped) = app.checker.write_value().line.take() else { return };
    spawn_local(async move {
        drop(stopped);
        app.checker.write_value().failures += 1;
        if app.checker.read_value().failures > MAX_RESTARTS {
            app.dismiss(RESTARTED);
        } else if !is_running(app) {
            start(app);
            app.warn(RESTARTED.into());
        }
        results::refresh(app);
    });
}
