use leptos::prelude::*;
use protocol::OutlineRow;

use super::widgets::{icon, placeholder};
use crate::app::App;
use crate::{editor, glue};

pub fn outline(app: App) -> AnyView {
    let content = move || {
        let rows = app.results.outline.get();
        if rows.is_empty() {
            return placeholder("The objects of this file will be listed here.");
        }
        let current = rows.iter().rposition(|row| row.holds_caret).unwrap_or(0);
        glue::keep_in_sight(".outline [aria-current=true]");
        rows.into_iter().enumerate().map(|(index, row)| entry(app, row, index == current)).collect_view().into_any()
    };
    view! { <nav class="pane-body outline" aria-label="Outline" data-arrows="">{content}</nav> }.into_any()
}

fn entry(app: App, OutlineRow { depth, name, detail, selection, unfolded, .. }: OutlineRow, current: bool) -> AnyView {
    view! {
        <button
            class=if depth == 0 { "symbol object" } else { "symbol" }
            style=format!("--depth: {depth}")
            aria-current=current.to_string()
            tabindex=if current { "0" } else { "-1" }
            on:click=move |_| editor::reveal(app, &app.active.get_untracked(), selection)
        >
            <span class="twisty">{unfolded.map(|unfolded| icon(if unfolded { "down" } else { "right" }))}</span>
            <span class="name">{name}</span>
            <small>{detail}</small>
        </button>
    }
    .into_any()
}
