//! The one line that says what would become of the active file.

use leptos::prelude::*;
use protocol::Summary;
use validator_core::{Role, Verdict};

use super::widgets::{button, icon};
use crate::app::{App, Pane, count};
use crate::results::{self, Status};
use crate::{files, settings};

#[derive(Clone, PartialEq)]
struct Headline {
    tone: &'static str,
    symbol: &'static str,
    title: &'static str,
    detail: String,
}

pub fn verdict(app: App) -> AnyView {
    let headline = Memo::new(move |_| headline(app));
    let safe_fixes = Memo::new(move |_| app.results.overview.read().as_ref().map_or(0, |overview| overview.safe_fixes));
    let action = move || match (app.results.status.get(), safe_fixes.get()) {
        (Status::Stopped, _) => Some(button("small", "", "Try again", move || settings::apply(app))),
        (_, 0) => None,
        (_, fixes) => {
            Some(button("small collapses", "fix", &format!("Fix all ({fixes} safe)"), move || results::fix_all(app)))
        }
    };
    let open_pane = move || {
        let open = move || app.pane.set(Some(Pane::Chain));
        app.pane.get().is_none().then(|| button("small collapses", "pane", "What will run", open))
    };
    let text = move || {
        let Headline { symbol, title, detail, .. } = headline.get();
        view! { {icon(symbol)} <p><strong>{title}</strong>" "<span>{detail}</span></p> }
    };
    view! {
        <div class=move || format!("verdict {}", headline.read().tone)>
            <div class="splitter" data-resizes="problems-height"></div>
            <div class="verdict-text" role="status" aria-label="Verdict">{text}</div>
            {action}
            {open_pane}
        </div>
    }
    .into_any()
}

fn headline(app: App) -> Headline {
    let headline = |tone, symbol, title, detail: &str| Headline { tone, symbol, title, detail: detail.into() };
    let active = app.active.get();
    let role = files::find(app, &active).map(|file| file.role);
    let summary = match (app.results.status.get(), app.results.summary(&active)) {
        (Status::Stopped, _) => {
            return headline(
                "warning",
                "warning",
                "Not checked",
                "The checker keeps stopping. Your text is untouched.",
            );
        }
        (Status::Current, Some(summary)) if role == Some(Role::Manifest) || summary.errors > 0 => summary,
        (Status::Current, _) if role == Some(Role::Stored) => {
            return headline("idle", "compare", "In the cluster", "Manifests of these objects are judged as updates.");
        }
        (Status::Current, _) if role == Some(Role::Reference) => {
            return headline("idle", "book", "Reference", "It lends its definitions to the other files.");
        }
        _ => return headline("idle", "waiting", "Checking…", ""),
    };
    let detail = detail(app, &summary);
    match summary.verdict {
        Verdict::Refused => headline("error", "error", "Refused at apply", &detail),
        Verdict::NeverRuns => headline("stalled", "stalled", "Admitted, but will never run", &detail),
        Verdict::NotFullyChecked => headline("info", "info", "Not fully checked", &detail),
        Verdict::Ready => headline("ready", "ready", "Ready to apply", &detail),
        Verdict::Empty => {
            headline("idle", "file", "Nothing to check yet", "Paste manifests, or start from a template.")
        }
    }
}

fn detail(app: App, summary: &Summary) -> String {
    let tallies = [(summary.errors, "error"), (summary.warnings, "warning"), (summary.notes, "note")];
    let found: Vec<_> = tallies.iter().filter(|(number, _)| *number > 0).map(|(n, noun)| count(*n, noun)).collect();
    let found = if found.is_empty() { "No problems".into() } else { found.join(", ") };
    let mut detail = format!("{found} in {}", count(summary.documents, "document"));
    let all: usize = app.results.overview.read().iter().flat_map(|all| &all.files).map(|file| file.errors).sum();
    if all > summary.errors {
        detail += &format!(" · {} in other files", count(all - summary.errors, "error"));
    }
    detail
}
