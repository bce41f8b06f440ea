//! Small parts that many views use.

use leptos::prelude::*;
use validator_core::Severity;

/// A symbol of assets/icons.svg.
pub fn icon(name: &str) -> AnyView {
    view! { <svg class="icon" aria-hidden="true"><use href=format!("#icon-{name}") /></svg> }.into_any()
}

/// An icon whose shape and name tell the severity, as well as its colour.
pub fn severity_icon(severity: Severity) -> AnyView {
    let name = severity.name();
    view! { <span class=format!("severity {name}") role="img" aria-label=name>{icon(name)}</span> }.into_any()
}

/// The styles `bare` and `collapses` hide the label from sight, always or on narrow screens.
pub fn button(style: &str, symbol: &str, label: &str, on_click: impl Fn() + 'static) -> AnyView {
    boxed_button(style, symbol, label, Box::new(on_click))
}

/// Not generic, so that its code is downloaded once.
fn boxed_button(style: &str, symbol: &str, label: &str, on_click: Box<dyn Fn()>) -> AnyView {
    let tooltip = (style.contains("bare") || style.contains("collapses")).then(|| label.to_owned());
    view! {
        <button type="button" class=format!("button {style}") title=tooltip on:click=move |_| on_click()>
            {(!symbol.is_empty()).then(|| icon(symbol))}
            <span class="label">{prose(label)}</span>
        </button>
    }
    .into_any()
}

/// Plain text with code between backticks. Nothing else in it has any effect.
pub fn prose(text: &str) -> AnyView {
    let balanced = text.matches('`').count().is_multiple_of(2);
    let parts = text.split(|character| balanced && character == '`').enumerate();
    let parts = parts.filter(|(_, part)| !part.is_empty()).map(|(index, part)| match index % 2 {
        0 => part.to_owned().into_any(),
        _ => view! { <code>{part.to_owned()}</code> }.into_any(),
    });
    parts.collect::<Vec<_>>().into_any()
}

pub fn placeholder(text: &str) -> AnyView {
    view! { <p class="placeholder">{prose(text)}</p> }.into_any()
}

pub fn search_box(label: &'static str, query: RwSignal<String>) -> AnyView {
    let text = query.get_untracked();
    let typed = move |event| query.set(event_target_value(&event));
    view! {
        <input class="field" type="search" aria-label=label placeholder=label autofocus value=text on:input=typed />
    }
    .into_any()
}

/// Every word of the query is in one of the texts, in any case.
pub fn matches(query: &str, texts: &[&str]) -> bool {
    let text = texts.join(" ").to_ascii_lowercase();
    query.to_ascii_lowercase().split_ascii_whitespace().all(|word| text.contains(word))
}

/// A radio button of the named group or, without one, a checkbox.
pub fn option(group: Option<&'static str>, label: &str, note: &str, on: bool, changed: Box<dyn Fn(bool)>) -> AnyView {
    let kind = if group.is_some() { "radio" } else { "checkbox" };
    view! {
        <label class="option">
            <input type=kind name=group checked=on on:change=move |event| changed(event_target_checked(&event)) />
            <span>{label.to_owned()}<small>{prose(note)}</small></span>
        </label>
    }
    .into_any()
}

pub fn group(legend: &'static str, options: Vec<AnyView>) -> AnyView {
    view! { <fieldset><legend>{legend}</legend>{options}</fieldset> }.into_any()
}
