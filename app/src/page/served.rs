//! The files that `specwright open` serves. Its address carries a token: `#open=TOKEN`.

use gloo_net::http::{Request, RequestBuilder, Response};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use validator_core::{Options, Role};

use crate::app::App;
use crate::disk::Saved;
use crate::files::{self, File, Home};
use crate::{glue, settings};

const CONFLICT: u16 = 409;
const UNREACHABLE: &str = "`specwright open` does not answer. Is it still running?";

#[derive(Deserialize)]
struct Listing {
    files: Vec<Listed>,
    options: Options,
}

#[derive(Deserialize)]
struct Listed {
    id: u32,
    name: String,
    text: String,
    revision: String,
    role: Role,
}

#[derive(Serialize)]
struct Save<'a> {
    text: &'a str,
    revision: &'a str,
    overwrite: bool,
}

#[derive(Deserialize)]
struct Receipt {
    revision: String,
}

#[derive(Deserialize)]
struct Refusal {
    error: String,
}

pub fn is_connected() -> bool {
    glue::fragment("open").is_some()
}

/// Loads the served files, and tells whether there is a server to load them from.
pub fn connect(app: App) -> bool {
    // A later run of the server on the same port changes only the fragment, which reloads nothing.
    glue::on_window("hashchange", |_| {
        if is_connected() {
            let _ = window().location().reload();
        }
    });
    if is_connected() {
        spawn_local(async move {
            match list().await {
                Ok(listing) => open(app, listing),
                Err(reason) => app.warn(format!("Your files were not opened: {reason}")),
            }
            files::ensure_one(app, File::example);
        });
    }
    is_connected()
}

async fn list() -> Result<Listing, String> {
    read(with_token(Request::get("api/files")).send().await.or(Err(UNREACHABLE))?).await
}

fn open(app: App, Listing { files, options }: Listing) {
    app.settings.update(|settings| (settings.cluster, settings.served) = ((&options).into(), options));
    settings::apply(app);
    let mut first_manifest = None;
    for Listed { id, name, text, revision, role } in files {
        let resumes = files::find(app, &name).is_some_and(|file| file.draft.revision.as_ref() == Some(&revision));
        let home = Home::Served { id, revision };
        if resumes {
            files::update(app, &name, |draft| draft.home = home);
        } else {
            // A draft of the same name is not an edit of what is on disk now, and steps aside.
            files::rename(app, &name, &files::with_suffix(&name, ".draft"));
            files::add(app, File { role, home, ..File::new(&name) }, &text);
        }
        if role == Role::Manifest {
            first_manifest.get_or_insert(name);
        }
    }
    match first_manifest {
        Some(name) => files::activate(app, &name),
        None if app.active.read_untracked().is_empty() => files::create(app, File::example),
        None => {}
    }
}

pub async fn save(app: App, name: &str, id: u32, revision: &str, text: &str) -> Saved {
    let mut response = put(id, &Save { text, revision, overwrite: false }).await?;
    if response.status() == CONFLICT {
        let loss = "Something else has written to it since you opened it. Saving replaces those changes with yours.";
        if !app.confirm(format!("{name} has changed on disk"), loss.into(), "Overwrite").await {
            return Ok(None);
        }
        response = put(id, &Save { text, revision, overwrite: true }).await?;
    }
    let Receipt { revision } = read(response).await?;
    Ok(Some(Home::Served { id, revision }))
}

async fn put(id: u32, save: &Save<'_>) -> Result<Response, &'static str> {
    let request = with_token(Request::put(&format!("api/files/{id}"))).header("Content-Type", "application/json");
    request.body(glue::to_json(save)).or(Err(UNREACHABLE))?.send().await.or(Err(UNREACHABLE))
}

fn with_token(request: RequestBuilder) -> RequestBuilder {
    request.header("X-Specwright-Token", &glue::fragment("open").unwrap_or_default())
}

async fn read<T: DeserializeOwned>(response: Response) -> Result<T, String> {
    let body = response.text().await.or(Err(UNREACHABLE))?;
    let answer = if response.ok() { glue::from_json(&body) } else { None };
    answer.ok_or_else(|| match glue::from_json(&body) {
        Some(Refusal { error }) => error,
        None => format!("the server gave an answer that is not understood, with status {}", response.status()),
    })
}
