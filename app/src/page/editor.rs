//! What Monaco tells and asks the page, and how the page points at a place in it.

use js_sys::Promise;
use leptos::prelude::*;
use protocol::{AnyQuestion, CompletionsAt, DefinitionAt, FixesAt, HoverAt, to_js};
use validator_core::{Location, Range};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::app::App;
use crate::glue::{self, from_js};
use crate::{checker, files, results};

/// Puts the editor into `container`, with the `Host` of app/glue/monaco/types.ts.
pub fn create(app: App, container: &HtmlElement) {
    let changed = move |file: String, edits| files::edited(app, file, from_js(edits));
    let caret_moved = move |position| from_js(position).into_iter().for_each(|position| app.caret.set(position));
    let reveal_location = move |location| {
        from_js(location).into_iter().for_each(|Location { file, range, .. }| reveal(app, &file, range));
    };
    let ask = move |topic: String, location| {
        let answer = from_js(location).and_then(|at| question(&topic, at)).map(|ask| checker::ask_raw(app, ask));
        wasm_bindgen_futures::future_to_promise(async move {
            let Some(answer) = answer else { return Ok(JsValue::NULL) };
            Ok(answer.await.unwrap_or_default())
        })
    };
    let host = glue::object(&[
        ("changed", Closure::<dyn Fn(String, JsValue)>::new(changed).into_js_value()),
        ("caretMoved", Closure::<dyn Fn(JsValue)>::new(caret_moved).into_js_value()),
        ("scrolled", Closure::<dyn Fn()>::new(move || results::scrolled(app)).into_js_value()),
        ("reveal", Closure::<dyn Fn(JsValue)>::new(reveal_location).into_js_value()),
        ("ask", Closure::<dyn Fn(String, JsValue) -> Promise>::new(ask).into_js_value()),
    ]);
    glue::create_editor(container, host);
}

fn question(topic: &str, Location { file, range, .. }: Location) -> Option<AnyQuestion> {
    let position = range.start;
    Some(match topic {
        "completions" => CompletionsAt { file, position }.into(),
        "definition" => DefinitionAt { file, position }.into(),
        "fixes" => FixesAt { file, range }.into(),
        "hover" => HoverAt { file, position }.into(),
        _ => return None,
    })
}

pub fn reveal(app: App, file: &str, range: Range) {
    if !glue::reveal(file, to_js(&range)) && files::find(app, file).is_some() {
        files::activate(app, file);
        glue::reveal(file, to_js(&range));
    }
}
