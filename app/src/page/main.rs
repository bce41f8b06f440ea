//! The editor's page. Monaco owns the text, the worker judges it, and the views render what the worker said.

mod app;
mod checker;
mod disk;
mod drafts;
mod editor;
mod export;
mod files;
mod glue;
mod results;
mod served;
mod settings;
mod share;
mod storage;
mod view;

use leptos::prelude::*;

use app::App;

fn main() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    mount_to_body(|| view::shell(App::new()));
}

/// Runs once the editor is on the page.
fn start(app: App) {
    settings::apply(app);
    drafts::restore(app);
    disk::watch(app);
    if !served::connect(app) {
        files::ensure_one(app, files::File::example);
        share::watch(app);
    }
    results::watch(app);
    glue::watch_arrow_keys();
    glue::watch_splitters();
}
