//! `specwright fix`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};

use similar::TextDiff;
use validator_core::{Options, Safety};

use crate::args::FixArgs;
use crate::output::{counted, inert, print, text};
use crate::run::{Loaded, Run};
use crate::{Failure, Status, complain, disk, note};

pub fn fix(args: &FixArgs) -> Result<Status, Failure> {
    let mut run = Run::of(&args.inputs)?;
    let status_before = run.status();
    let originals = repair(&mut run, if args.guess { Safety::NeedsReview } else { Safety::Safe });
    if args.diff {
        print(|out| {
            originals.iter().try_for_each(|(&position, original)| diff(&run, &run.manifests[position], original, out))
        })?;
        note(&format!("{} would change.", counted(originals.len(), "file")));
        return Ok(status_before);
    }
    let (mut written, mut trouble) = (0, run.trouble);
    for (position, file) in run.manifests.iter().enumerate() {
        let original = originals.get(&position);
        match save(file, run.text(&file.input.name), original) {
            Ok(()) => written += usize::from(original.is_some()),
            Err(error) => trouble = complain(&format!("cannot fix {}: {error}", file.input.name)),
        }
    }
    if run.manifests.iter().any(|file| disk::is_stdin(&file.input.path)) {
        text::write_aside(&run);
    } else {
        print(|out| text::write(&run, text::stdout_has_colour(), out))?;
    }
    note(&format!("Changed {}.", counted(written, "file")));
    Ok(run.status().max(trouble))
}

/// Repairs the workspace's text. Returns the original of each file that changed, by its position.
fn repair(run: &mut Run, safety: Safety) -> BTreeMap<usize, String> {
    let texts: Vec<_> = run.manifests.iter().map(|file| run.text(&file.input.name).to_owned()).collect();
    run.workspace.apply_fixes(safety);
    run.check();
    let has_changed = |(position, text): &(usize, String)| run.text(&run.manifests[*position].input.name) != text;
    texts.into_iter().enumerate().filter(has_changed).collect()
}

fn save(file: &Loaded, text: &str, original: Option<&String>) -> Result<(), Failure> {
    let path = &file.input.path;
    if disk::is_stdin(path) {
        if text.len() > Options::default().max_file_bytes {
            return Err("it is above the size limit".into());
        }
        let bytes = disk::encode(text, file.encoding)?;
        return print(|out| out.write_all(&bytes));
    }
    match original {
        Some(original) if disk::read(path)? != *original => Err("it changed on disk meanwhile".into()),
        Some(_) => Ok(disk::write_atomically(path, &disk::encode(text, file.encoding)?)?),
        None => Ok(()),
    }
}

/// Into a pipe this is an exact patch; on a terminal, what would act on the terminal is defused.
fn diff(run: &Run, file: &Loaded, original: &str, out: &mut dyn io::Write) -> io::Result<()> {
    let name = inert(&file.input.name);
    let patch =
        TextDiff::from_lines(original, run.text(&file.input.name)).unified_diff().header(&name, &name).to_string();
    if !io::stdout().is_terminal() {
        return out.write_all(patch.as_bytes());
    }
    let has_colour = text::stdout_has_colour();
    patch.lines().try_for_each(|line| match line.as_bytes().first().filter(|_| has_colour) {
        Some(b'+') => writeln!(out, "\x1b[32m{}\x1b[0m", inert(line)),
        Some(b'-') => writeln!(out, "\x1b[31m{}\x1b[0m", inert(line)),
        _ => writeln!(out, "{}", inert(line)),
    })
}
