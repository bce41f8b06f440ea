//! The requests that the server answers.

use lsp_server::ErrorCode;
use serde_json::{Value, json};
use validator_core::{Edit, Range, Safety};

use super::project::Project;
use super::{convert, uri};

const QUICK_FIX: &str = "quickfix";
const FIX_ALL: &str = "source.fixAll.specwright";
/// A file this short is being begun, so it gets completions before it looks like a manifest.
const NEW_FILE_LINES: usize = 3;

pub fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": INCREMENTAL},
        "completionProvider": {},
        "hoverProvider": true,
        "definitionProvider": true,
        "documentSymbolProvider": true,
        "codeActionProvider": {"codeActionKinds": [QUICK_FIX, FIX_ALL]},
    })
}

pub fn answer(project: &mut Project, method: &str, params: &Value) -> Result<Value, (ErrorCode, String)> {
    let lacking = |what: &str| (ErrorCode::InvalidParams, format!("{method} needs a {what}"));
    let name = uri::to_name(params["textDocument"]["uri"].as_str().unwrap_or_default());
    let position = || convert::position_from(&params["position"]).ok_or_else(|| lacking("position"));
    let (workspace, is_manifest) = (&project.workspace, || project.findings(&name).is_some());
    let is_new = || workspace.text(&name).is_some_and(|text| text.lines().nth(NEW_FILE_LINES).is_none());
    Ok(match method {
        "textDocument/completion" => {
            let completions =
                if is_new() || is_manifest() { workspace.completions(&name, position()?) } else { Vec::new() };
            completions
                .iter()
                .enumerate()
                .map(|(rank, completion)| convert::completion(completion, rank, project.has_snippets))
                .collect()
        }
        "textDocument/hover" => {
            let hover = workspace.hover(&name, position()?);
            json!(hover.map(
                |hover| json!({"contents": convert::markdown(&hover.markdown), "range": convert::range(hover.range)})
            ))
        }
        "textDocument/definition" => {
            json!(workspace.definition(&name, position()?).map(|found| convert::location(project, &found)))
        }
        "textDocument/documentSymbol" => {
            let symbols = if is_manifest() { workspace.outline(&name) } else { Vec::new() };
            symbols.iter().map(|symbol| convert::symbol(symbol, true)).collect()
        }
        "textDocument/codeAction" => {
            let range = convert::range_from(&params["range"]).ok_or_else(|| lacking("range"))?;
            code_actions(project, &name, range, &params["context"]["only"]).into()
        }
        _ => return Err((ErrorCode::MethodNotFound, format!("{method} is not supported"))),
    })
}

fn code_actions(project: &mut Project, name: &str, range: Range, only: &Value) -> Vec<Value> {
    let (findings, uri) = (project.findings(name).unwrap_or_default(), project.uri_of(name));
    let is_wanted = |kind: &str| {
        only.as_array()
            .is_none_or(|kinds| kinds.iter().filter_map(Value::as_str).any(|wanted| kind.starts_with(wanted)))
    };
    let changes = |edits: &[Edit]| json!({"changes": {&uri: edits.iter().map(convert::edit).collect::<Vec<_>>()}});
    // By lines, since in a terminal editor the caret is seldom on the marker itself.
    let nearby = findings
        .iter()
        .filter(|finding| finding.range.start.line <= range.end.line && range.start.line <= finding.range.end.line);
    let mut actions = Vec::new();
    for finding in nearby.filter(|_| is_wanted(QUICK_FIX)) {
        actions.extend(finding.fixes.iter().enumerate().map(|(rank, fix)| {
            let diagnostics = [convert::diagnostic(project, finding)];
            json!({"title": fix.title, "kind": QUICK_FIX, "isPreferred": rank == 0, "diagnostics": diagnostics, "edit": changes(&fix.edits)})
        }));
    }
    if is_wanted(FIX_ALL) && !findings.is_empty() && (only.is_array() || !actions.is_empty()) {
        let edits = project.workspace.fix_all(name, Safety::Safe);
        actions.extend(
            (!edits.is_empty())
                .then(|| json!({"title": "Apply all safe fixes", "kind": FIX_ALL, "edit": changes(&edits)})),
        );
    }
    actions
}
