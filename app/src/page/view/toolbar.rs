use leptos::prelude::*;
use leptos::task::spawn_local;

use super::cluster;
use super::widgets::button;
use crate::app::{App, Dialog};
use crate::export::{self, Choice};
use crate::{files, glue, share};

pub fn toolbar(app: App) -> AnyView {
    const TOOL: &str = "quiet collapses";
    let compare = move || files::compare(app, !app.comparing.get_untracked());
    view! {
        <header class="toolbar">
            <h1><img src="icon.svg" alt="" /><span>"Specwright"</span></h1>
            <div class="tools">
                {button("quiet", "templates", "Templates", move || app.show(Dialog::Templates))}
                {button(TOOL, "file", "Open", glue::pick_files)}
                {button(TOOL, "compare", "Check an update", compare)}
                {button(TOOL, "book", "Rules", move || app.show(Dialog::Rules(String::new())))}
                <span class="gap"></span>
                {cluster::badges(app)}
                {button(TOOL, "sliders", "Settings", move || app.show(Dialog::Cluster))}
                {button(TOOL, "link", "Share", move || spawn_local(share::share(app)))}
            </div>
            {cluster::version_picker(app)}
            <div class="split">
                {button("primary", "download", "Export", move || spawn_local(export::export(app, Choice::AS_TYPED)))}
                {button("primary bare", "down", "Copy, or choose a format", move || app.show(Dialog::Export))}
            </div>
        </header>
    }
    .into_any()
}
