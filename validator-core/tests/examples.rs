//! Runs `rule-examples/` and `assets/templates/`. The former's README has the format.

mod support;

use std::collections::BTreeSet;

use support::{Example, FILE, rule_examples, templates};
use validator_core::{Finding, Severity, Verdict, rules};

fn words(finding: &Finding) -> String {
    let rule =
        rules().find(|rule| rule.id == finding.rule).unwrap_or_else(|| panic!("{} is not registered", finding.rule));
    let stage = if finding.stage == rule.stage { "" } else { finding.stage.name() };
    format!("{} {} {stage}", finding.severity.name(), finding.rule).trim().into()
}

fn line_of(example: &Example, line: u32) -> &str {
    example.text.lines().nth(line as usize - 1).unwrap_or_default().trim()
}

fn disagreements(example: &Example) -> Vec<String> {
    let mut unclaimed: Vec<_> = example.markers.iter().collect();
    let mut faults = Vec::new();
    for finding in example.findings(&example.text) {
        let (start, end, words) = (finding.range.start, finding.range.end, words(&finding));
        let columns = (start.column, end.column);
        let marker = unclaimed.iter().position(|marker| {
            marker.line == start.line && marker.words == words && marker.columns.is_none_or(|marked| marked == columns)
        });
        match marker {
            Some(position) => _ = unclaimed.remove(position),
            None => faults.push(format!(
                "unmarked `{words}` at {columns:?} of `{}`: {}",
                line_of(example, start.line),
                finding.message
            )),
        }
    }
    faults.extend(
        unclaimed.iter().map(|marker| {
            format!("no `{}` at {:?} of `{}`", marker.words, marker.columns, line_of(example, marker.line))
        }),
    );
    faults
}

fn failed_fixes(example: &Example) -> Vec<String> {
    let before = example.findings(&example.text);
    let count = |findings: &[Finding], rule: &str| findings.iter().filter(|finding| finding.rule == rule).count();
    let syntax_errors = |findings: &[Finding]| {
        findings.iter().filter(|found| found.rule.starts_with("yaml/") && found.severity == Severity::Error).count()
    };
    let comments: Vec<_> = example.text.lines().filter_map(|line| Some(&line[line.find("# ")?..])).collect();
    let mut faults = Vec::new();
    for (finding, fix) in before.iter().flat_map(|finding| finding.fixes.iter().map(move |fix| (finding, fix))) {
        let text = example.edited(&example.text, &fix.edits);
        let after = example.findings(&text);
        let fault = if count(&after, &finding.rule) >= count(&before, &finding.rule) {
            "leaves its finding"
        } else if syntax_errors(&after) > syntax_errors(&before) {
            "breaks the syntax"
        } else if !comments.iter().all(|comment| text.contains(comment)) {
            "drops a comment"
        } else {
            continue;
        };
        faults.push(format!(
            "\"{}\" for {} on `{}` {fault}: {:?}",
            fix.title,
            finding.rule,
            line_of(example, finding.range.start.line),
            fix.edits
        ));
    }
    faults
}

fn assert_no_faults(examples: Vec<Example>, faults: impl Fn(&Example) -> Vec<String>) {
    let named = |example: &Example| {
        faults(example).iter().map(|fault| format!("{}: {fault}", example.name)).collect::<Vec<_>>()
    };
    let faults: Vec<_> = examples.iter().flat_map(named).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn markers_state_every_finding() {
    assert_no_faults(rule_examples(), disagreements);
}

#[test]
fn every_fix_removes_its_finding() {
    assert_no_faults(rule_examples(), failed_fixes);
}

#[test]
fn every_rule_has_one_id_and_an_example() {
    let (examples, wanted) = (rule_examples(), std::env::var("EXAMPLES").unwrap_or_default());
    let markers = examples.iter().flat_map(|example| &example.markers);
    let marked: BTreeSet<_> = markers.filter_map(|marker| marker.words.split(' ').nth(1)).collect();
    let mut ids = BTreeSet::new();
    rules().for_each(|rule| assert!(ids.insert(rule.id), "{} is declared twice", rule.id));
    // What passes a limit is too large for a file here; `limits.rs` builds those inputs.
    let bare: Vec<_> = ids.difference(&marked).filter(|id| id.contains(&wanted) && !id.starts_with("limit/")).collect();
    assert!(bare.is_empty(), "no example marks {bare:?}");
}

#[test]
fn templates_are_clean_and_broken_ones_never_run() {
    assert_no_faults(templates(), |template| {
        let report = template.workspace(&template.text).report(FILE).unwrap();
        if template.name.ends_with(".broken.yaml") {
            return (report.verdict() != Verdict::NeverRuns)
                .then(|| format!("is {:?}", report.verdict()))
                .into_iter()
                .collect();
        }
        report
            .findings
            .iter()
            .filter(|finding| finding.severity != Severity::Info)
            .map(|finding| finding.message.clone())
            .collect()
    });
}
