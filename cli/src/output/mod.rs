//! Findings in each format. The author's words stay text in all of them.

mod github;
mod json;
mod junit;
mod lines;
mod sarif;
pub mod text;

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};

use validator_core::{FileReport, Finding};

use crate::Failure;
use crate::args::Format;
use crate::run::Run;

pub fn write(format: Format, run: &Run, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => text::write(run, text::stdout_has_colour(), out),
        Format::Json => json::write(run, out),
        Format::Sarif => sarif::write(run, out),
        Format::Github => github::write(run, out),
        Format::Junit => junit::write(run, out),
    }
}

/// Writes to standard output. A reader that has seen enough and left is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// GitHub's and Azure's runners take these for the start of a command, anywhere in a line.
const LOG_COMMANDS: [&str; 2] = ["##[", "##vso["];

/// Whether a character acts on a terminal, reorders the text around it, or is not allowed in XML.
fn is_active(character: char) -> bool {
    (character.is_control() && character != '\t')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Text with as many characters, none of which a terminal or a CI log would obey.
pub fn inert(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'#') {
        return text.into();
    }
    break_log_commands(text.replace(is_active, "\u{fffd}"), "\u{fffd}")
}

/// JSON of the same value, with escapes for all that a terminal or a CI log would obey.
fn inert_json(mut json: String) -> String {
    if !json.is_ascii() {
        for character in json.chars().filter(|&found| !found.is_ascii() && is_active(found)).collect::<BTreeSet<_>>() {
            json = json.replace(character, &format!("\\u{:04x}", u32::from(character)));
        }
    }
    break_log_commands(json, "\\u0023")
}

fn break_log_commands(text: String, second_hash: &str) -> String {
    LOG_COMMANDS.iter().fold(text, |text, command| match text.contains(command) {
        true => text.replace(command, &format!("#{second_hash}{}", &command[2..])),
        false => text,
    })
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// One file's findings.
struct Listing<'r> {
    name: &'r str,
    report: &'r FileReport,
    /// From each line on, the Helm template that the text comes from.
    templates: Vec<(u32, Option<String>)>,
    /// A document whose kind could not be read may be the Secret that the file seems to hold.
    doubts_kinds: bool,
}

impl<'r> Listing<'r> {
    fn all(run: &'r Run) -> Vec<Self> {
        let listing = |(file, report): (&'r crate::run::Loaded, &'r FileReport)| {
            let templates =
                if report.findings.is_empty() { Vec::new() } else { lines::helm_templates(run, &file.input.name) };
            let doubts_kinds = report.findings.iter().any(lacks_kind) && run.workspace.holds_secret(&file.input.name);
            Self { name: &file.input.name, report, templates, doubts_kinds }
        };
        run.manifests.iter().zip(&run.reports).map(listing).collect()
    }

    fn template_of(&self, finding: &Finding) -> Option<&str> {
        self.templates[..self.templates.partition_point(|&(line, _)| line <= finding.range.start.line)]
            .last()?
            .1
            .as_deref()
    }

    /// Whether the text around a finding may be a secret, which must stay out of logs.
    fn is_secret(&self, finding: &Finding) -> bool {
        finding.subject.split(' ').next() == Some("Secret")
            || (self.doubts_kinds && lacks_kind(finding))
            || ["stringData", "password", "secrets["].iter().any(|word| finding.path.contains(word))
    }

    /// All that there is to say of a finding, for formats that have only one text for it.
    fn describe(&self, finding: &Finding) -> Vec<String> {
        let field = if finding.path.is_empty() { String::new() } else { format!("{}: ", finding.path) };
        let mut lines = vec![format!("{field}{}", finding.message), finding.consequence()];
        lines.extend(finding.hint.clone());
        let related = finding.related.iter();
        lines.extend(
            related.map(|note| format!("{}:{}: {}", note.location.file, note.location.range.start.line, note.message)),
        );
        lines.extend(self.template_of(finding).map(|template| format!("From the template {template}")));
        lines.iter().map(|line| inert(line)).collect()
    }
}

fn lacks_kind(finding: &Finding) -> bool {
    !finding.subject.starts_with(char::is_uppercase)
}
