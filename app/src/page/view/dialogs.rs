//! The one modal dialog, and the contents that are too small for a file of their own.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::widgets::button;
use super::{cluster, export, gallery, rules};
use crate::app::{App, Confirmation, Dialog};
use crate::files;

pub fn dialog(app: App) -> AnyView {
    let element = NodeRef::<leptos::html::Dialog>::new();
    Effect::new(move || {
        let (wanted, Some(element)) = (app.dialog.read().is_some(), element.get()) else { return };
        element.close();
        if wanted {
            // After its contents are drawn, so that one of them takes the focus.
            spawn_local(async move { drop(element.show_modal()) });
        }
    });
    // The event also follows a close that made way for other contents.
    let closed = move |_| {
        if element.get_untracked().is_some_and(|element| !element.open()) && app.dialog.read_untracked().is_some() {
            app.close_dialog();
        }
    };
    view! {
        <dialog node_ref=element aria-labelledby="dialog-title" closedby="any" on:close=closed>
            {move || app.dialog.get().map(|dialog| contents(app, dialog))}
        </dialog>
    }
    .into_any()
}

fn contents(app: App, dialog: Dialog) -> AnyView {
    let (size, title, body) = match dialog {
        Dialog::Templates => ("wide", "Start from a template".into(), gallery::gallery(app)),
        Dialog::Rules(query) => ("wide", "Rule reference".into(), rules::rules(app, query)),
        Dialog::Cluster => ("", "Settings".into(), cluster::form(app)),
        Dialog::Export => ("", "Copy or download".into(), export::form(app)),
        Dialog::Share(link) => ("", "Share these files".into(), share(app, link)),
        Dialog::Rename => ("", "Rename this file".into(), rename(app)),
        Dialog::Confirm(question) => ("", question.title.clone(), confirmation(app, question)),
    };
    view! {
        <div class=format!("dialog {size}")>
            <h2 id="dialog-title">{title}</h2>
            {body}
            {button("bare dialog-close", "close", "Close", move || app.close_dialog())}
        </div>
    }
    .into_any()
}

fn confirmation(app: App, Confirmation { text, action, consent, .. }: Confirmation) -> AnyView {
    // The button must not keep the question open once the dialog has let go of it.
    let consent = std::rc::Rc::downgrade(&consent);
    let agree = move || {
        if let Some(consent) = consent.upgrade().and_then(|consent| consent.take()) {
            let _ = consent.send(());
        }
        app.close_dialog();
    };
    view! {
        <p class="dialog-body">{text}</p>
        <div class="dialog-actions">
            {button("", "", "Cancel", move || app.close_dialog())}
            {button("primary", "", action, agree)}
        </div>
    }
    .into_any()
}

fn share(app: App, link: String) -> AnyView {
    let shown = link.clone();
    let copy = move || {
        let link = link.clone();
        app.close_dialog();
        spawn_local(async move { crate::export::copy(app, &link).await });
    };
    view! {
        <div class="dialog-body">
            <p>"The link itself carries every open file and the cluster settings. Nothing is uploaded."</p>
            <input class="field" readonly aria-label="Link" value=shown on:focus=select_all />
        </div>
        <div class="dialog-actions">{button("primary", "copy", "Copy link", copy)}</div>
    }
    .into_any()
}

fn rename(app: App) -> AnyView {
    let old = app.active.get_untracked();
    let name = RwSignal::new(old.clone());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        files::rename(app, &app.active.get_untracked(), name.get_untracked().trim());
        app.close_dialog();
    };
    let typed = move |event| name.set(event_target_value(&event));
    view! {
        <form on:submit=submit>
            <div class="dialog-body">
                <input class="field" required aria-label="File name" value=old on:input=typed on:focus=select_all />
            </div>
            <div class="dialog-actions"><button class="button primary">"Rename"</button></div>
        </form>
    }
    .into_any()
}

fn select_all(event: leptos::ev::FocusEvent) {
    event_target::<web_sys::HtmlInputElement>(&event).select();
}
