use leptos::prelude::*;
use leptos::task::spawn_local;
use validator_core::Role;

use super::widgets::{button, icon};
use crate::app::{App, Dialog, count};
use crate::files::{self, File};
use crate::{disk, glue};

#[derive(Clone, PartialEq)]
struct Tab {
    name: String,
    role: Role,
    unsaved: bool,
    active: bool,
    errors: usize,
    warnings: usize,
}

pub fn tabs(app: App) -> AnyView {
    let tabs = Memo::new(move |_| {
        let describe = |file: &File| {
            let (errors, warnings) =
                app.results.summary(&file.name).map_or((0, 0), |file| (file.errors, file.warnings));
            let active = *app.active.read() == file.name;
            Tab { name: file.name.clone(), role: file.role, unsaved: file.unsaved, active, errors, warnings }
        };
        app.files.read().iter().map(describe).collect::<Vec<_>>()
    });
    let new_file = move || {
        files::create(app, File::blank);
        glue::focus_editor();
    };
    view! {
        <div class="tab-bar">
            <nav class="tabs" aria-label="Files" data-arrows="">
                {move || tabs.get().into_iter().map(|described| tab(app, described)).collect_view()}
            </nav>
            {button("bare", "add", "New file", new_file)}
            <span class="gap"></span>
            {button("bare", "folder", "Add a folder", glue::pick_folder)}
            {button("bare", "rename", "Rename", move || app.show(Dialog::Rename))}
            {button("bare", "save", "Save", move || spawn_local(disk::save(app)))}
        </div>
    }
    .into_any()
}

fn tab(app: App, Tab { name, role, unsaved, active, errors, warnings }: Tab) -> AnyView {
    let role = match role {
        Role::Stored => Some("in the cluster"),
        Role::Reference => Some("reference"),
        _ => None,
    };
    let worst = [("error", errors), ("warning", warnings)].into_iter().find(|(_, number)| *number > 0);
    let tally = worst.map(|(severity, number)| {
        let label = count(number, severity);
        view! { <span class=format!("tally {severity}") role="img" aria-label=label>{icon(severity)}{number}</span> }
    });
    let (shown, closed) = (name.clone(), name.clone());
    let close = button("bare", "close", &format!("Close {name}"), move || files::close(app, closed.clone()));
    view! {
        <div class=if active { "tab active" } else { "tab" }>
            <button
                class="tab-name"
                title=name.clone()
                aria-current=active.to_string()
                on:click=move |_| files::activate(app, &shown)
                on:dblclick=move |_| app.show(Dialog::Rename)
            >
                <span class="name">{files::base_name(&name).to_owned()}</span>
                {role.map(|role| view! { <span class="role">{role}</span> })}
                {tally}
                {unsaved.then(|| view! { <span class="unsaved" role="img" aria-label="edited"></span> })}
            </button>
            {close}
        </div>
    }
    .into_any()
}
