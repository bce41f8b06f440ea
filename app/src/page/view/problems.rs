//! The Problems list. The row of the finding under the caret is unfolded, with a preview of each fix.

use leptos::prelude::*;
use protocol::{PROBLEMS_PER_PAGE, PreviewLine, Problem};
use validator_core::{Finding, Fix, Related, Safety};

use super::widgets::{button, prose, severity_icon};
use crate::app::{App, Dialog};
use crate::{editor, files, glue, results};

pub fn problems(app: App) -> AnyView {
    let rows = Memo::new(move |_| app.results.overview.read().as_ref().map_or(Vec::new(), |all| all.problems.clone()));
    let clicked = RwSignal::new(0);
    let unfolded = Memo::new(move |before: Option<&usize>| {
        let (rows, caret) = (rows.read(), app.caret.get());
        let holds_caret = |row: &Problem| row.finding.range.start <= caret && caret <= row.finding.range.end;
        let clicked = Some(clicked.get()).filter(|&index: &usize| rows.get(index).is_some_and(holds_caret));
        let before = before.copied().filter(|&index| index < rows.len());
        clicked.or_else(|| rows.iter().position(holds_caret)).or(before).unwrap_or(0)
    });
    Effect::new(move || {
        if unfolded.get() > 0 || clicked.get_untracked() > 0 {
            glue::keep_in_sight(".problem.unfolded");
        }
    });
    // Each row follows its own place in the list, so a keystroke redraws only the rows that it changed.
    let row = move |index: usize| {
        let shown = Memo::new(move |_| {
            let rows = rows.read();
            let problem = rows.get(index)?.clone();
            let first = index == 0 || rows[index - 1].finding.document != problem.finding.document;
            Some((problem, first, unfolded.get() == index))
        });
        move || shown.get().map(|(problem, first, open)| item(app, problem, first, open, move || clicked.set(index)))
    };
    let length = Memo::new(move |_| rows.read().len());
    view! {
        <div class="problems" class:stale=move || app.results.status.get() != results::Status::Current>
            <ul aria-label="Problems">
                <For each=move || 0..length.get() key=|index| *index children=row />
            </ul>
            {move || pager(app)}
        </div>
    }
    .into_any()
}

fn item(app: App, problem: Problem, first_of_document: bool, unfolded: bool, on_click: impl Fn() + 'static) -> AnyView {
    let finding = &problem.finding;
    let range = finding.range;
    let heading = first_of_document.then(|| {
        let number = format!("Document {}", finding.document + 1);
        view! { <h2 class="document">{finding.subject.clone()}<small>{number}</small></h2> }
    });
    let jump = move |_| {
        on_click();
        editor::reveal(app, &app.active.get_untracked(), range);
    };
    let quick_fix = finding.fixes.first().filter(|_| !unfolded).map(|fix| fix_button(app, fix));
    let stage = format!("stage {} {}", finding.severity.name(), finding.stage.name());
    view! {
        <li>
            {heading}
            <div class=if unfolded { "problem unfolded" } else { "problem" }>
                <div class="problem-line">
                    <button class="problem-jump" aria-expanded=unfolded.to_string() on:click=jump>
                        {severity_icon(finding.severity)}
                        <span class="message">{prose(&finding.message)}</span>
                        <span class=stage>{finding.outcome()}</span>
                        <span class="place">{format!("Ln {}", range.start.line)}</span>
                    </button>
                    {quick_fix}
                </div>
                {unfolded.then(|| details(app, &problem))}
            </div>
        </li>
    }
    .into_any()
}

fn details(app: App, Problem { finding, previews }: &Problem) -> AnyView {
    let Finding { rule, path, hint, related, fixes, .. } = finding;
    let searched = rule.clone();
    view! {
        <div class="problem-details">
            <div class="explanation">
                {hint.as_deref().map(|hint| view! { <p class="hint">{prose(hint)}</p> })}
                <p>{finding.consequence()}</p>
                {related.iter().map(|related| related_place(app, related)).collect_view()}
                <p class="reference">
                    <code>{path.clone()}</code>
                    {button("link", "", rule, move || app.show(Dialog::Rules(searched.clone())))}
                </p>
            </div>
            {(!fixes.is_empty()).then(|| fix_choices(app, fixes, previews.clone()))}
        </div>
    }
    .into_any()
}

/// A button for each fix, above a preview of the one that was last pointed at.
fn fix_choices(app: App, fixes: &[Fix], previews: Vec<Vec<PreviewLine>>) -> AnyView {
    let previewed = RwSignal::new(0);
    let choices = fixes.iter().enumerate().map(|(index, fix)| {
        let point = move || previewed.set(index);
        view! {
            <span
                class:previewed=move || previewed.get() == index
                on:pointerenter=move |_| point()
                on:focusin=move |_| point()
            >
                {fix_button(app, fix)}
            </span>
        }
    });
    let safe: Vec<_> = fixes.iter().map(|fix| fix.safety == Safety::Safe).collect();
    let note = move || if safe[previewed.get()] { "This keeps the meaning." } else { "Check that you mean this." };
    view! {
        <div class="fixes">
            <div class="fix-choices">{choices.collect_view()}</div>
            <pre class="preview">{move || previews[previewed.get()].iter().map(preview_line).collect_view()}</pre>
            <small>{note}</small>
        </div>
    }
    .into_any()
}

fn related_place(app: App, Related { message, location, .. }: &Related) -> AnyView {
    let location = location.clone();
    let label = format!("{message} ({}:{})", files::base_name(&location.file), location.range.start.line);
    button("link related", "", &label, move || editor::reveal(app, &location.file, location.range))
}

fn fix_button(app: App, fix: &Fix) -> AnyView {
    let edits = fix.edits.clone();
    button("small fix-button", "fix", &fix.title, move || results::apply_fix(app, &edits))
}

fn preview_line(line: &PreviewLine) -> AnyView {
    match line {
        PreviewLine::Removed(text) => view! { <del>{text.clone()}</del> }.into_any(),
        PreviewLine::Added(text) => view! { <ins>{text.clone()}</ins> }.into_any(),
        PreviewLine::More => view! { <span>"…"</span> }.into_any(),
    }
}

fn pager(app: App) -> Option<AnyView> {
    let summary = app.results.summary(&app.active.get())?;
    let total = Some(summary.errors + summary.warnings + summary.notes).filter(|&total| total > PROBLEMS_PER_PAGE)?;
    let (page, pages) = (app.results.overview.read().as_ref()?.page, total.div_ceil(PROBLEMS_PER_PAGE));
    let turn = move |label, step: usize| {
        button("small", "", label, move || {
            app.results.page.set_value((page + step) % pages);
            results::refresh(app);
            glue::keep_in_sight(".problems li");
        })
    };
    let first = page * PROBLEMS_PER_PAGE;
    let shown = format!("{} to {} of {total}", first + 1, total.min(first + PROBLEMS_PER_PAGE));
    Some(
        view! { <div class="pager">{turn("Previous", pages - 1)}<span>{shown}</span>{turn("Next", 1)}</div> }
            .into_any(),
    )
}
