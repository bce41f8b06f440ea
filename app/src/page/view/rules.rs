//! The rule reference.

use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::{ListRules, RuleEntry};

use super::widgets::{button, matches, placeholder, prose, search_box, severity_icon};
use crate::app::{App, count};
use crate::checker;
use crate::files::{self, File};

const RULES_AT_ONCE: usize = 60;

pub fn rules(app: App, query: String) -> AnyView {
    let query = RwSignal::new(query);
    let limit = RwSignal::new(RULES_AT_ONCE);
    let loaded = RwSignal::new(None::<Option<Vec<RuleEntry>>>);
    spawn_local(async move {
        loaded.try_set(Some(checker::ask(app, ListRules {}).await));
    });
    let list = move || match &*loaded.read() {
        None => placeholder("Loading…"),
        Some(None) => placeholder("The rules cannot be listed while the checker is stopped."),
        Some(Some(rules)) => list(app, rules, &query.read(), limit),
    };
    view! {
        <div class="dialog-search">{search_box("Search rules", query)}</div>
        <div class="dialog-body">{list}</div>
    }
    .into_any()
}

fn list(app: App, rules: &[RuleEntry], query: &str, limit: RwSignal<usize>) -> AnyView {
    let found: Vec<_> = match rules.iter().find(|rule| rule.id == query) {
        Some(named) => vec![named],
        None => rules.iter().filter(|rule| matches(query, &[&rule.id, &rule.explanation])).collect(),
    };
    let more = move || limit.update(|limit| *limit += RULES_AT_ONCE);
    view! {
        <h3>{count(found.len(), "rule")}</h3>
        {found.iter().take(limit.get()).map(|rule| entry(app, rule, found.len() == 1)).collect_view()}
        {(found.len() > limit.get()).then(|| button("small more", "", "Show more", more))}
    }
    .into_any()
}

fn entry(app: App, rule: &RuleEntry, unfolded: bool) -> AnyView {
    let (summary, rest) = (&rule.summary, rule.explanation.get(rule.summary.len()..).unwrap_or_default());
    let example = rule.example.clone().map(|text| {
        let (shown, name) = (text.clone(), format!("{}.yaml", rule.id.replace('/', "-")));
        let open = move || {
            files::open(app, vec![(File::template(&name), text.clone())]);
            app.close_dialog();
        };
        view! { <pre>{shown}</pre>{button("small", "file", "Try this example", open)} }
    });
    view! {
        <details class="rule" open=unfolded>
            <summary>
                {severity_icon(rule.severity)}
                <code class="id">{rule.id.clone()}</code>
                <span>{prose(summary)}</span>
            </summary>
            <div class="rule-body">
                {rest.split("\n\n").map(|paragraph| view! { <p>{prose(paragraph.trim())}</p> }).collect_view()}
                {example}
                <p class="upstream">{format!("Enforced by {}", rule.upstream)}</p>
            </div>
        </details>
    }
    .into_any()
}
