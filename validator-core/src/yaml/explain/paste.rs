//! What comes along when a manifest is copied from a chart, a web page or a terminal.

use super::mend::{all_like, remove_line};
use super::wording::{CURLY_QUOTES, FENCE, HELM_TEMPLATE, INDENTATION, SEPARATOR, SHELL, first_fault};
use super::{Explanation, Mend, Scene, replace};
use crate::findings::TextChange;
use crate::tree::{Span, Value};
use crate::yaml::edit::spliced;
use crate::yaml::lines::{has_content, indentation, lines_from};
use crate::yaml::parser::Kind;

/// A Markdown fence or shell text around the manifest.
pub(super) fn wrapping(scene: &Scene) -> Option<Explanation> {
    let suspect = match (scene.parsed.faults.first(), scene.parsed.root) {
        (Some(fault), _) => fault.span.start,
        // A command alone reads as a string, and `[root@host ~]# …` as a list.
        (None, Some(root)) if !matches!(root.value, Value::Map(_)) => root.place.value.get().start,
        _ => return None,
    };
    let (start, line) = scene.line(suspect);
    let (rule, message, hint, title) = if is_fence(line) {
        let hint = "Remove the lines of backticks around the manifest.";
        (FENCE, "this line is a Markdown code fence, not YAML", hint, "Remove the Markdown fence")
    } else if is_command(line) || is_usual_delimiter(line.trim()) {
        let hint = "Keep only the manifest, without the prompt, the command or its closing word.";
        (SHELL, "this line belongs to the shell, not to the manifest", hint, "Remove the shell text")
    } else {
        return None;
    };
    let (changes, is_here_document) = match without_continuation_prompts(scene.text) {
        Some(changes) => (changes, true),
        None => without_wrapping(scene, start),
    };
    // The shell would expand variables in a here-document, and nothing will now.
    let safe = !is_here_document || !spliced(scene.text, &changes).contains('$');
    let mend = (!changes.is_empty()).then_some(Mend { title, safe, changes });
    let span = Span::new(start + line.len() - line.trim_start().len(), start + line.len());
    Some(Explanation { rule, span, message: message.into(), hint, mend })
}

/// Removes the fences and shell lines, given the start of one. Also tells whether one opens a here-document.
fn without_wrapping(scene: &Scene, start: usize) -> (Vec<TextChange>, bool) {
    let is_verbatim = scene.verbatim();
    let (mut changes, mut delimiter) = (Vec::new(), None);
    let mut lines = lines_from(scene.text, 0).filter(|&(at, line)| has_content(line) && !is_verbatim(at)).peekable();
    while let Some((at, line)) = lines.next() {
        let is_edge = at <= start || lines.peek().is_none() || !line.starts_with(' ');
        let closes = delimiter == Some(line.trim()) || is_usual_delimiter(line.trim());
        if is_edge && (is_fence(line) || is_command(line) || closes) {
            delimiter = here_document_delimiter(line).or(delimiter);
            changes.push(remove_line(scene.text, at));
        }
    }
    (changes, delimiter.is_some())
}

/// Unwraps a here-document that was copied from a terminal, where the shell put `> ` before each line.
fn without_continuation_prompts(text: &str) -> Option<Vec<TextChange>> {
    let mut lines = lines_from(text, 0).skip_while(|(_, line)| !has_content(line));
    let (start, command) = lines.next()?;
    let (delimiter, mut changes) = (here_document_delimiter(command)?, vec![remove_line(text, start)]);
    for (at, line) in lines {
        let typed = line.strip_prefix("> ").or(line.strip_prefix('>'));
        if typed.unwrap_or(line).trim_end() == delimiter {
            changes.push(remove_line(text, at));
            break;
        }
        changes.push(replace(at, at + line.len() - typed?.len(), ""));
    }
    Some(changes)
}

fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']);
    line.len() - language.len() >= 3 && !language.contains('`')
}

fn is_command(line: &str) -> bool {
    const PROMPTS: [&str; 7] = ["$", "%", "❯", "➜", "λ", "PS", "PS>"];
    const PROGRAMS: [&str; 8] = ["kubectl", "cat", "helm", "oc", "kustomize", "sudo", "microk8s", "tee"];
    let mut words = line.split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let is_prompt = |word: &str| word.ends_with(['$', '#', '%', '>']);
    let names_host = first.contains('@') && !first.ends_with(':') && (is_prompt(first) || is_prompt(second));
    PROMPTS.contains(&first)
        || names_host
        || PROGRAMS.contains(&first) && !second.is_empty() && !second.starts_with(':')
        || is_prompt(first) && PROGRAMS.contains(&second)
        || first.contains('/') && matches!(second, "created" | "configured" | "unchanged") && words.next().is_none()
        || !line.contains(": ") && !first.starts_with('-') && here_document_delimiter(line).is_some()
}

fn is_usual_delimiter(line: &str) -> bool {
    matches!(line, "EOF" | "EOT" | "EOL" | "EOM" | "END" | "YAML" | "_EOF_" | "__EOF__")
}

fn here_document_delimiter(line: &str) -> Option<&str> {
    let word = line.split_once("<<")?.1.trim_start_matches(['-', ' ', '\'', '"', '\\']);
    word.split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
        .next()
        .filter(|word| !word.is_empty())
}

/// A margin that the whole paste has. It is harmless, unless a `---` has it too or the first line has lost it.
pub(super) fn margin(scene: &Scene) -> Option<Explanation> {
    let fault = scene.parsed.faults.first()?;
    let lines = || lines_from(scene.text, 0).filter(|(_, line)| has_content(line) && !line.starts_with("---"));
    let ((_, first), (second_start, second)) = (lines().next()?, lines().nth(1)?);
    let width = lines().skip(1).map(|(_, line)| indentation(line)).min().filter(|&width| width > 0)?;
    let separator =
        || lines().find(|(_, line)| line[width..].split('#').next().is_some_and(|text| text.trim_end() == "---"));
    let (rule, (start, line), message, hint) = if indentation(first) == width {
        let message = "this `---` is indented, so it separates nothing";
        (SEPARATOR, separator()?, message, "Start it in the first column.")
    } else if indentation(first) == 0
        && indentation(second) == width
        && matches!(fault.kind, Kind::Misaligned(_))
        && scene.line(fault.span.start).0 == second_start
    {
        let message = "this line and all below it are indented further than the first key";
        (INDENTATION, (second_start, second), message, "Start all top-level keys in the same column.")
    } else {
        return None;
    };
    let indented = lines_from(scene.text, 0).filter(|(_, line)| line.starts_with(' '));
    let changes = indented.map(|(at, line)| replace(at, at + indentation(line).min(width), "")).collect();
    let mend = Some(Mend { title: "Remove the margin", safe: rule.id == SEPARATOR.id, changes });
    Some(Explanation { rule, span: Span::new(start + width, start + line.len()), message: message.into(), hint, mend })
}

/// A template breaks in many ways, and no other fault matters until it is rendered.
pub(super) fn template(scene: &Scene) -> Option<Explanation> {
    let faults = &scene.parsed.faults;
    let (start, line) = scene.line(faults.first()?.span.start);
    let on_first_line = line.find("{{").filter(|&at| is_helm(&line[at..]) && faults[0].kind != Kind::Tab);
    let fault = faults.iter().find(|fault| fault.kind == Kind::Template);
    let span = on_first_line.map(|at| Span::new(start + at, start + line.len())).or(fault.map(|fault| fault.span))?;
    if on_first_line.is_none() && !scene.faulty_lines().iter().any(|(_, line)| is_helm(line)) {
        let own = (faults[0].kind == Kind::Template).then(|| first_fault(scene))??;
        let is_inline = !line.trim_start().starts_with("{{");
        return Some(Explanation { mend: all_like(scene, faults[0]).filter(|_| is_inline), ..own });
    }
    Some(Explanation {
        rule: HELM_TEMPLATE,
        span: fault.map(|fault| fault.span).filter(|own| own.start == span.start).unwrap_or(span),
        message: "this is an unrendered Helm template, not yet a manifest".into(),
        hint: "Render the chart with `helm template`, and check its output.",
        mend: None,
    })
}

fn is_helm(text: &str) -> bool {
    const OBJECTS: [&str; 5] = [".Values", ".Release", ".Chart", ".Capabilities", ".Files"];
    const ACTIONS: [&str; 11] =
        ["include", "template", "toYaml", "tpl", "if", "else", "end", "range", "with", "define", "required"];
    text.split("{{").skip(1).any(|rest| {
        let action = rest.split("}}").next().unwrap_or_default();
        let first = action.trim_start_matches('-').split_whitespace().next().unwrap_or_default();
        OBJECTS.iter().any(|object| action.contains(object)) || ACTIONS.contains(&first) || first.starts_with("/*")
    })
}

/// Curly quotes where straight ones would have prevented the fault.
pub(super) fn curly_quotes(scene: &Scene) -> Option<Explanation> {
    let (start, line) = scene.line(scene.parsed.faults.first()?.span.start);
    let span = straightened(start, line).next()?.span;
    let changes: Vec<_> = scene.faulty_lines().into_iter().flat_map(|(at, line)| straightened(at, line)).collect();
    scene.is_helped_by(&changes).then(|| Explanation {
        rule: CURLY_QUOTES,
        span,
        message: "YAML takes this curly quote for ordinary text".into(),
        hint: "Use straight quotes: `\"` or `'`.",
        mend: Some(Mend { title: "Straighten the quotes", safe: false, changes }),
    })
}

/// Replaces the curly quotes that stand where a value starts or ends.
fn straightened(start: usize, line: &str) -> impl Iterator<Item = TextChange> {
    line.match_indices(['“', '”', '„', '‘', '’']).filter_map(move |(at, quote)| {
        let (before, after) = (line[..at].trim_end(), line[at + quote.len()..].trim_start());
        let opens = before.is_empty() || before.ends_with([':', '-', '[', '{', ',']);
        let closes = after.is_empty() || after.starts_with([':', ',', ']', '}', '#']);
        let straight = if matches!(quote, "‘" | "’") { "'" } else { "\"" };
        (opens || closes).then(|| replace(start + at, start + at + quote.len(), straight))
    })
}
