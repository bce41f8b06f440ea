//! The lines of a file that its findings need, taken without holding all of its text.

use std::collections::{BTreeMap, BTreeSet};

use crate::run::Run;

/// A longer line is generated text, which showing would not help.
const LONGEST_SHOWN_LINE: usize = 2000;
const HELM_MARK: &str = "# Source: ";

/// Visits a file's lines up to the number `last`, counted as the core counts them.
fn for_each_line(run: &Run, name: &str, last: u32, mut visit: impl FnMut(u32, &str)) {
    let mut number = 1;
    for part in run.workspace.text_in_parts(name) {
        let (bytes, mut start) = (part.as_bytes(), 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n")) {
            visit(number, part[start..end].trim_end_matches('\r'));
            if number >= last {
                return;
            }
            (number, start) = (number + 1, end + 1);
        }
        if start < part.len() {
            visit(number, &part[start..]);
        }
    }
}

/// Those of the wanted lines that can be shown, by number.
pub fn shown(run: &Run, name: &str, wanted: &BTreeSet<u32>) -> BTreeMap<u32, String> {
    let last = wanted.last().copied().unwrap_or(0);
    let (mut wanted, mut lines) = (wanted.iter().peekable(), BTreeMap::new());
    for_each_line(run, name, last, |number, line| {
        if wanted.next_if_eq(&&number).is_some() && line.len() <= LONGEST_SHOWN_LINE {
            lines.insert(number, line.into());
        }
    });
    lines
}

/// From each of these lines on, the Helm template that the text comes from.
pub fn helm_templates(run: &Run, name: &str) -> Vec<(u32, Option<String>)> {
    let mut marks: Vec<(u32, Option<String>)> = Vec::new();
    if run.workspace.text_in_parts(name).any(|part| part.contains(HELM_MARK)) {
        for_each_line(run, name, u32::MAX, |number, line| {
            if line.starts_with("---") || line.starts_with(HELM_MARK) {
                marks.push((number, line.strip_prefix(HELM_MARK).map(|template| template.trim().into())));
            }
        });
    }
    marks
}
