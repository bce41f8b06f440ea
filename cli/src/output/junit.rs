//! JUnit XML: a test for each file, which fails if the file would fail the run.

use std::io::{self, Write};

use validator_core::{Finding, Severity};

use super::{Listing, inert};
use crate::run::Run;

pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let mildest_failure = if run.settings.fail_on_warnings { Severity::Warning } else { Severity::Error };
    let fails = |finding: &Finding| finding.severity <= mildest_failure;
    let failures = run.reports.iter().filter(|report| report.findings.iter().any(fails)).count();
    let (tests, errors) = (run.reports.len() + run.unread.len(), run.unread.len());
    let counts = format!(r#"name="specwright" tests="{tests}" failures="{failures}" errors="{errors}""#);
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite {counts}>")?;
    for listing in Listing::all(run) {
        let name = escaped(&inert(listing.name));
        writeln!(out, r#"    <testcase name="{name}" classname="specwright" file="{name}">"#)?;
        let (failing, others): (Vec<_>, Vec<_>) = listing.report.findings.iter().partition(|finding| fails(finding));
        if let Some(first) = failing.first() {
            let (message, details) = (escaped(&inert(&first.message)), details(&listing, &failing));
            writeln!(out, r#"      <failure type="{}" message="{message}">{details}</failure>"#, first.rule)?;
        }
        if !others.is_empty() {
            writeln!(out, "      <system-out>{}</system-out>", details(&listing, &others))?;
        }
        writeln!(out, "    </testcase>")?;
    }
    for trouble in run.unread.iter().map(|trouble| escaped(&inert(trouble))) {
        writeln!(
            out,
            r#"    <testcase name="{trouble}" classname="specwright"><error message="{trouble}"/></testcase>"#
        )?;
    }
    writeln!(out, "  </testsuite>\n</testsuites>")
}

fn details(listing: &Listing<'_>, findings: &[&Finding]) -> String {
    let entry = |finding: &&Finding| {
        let (start, text) = (finding.range.start, listing.describe(finding).join("\n  "));
        format!(
            "{}:{}:{}: {} {}: {text}\n",
            inert(listing.name),
            start.line,
            start.column,
            finding.severity.name(),
            finding.rule
        )
    };
    escaped(&findings.iter().map(entry).collect::<String>())
}

/// A file's name may open a line, where GitHub's runner takes `::` for the start of a command.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace("::", "&#58;:")
}
