//! The core's results in the protocol's terms.

use serde_json::{Value, json};
use validator_core::{Completion, CompletionKind, Edit, Finding, Location, Position, Range, Severity, Symbol};

use super::project::Project;
use crate::output::inert;

pub fn position_from(position: &Value) -> Option<Position> {
    let from_one = |key: &str| Some(u32::try_from(position[key].as_u64()?).unwrap_or(u32::MAX).saturating_add(1));
    Some(Position { line: from_one("line")?, column: from_one("character")? })
}

pub fn range_from(range: &Value) -> Option<Range> {
    Some(Range { start: position_from(&range["start"])?, end: position_from(&range["end"])? })
}

pub fn range(range: Range) -> Value {
    let position = |position: Position| json!({"line": position.line - 1, "character": position.column - 1});
    json!({"start": position(range.start), "end": position(range.end)})
}

pub fn location(project: &Project, location: &Location) -> Value {
    json!({"uri": project.uri_of(&location.file), "range": range(location.range)})
}

pub fn edit(edit: &Edit) -> Value {
    json!({"range": range(edit.range), "newText": edit.text})
}

pub fn diagnostic(project: &Project, finding: &Finding) -> Value {
    let related = finding
        .related
        .iter()
        .map(|note| json!({"location": location(project, &note.location), "message": note.message}));
    let lines = [Some(finding.message.clone()), Some(finding.consequence()), finding.hint.clone()];
    let severity = match finding.severity {
        Severity::Error => 1,
        Severity::Warning => 2,
        Severity::Info => 3,
    };
    json!({
        "range": range(finding.range),
        "severity": severity,
        "code": finding.rule,
        "source": "specwright",
        "message": lines.into_iter().flatten().collect::<Vec<_>>().join("\n"),
        "relatedInformation": related.collect::<Vec<_>>(),
    })
}

pub fn completion(completion: &Completion, rank: usize, has_snippets: bool) -> Value {
    const CLASS: u8 = 7;
    const PROPERTY: u8 = 10;
    const REFERENCE: u8 = 18;
    const ENUM_MEMBER: u8 = 20;
    const ADJUST_INDENTATION: u8 = 2;
    let kind = match completion.kind {
        CompletionKind::Kind => CLASS,
        CompletionKind::Field => PROPERTY,
        CompletionKind::Value => ENUM_MEMBER,
        _ => REFERENCE,
    };
    let text = if has_snippets { completion.snippet.clone() } else { without_stops(&completion.snippet) };
    json!({
        "label": inert(&completion.label),
        "kind": kind,
        "detail": inert(&completion.detail),
        "documentation": markdown(&completion.documentation),
        "sortText": format!("{rank:05}"),
        "insertTextFormat": if has_snippets { 2 } else { 1 },
        "insertTextMode": ADJUST_INDENTATION,
        "textEdit": {"range": range(completion.range), "newText": text},
    })
}

/// A snippet's text, for a client that would insert it as it is and indent nothing.
fn without_stops(snippet: &str) -> String {
    let is_field = snippet.split('\n').next().is_some_and(|line| line.ends_with(':'));
    let mut characters = snippet.chars().take_while(|&character| !is_field || character != '\n');
    let mut text = String::new();
    while let Some(character) = characters.next() {
        match character {
            '\\' => text.extend(characters.next()),
            '$' => _ = characters.next(),
            _ => text.push(character),
        }
    }
    text
}

pub fn markdown(text: &str) -> Value {
    json!({"kind": "markdown", "value": text})
}

pub fn symbol(symbol: &Symbol, is_object: bool) -> Value {
    const CLASS: u8 = 5;
    const FIELD: u8 = 8;
    json!({
        "name": symbol.name,
        "detail": symbol.detail,
        "kind": if is_object { CLASS } else { FIELD },
        "range": range(symbol.range),
        "selectionRange": range(symbol.selection),
        "children": symbol.children.iter().map(|child| self::symbol(child, false)).collect::<Vec<_>>(),
    })
}
