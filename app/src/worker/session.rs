//! The worker's copy of the files, and the answer to each question.

use std::collections::BTreeMap;

use protocol::{AnyQuestion, Change, Overview, Question, RuleEntry, to_js};
use validator_core::{FileReport, Finding, Options, Rule, Safety, Severity, Workspace};
use wasm_bindgen::JsValue;

use crate::{findings, surroundings};

pub struct Session {
    workspace: Workspace,
    checked: bool,
    /// Every file, with its report once that has been asked for.
    reports: BTreeMap<String, Option<FileReport>>,
}

impl Session {
    pub fn new() -> Self {
        Self { workspace: Workspace::new(Options::default()), checked: true, reports: BTreeMap::new() }
    }

    pub fn apply(&mut self, change: Change) {
        self.checked = false;
        match change {
            Change::Options(options) => self.workspace.set_options(options),
            Change::Set { file, text, role } => {
                self.workspace.set_file(&file, text, role);
                self.reports.insert(file, None);
            }
            Change::Edit { file, edits } => {
                for edit in &edits {
                    self.workspace.edit_file(&file, edit);
                }
            }
            Change::Remove { file } => {
                self.workspace.remove_file(&file);
                self.reports.remove(&file);
            }
        }
    }

    pub fn answer(&mut self, question: AnyQuestion) -> JsValue {
        if !std::mem::replace(&mut self.checked, true) {
            self.workspace.check();
            self.reports.values_mut().for_each(|report| *report = None);
        }
        let workspace = &mut self.workspace;
        match question {
            AnyQuestion::Ping(ask) => reply(&ask, true),
            AnyQuestion::Markers(ask) => reply(&ask, findings::markers(self.findings(&ask.file), ask.line)),
            AnyQuestion::Survey(ask) => reply(&ask, self.overview(&ask.file, ask.page)),
            AnyQuestion::FixesAt(ask) => reply(&ask, findings::fixes(self.findings(&ask.file), ask.range)),
            AnyQuestion::FixAll(ask) => reply(&ask, workspace.fix_all(&ask.file, ask.safety)),
            AnyQuestion::CompletionsAt(ask) => reply(&ask, workspace.completions(&ask.file, ask.position)),
            AnyQuestion::HoverAt(ask) => reply(&ask, workspace.hover(&ask.file, ask.position)),
            AnyQuestion::DefinitionAt(ask) => reply(&ask, workspace.definition(&ask.file, ask.position)),
            AnyQuestion::PathAt(ask) => reply(&ask, workspace.field_path(&ask.file, ask.position)),
            AnyQuestion::OutlineAt(ask) => {
                reply(&ask, surroundings::outline(&workspace.outline(&ask.file), ask.position))
            }
            AnyQuestion::ChainAt(ask) => {
                let chain = workspace.chain(&ask.file, ask.position);
                reply(&ask, chain.and_then(|chain| surroundings::chain_view(chain, ask.link, ask.max_lines)))
            }
            AnyQuestion::Export(ask) => {
                let files: Vec<&str> = ask.files.iter().map(String::as_str).collect();
                let text = workspace.export(&files, ask.format, ask.without_server_fields);
                reply(&ask, text.map_err(|error| error.to_string()))
            }
            AnyQuestion::CountErrors(ask) => {
                let errors = ask.files.iter().filter_map(|file| Some(self.report(file)?.count(Severity::Error)));
                reply(&ask, errors.sum())
            }
            AnyQuestion::HoldsSecret(ask) => reply(&ask, ask.files.iter().any(|file| workspace.holds_secret(file))),
            AnyQuestion::ListRules(ask) => reply(&ask, validator_core::rules().map(rule_entry).collect()),
        }
    }

    fn report(&mut self, file: &str) -> Option<&FileReport> {
        let report = self.reports.get_mut(file)?;
        if report.is_none() {
            *report = self.workspace.report(file);
        }
        report.as_ref()
    }

    fn findings(&mut self, file: &str) -> &[Finding] {
        self.report(file).map_or(&[], |report| &report.findings)
    }

    fn overview(&mut self, file: &str, page: usize) -> Overview {
        let names: Vec<String> = self.reports.keys().cloned().collect();
        let files = names.iter().filter_map(|name| Some(findings::summary(name, self.report(name)?))).collect();
        let all = self.reports.get(file).and_then(Option::as_ref).map_or(&[][..], |report| &report.findings);
        let (page, problems) = findings::problems(all, page, self.workspace.text(file).unwrap_or_default());
        let safe_fixes = all.iter().filter(|found| found.fixes.iter().any(|fix| fix.safety == Safety::Safe)).count();
        Overview { files, problems, page, safe_fixes }
    }
}

/// The question is only there to fix the type of its answer.
fn reply<Q: Question>(_: &Q, answer: Q::Answer) -> JsValue {
    to_js(&answer)
}

fn rule_entry(rule: &Rule) -> RuleEntry {
    RuleEntry {
        id: rule.id.into(),
        severity: rule.severity,
        summary: rule.summary(),
        explanation: rule.explanation(),
        example: rule.example().map(Into::into),
        upstream: rule.upstream.into(),
    }
}
