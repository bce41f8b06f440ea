//! Links that carry the open files in their fragment, which browsers send to no server: `#share=VERSION.DATA`.

use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::{HoldsSecret, MAX_FILE_BYTES};
use serde::{Deserialize, Serialize};
use validator_core::Role;
use wasm_bindgen::JsValue;

use crate::app::{App, Dialog};
use crate::files::{self, File};
use crate::settings::{self, Cluster};
use crate::{checker, glue};

const VERSION: &str = "1";
/// Chromium opens no longer address than 2 MiB.
const MAX_LINK_BYTES: usize = 2_000_000;
const MAX_FILES: usize = 300;

const DAMAGED: &str = "This link is cut short or damaged, so nothing was opened. Ask for the whole link again.";

#[derive(Serialize, Deserialize)]
struct Shared {
    files: Vec<SharedFile>,
    cluster: Cluster,
}

#[derive(Serialize, Deserialize)]
struct SharedFile {
    name: String,
    text: String,
    role: Role,
}

/// Makes a link to all open files, and shows it.
pub async fn share(app: App) {
    let names = files::names(app, |_| true);
    let warning = match checker::ask(app, HoldsSecret { files: names.clone() }).await {
        Some(false) => None,
        Some(true) => Some("This link would hold a Secret"),
        None => Some("This link might hold a Secret"),
    };
    let text = "A link carries the whole text of every open file. Anyone who sees it, in a chat, a ticket or a \
                browser's history, can read the Secret's values.";
    if let Some(title) = warning
        && !app.confirm(title.into(), text.into(), "Make the link anyway").await
    {
        return;
    }
    let files = names.iter().filter_map(|name| files::find(app, name));
    let files = files.map(|File { name, role, .. }| SharedFile { text: glue::text_of(&name), name, role }).collect();
    let json = String::from(glue::to_json(&Shared { files, cluster: app.settings.get_untracked().cluster }));
    let packed = glue::settled(glue::pack(&json)).await.ok().and_then(|packed| packed.as_string());
    let opens_again = json.len() <= MAX_FILE_BYTES && names.len() <= MAX_FILES;
    match packed.filter(|packed| packed.len() <= MAX_LINK_BYTES && opens_again) {
        Some(packed) => app.show(Dialog::Share(format!("{}#share={VERSION}.{packed}", address()))),
        None => app.warn("The open files are too large or too many for a link. Export them instead.".into()),
    }
}

/// The page's address without a fragment.
fn address() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split('#').next().unwrap_or_default().into()
}

/// Opens the link in the address bar, now and whenever it changes.
pub fn watch(app: App) {
    let follow = move || {
        let Some(link) = glue::fragment("share") else { return };
        // The text leaves the address bar, or each reload would open it again.
        let _ = window().history().and_then(|past| past.replace_state_with_url(&JsValue::NULL, "", Some(&address())));
        spawn_local(async move {
            match read(&link).await {
                Ok(shared) => open(app, shared),
                Err(reason) => app.warn(reason.into()),
            }
        });
    };
    follow();
    glue::on_window("hashchange", move |_| follow());
}

async fn read(link: &str) -> Result<Shared, &'static str> {
    const TOO_LARGE: &str = "This link holds more than the editor's limit of 16 MiB in 300 files.";
    let (version, packed) = link.split_once('.').ok_or(DAMAGED)?;
    if version != VERSION {
        return Err("This link is from a newer Specwright, so nothing was opened. Reload the page to update it.");
    }
    let json = glue::settled(glue::unpack(packed, MAX_FILE_BYTES)).await.or(Err(DAMAGED))?;
    let shared: Shared = glue::from_json(&json.as_string().ok_or(TOO_LARGE)?).ok_or(DAMAGED)?;
    if shared.files.len() > MAX_FILES { Err(TOO_LARGE) } else { Ok(shared) }
}

fn open(app: App, Shared { files, cluster }: Shared) {
    let files = files.into_iter().map(|SharedFile { name, text, role }| (File { role, ..File::new(&name) }, text));
    files::open(app, files.collect());
    if cluster != app.settings.read_untracked().cluster {
        app.settings.write().cluster = cluster;
        settings::apply(app);
        app.inform("The link's cluster settings apply for this visit.".into());
    }
}
