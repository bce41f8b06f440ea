//! White space that is not what it looks like: tabs and non-breaking spaces.

use super::wording::{FALSE_SPACE, TAB};
use super::{Explanation, Mend, Scene, replace};
use crate::findings::TextChange;
use crate::tree::Span;
use crate::yaml::lines::{has_content, is_false_space, line_start, lines_from};
use crate::yaml::parser::Kind;
use crate::yaml::write;

/// Non-breaking spaces that break the syntax, or that turn nested keys into unknown fields of the root.
pub(super) fn false_spaces(scene: &Scene) -> Option<Explanation> {
    let found = structural_false_spaces(scene)?;
    let changes = &found.mend.as_ref()?.changes;
    let opens_line =
        |change: &TextChange| line_start(scene.text, change.span.start as usize) == change.span.start as usize;
    let is_cause = match scene.parsed.faults.first() {
        Some(_) => scene.is_helped_by(changes),
        None => changes.iter().take(64).any(opens_line) && scene.parsed.root.is_some(),
    };
    is_cause.then_some(found)
}

/// The non-breaking spaces that stand where YAML needs ordinary ones, if any do.
pub(super) fn structural_false_spaces(scene: &Scene) -> Option<Explanation> {
    if !scene.parsed.has_false_spaces {
        return None;
    }
    let is_verbatim = scene.verbatim();
    let mut changes = Vec::new();
    for (start, line) in lines_from(scene.text, 0).filter(|&(at, line)| !line.is_ascii() && !is_verbatim(at)) {
        let content = line.len() - line.trim_start_matches(|first: char| first.is_whitespace() || first == '-').len();
        let is_separator = |&(at, _): &(usize, &str)| line[at + 1..].starts_with(char::is_whitespace);
        let colon = line.match_indices(':').find(is_separator).map(|(at, _)| at + 1);
        let colon = colon.filter(|&at| !line[content..].starts_with('#') && !is_verbatim(start + at - 1));
        // After `: `, a non-breaking space is part of the value, unless nothing else follows.
        let after_colon = colon.map_or(0..0, |at| match line[at..].trim_start() {
            rest if rest.is_empty() || !line[at..].starts_with(' ') => at..line.len() - rest.len(),
            _ => 0..0,
        });
        for gap in [0..content, after_colon] {
            if line[gap.clone()].contains(is_false_space) {
                changes.push(replace(start + gap.start, start + gap.end, line[gap].replace(is_false_space, " ")));
            }
        }
    }
    let first = changes.first()?.span;
    let (offset, space) = scene.text[first.range()].match_indices(is_false_space).next()?;
    let start = first.start as usize + offset;
    Some(Explanation {
        rule: FALSE_SPACE,
        span: Span::new(start, start + space.len()),
        message: "This is a non-breaking or other special space, which YAML takes for text".into(),
        hint: "Use ordinary spaces to indent, and after a colon or dash.",
        mend: Some(Mend { title: "Replace the non-breaking spaces", safe: true, changes }),
    })
}

/// A tab in the indentation of the line at fault.
pub(super) fn tabs(scene: &Scene) -> Option<Explanation> {
    let fault = scene.parsed.faults.first()?;
    let (start, line) = scene.line(fault.span.start);
    let span = match fault.kind {
        Kind::Tab => fault.span,
        Kind::Misaligned(_) => margin(line).find('\t').map(|tab| Span::new(start + tab, start + tab + 1))?,
        _ => return None,
    };
    let message =
        if line.trim().is_empty() { "This blank line holds a tab" } else { "This line is indented with a tab" };
    Some(Explanation {
        rule: TAB,
        span,
        message: format!("{message}, which YAML does not allow"),
        hint: "Indent with spaces.",
        mend: untab(scene),
    })
}

/// The white space and dashes that open a line.
fn margin(line: &str) -> &str {
    let mut rest = line.trim_start_matches([' ', '\t']);
    while let Some(item) = rest.strip_prefix(['-', '?']).filter(|item| item.starts_with([' ', '\t'])) {
        rest = item.trim_start_matches([' ', '\t']);
    }
    &line[..line.len() - rest.len()]
}

/// Tries the usual tab widths. The fix is safe if all that read agree on the meaning.
fn untab(scene: &Scene) -> Option<Mend> {
    let is_verbatim = scene.verbatim();
    let faulty = scene.faulty_lines();
    let is_faulty = |start: usize| faulty.binary_search_by_key(&start, |&(at, _)| at).is_ok();
    let mut trials = [2, 4, 8].map(|width| {
        let (mut changes, mut outdents, mut above) = (Vec::new(), 0, 0);
        for (start, line) in lines_from(scene.text, 0).filter(|&(at, _)| !is_verbatim(at) || is_faulty(at)) {
            let tabbed = margin(line);
            let spaced = if line.trim().is_empty() { String::new() } else { expand(tabbed, width) };
            let has_tab = tabbed.contains('\t');
            if has_content(line) {
                outdents += usize::from(has_tab && spaced.len() < above);
                above = spaced.len();
            }
            if has_tab {
                changes.push(replace(start, start + tabbed.len(), spaced));
            }
        }
        let (faults, meaning) = scene.trial(&changes, |parsed, root| {
            (parsed.faults.len() + parsed.losses.len(), root.filter(|_| parsed.faults.is_empty()).map(write::json))
        });
        (faults, outdents, meaning, changes)
    });
    trials.sort_by_key(|&(faults, outdents, ..)| (faults, outdents));
    let [(_, _, meaning, changes), others @ ..] = trials;
    let safe = others.iter().all(|(_, _, other, _)| other.is_none() || *other == meaning)
        && (meaning.is_some() || changes.iter().all(|change| change.text.is_empty()));
    scene.is_helped_by(&changes).then_some(Mend { title: "Replace the tabs with spaces", safe, changes })
}

fn expand(margin: &str, width: usize) -> String {
    let mut spaced = String::new();
    for character in margin.chars() {
        match character {
            '\t' => spaced.extend(std::iter::repeat_n(' ', width - spaced.len() % width)),
            _ => spaced.push(character),
        }
    }
    spaced
}
