//! Gives the user their manifests, as a download or on the clipboard.

use leptos::prelude::*;
use protocol::{CountErrors, Export};
use validator_core::{ExportFormat, Role};

use crate::app::{App, count};
use crate::files::{self, Home};
use crate::{checker, glue};

#[derive(Clone, Copy)]
pub struct Choice {
    pub all_files: bool,
    pub format: ExportFormat,
    pub without_server_fields: bool,
    pub to_clipboard: bool,
}

impl Choice {
    /// A download of the active file, exactly as typed.
    pub const AS_TYPED: Self =
        Self { all_files: false, format: ExportFormat::Yaml, without_server_fields: false, to_clipboard: false };

    fn is_verbatim(self) -> bool {
        !self.all_files && self.format == ExportFormat::Yaml && !self.without_server_fields
    }
}

pub async fn export(app: App, choice: Choice) {
    let active = app.active.get_untracked();
    let files =
        if choice.all_files { files::names(app, |file| file.role == Role::Manifest) } else { vec![active.clone()] };
    if !may_export(app, files.clone()).await {
        return;
    }
    // The text as typed needs no worker, so it can be had even when that has stopped.
    let text = if choice.is_verbatim() {
        Some(Ok(glue::text_of(&active)))
    } else {
        let Choice { format, without_server_fields, .. } = choice;
        checker::ask(app, Export { files, format, without_server_fields }).await
    };
    match text.unwrap_or_else(|| Err("the checker has stopped; only the text as typed can be exported".into())) {
        Err(reason) => app.warn(format!("Nothing was exported: {reason}")),
        Ok(text) if choice.to_clipboard => copy(app, &text).await,
        Ok(text) => {
            let original = files::find(app, &active).filter(|_| choice.is_verbatim());
            let encoding = original.map(|file| file.encoding).unwrap_or_default();
            glue::download(&file_name(&active, choice), &encoding.encode(&text));
            if choice.is_verbatim() {
                files::update(app, &active, |file| file.unsaved &= !matches!(file.home, Home::Nowhere));
            }
        }
    }
}

async fn may_export(app: App, files: Vec<String>) -> bool {
    let (title, text) = match checker::ask(app, CountErrors { files }).await {
        Some(0) => return true,
        Some(errors) => (
            format!("Export with {} left?", count(errors, "error")),
            "A cluster would refuse this, or admit it and never run it.",
        ),
        None => ("Export unchecked text?".into(), "The checker has stopped, so this text may hold errors."),
    };
    app.confirm(title, text.into(), "Export anyway").await
}

fn file_name(active: &str, choice: Choice) -> String {
    let name = if choice.all_files { "manifests.yaml" } else { files::base_name(active) };
    match choice.format {
        ExportFormat::Json => format!("{}.json", name.rsplit_once('.').map_or(name, |(stem, _)| stem)),
        _ => name.into(),
    }
}

pub async fn copy(app: App, text: &str) {
    match glue::settled(glue::copy_text(text)).await {
        Ok(_) => app.inform("Copied to the clipboard.".into()),
        Err(reason) => app.warn(format!("The browser refused to copy: {reason}")),
    }
}
