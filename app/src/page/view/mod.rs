//! The page's markup. Views only render state and pass on what the user does.

mod chain;
mod cluster;
mod dialogs;
mod export;
mod gallery;
mod outline;
mod problems;
mod rules;
mod tabs;
mod toolbar;
mod verdict;
mod widgets;

use leptos::prelude::*;

use crate::app::{App, Notice, Pane};
use crate::{editor, files};
use widgets::{button, icon, prose};

pub fn shell(app: App) -> AnyView {
    open_pane_where_it_fits(app);
    let container = NodeRef::<leptos::html::Div>::new();
    container.on_load(move |element| {
        editor::create(app, &element);
        crate::start(app);
    });
    view! {
        {toolbar::toolbar(app)}
        <main class:with-pane=move || app.pane.get().is_some() class:comparing=move || app.comparing.get()>
            <section class="workbench" aria-label="Editor">
                {tabs::tabs(app)}
                {move || app.comparing.get().then(|| comparison_heading(app))}
                <div class="monaco-host" node_ref=container></div>
                {caret_bar(app)}
            </section>
            {verdict::verdict(app)}
            {problems::problems(app)}
            {move || app.pane.get().map(|pane| side_pane(app, pane))}
            <div class="notices" role="log" aria-label="Notices">
                {move || app.notices.get().into_iter().map(|notice| notice_card(app, notice)).collect_view()}
            </div>
        </main>
        {dialogs::dialog(app)}
    }
    .into_any()
}

/// In a narrow window the pane would cover the Problems list: see assets/styles/narrow.css.
fn open_pane_where_it_fits(app: App) {
    let Ok(Some(wide)) = window().match_media("(width >= 900px)") else { return };
    let query = wide.clone();
    let follow = move || app.pane.set(query.matches().then_some(Pane::Chain));
    follow();
    gloo_events::EventListener::new(&wide, "change", move |_| follow()).forget();
}

fn comparison_heading(app: App) -> AnyView {
    view! {
        <div class="comparison">
            <p><strong>"In the cluster"</strong><span>{prose("Paste the output of `kubectl get -o yaml`")}</span></p>
            <p>
                <strong>"Your update"</strong>
                {button("bare", "close", "Hide the comparison", move || files::compare(app, false))}
            </p>
        </div>
    }
    .into_any()
}

fn caret_bar(app: App) -> AnyView {
    let caret = move || app.caret.with(|caret| format!("Ln {}, Col {}", caret.line, caret.column));
    let kept = move || match app.drafts.trouble.get() {
        None => view! { <span class="privacy">{icon("lock")}"Stays in this browser"</span> }.into_any(),
        Some(_) => view! { <span class="warning">{icon("warning")}"Draft not kept"</span> }.into_any(),
    };
    view! {
        <div class="caret-bar">
            <code class="field-path"><bdi>{move || app.results.path.get().unwrap_or_default()}</bdi></code>
            <span>{caret}</span>
            {kept}
        </div>
    }
    .into_any()
}

fn side_pane(app: App, shown: Pane) -> AnyView {
    let choice = move |pane: Pane, label: &'static str| {
        let choose = move |_| app.pane.set(Some(pane));
        view! { <button class="pane-choice" aria-pressed=(pane == shown).to_string() on:click=choose>{label}</button> }
    };
    view! {
        <section class="pane" aria-label="About this document">
            <div class="splitter" data-resizes="pane-width"></div>
            <div class="pane-bar">
                {choice(Pane::Chain, "What will run")}
                {choice(Pane::Outline, "Outline")}
                {button("bare", "close", "Close the pane", move || app.pane.set(None))}
            </div>
            {match shown {
                Pane::Chain => chain::chain(app),
                Pane::Outline => outline::outline(app),
            }}
        </section>
    }
    .into_any()
}

fn notice_card(app: App, Notice { text, trouble, action }: Notice) -> AnyView {
    let action = action.map(|(label, run)| {
        let text = text.clone();
        button("small", "", label, move || {
            run();
            app.dismiss(&text);
        })
    });
    view! {
        <div class=if trouble { "notice warning" } else { "notice ready" }>
            {icon(if trouble { "warning" } else { "ready" })}
            <div><p>{prose(&text)}</p>{action}</div>
            {button("bare", "close", "Dismiss", move || app.dismiss(&text))}
        </div>
    }
    .into_any()
}
