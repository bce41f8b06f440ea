//! Annotations for GitHub Actions.

use std::io::{self, Write};

use validator_core::{Range, Severity};

use super::{Listing, inert, text};
use crate::run::Run;

pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    for listing in Listing::all(run) {
        for finding in &listing.report.findings {
            let level = if finding.severity == Severity::Info { "notice" } else { finding.severity.name() };
            let Range { start, end } = finding.range;
            let (file, title) = (
                property(listing.name.trim_start_matches("./")),
                property(&format!("{} ({})", finding.outcome(), finding.rule)),
            );
            let place =
                format!("line={},endLine={},col={},endColumn={}", start.line, end.line, start.column, end.column);
            let message = listing.describe(finding).join("\n").replace('%', "%25").replace('\n', "%0A");
            writeln!(out, "::{level} file={file},{place},title={title}::{message}")?;
        }
    }
    writeln!(out, "{}", text::summary(run))
}

fn property(text: &str) -> String {
    inert(text).replace('%', "%25").replace(':', "%3A").replace(',', "%2C")
}
