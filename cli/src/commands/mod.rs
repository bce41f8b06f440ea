//! The commands that run once and print.

mod explain;
mod fix;

use clap::CommandFactory;
pub use explain::explain;
pub use fix::fix;

use crate::args::{CheckArgs, Cli, Inputs};
use crate::output::{self, print, text};
use crate::run::Run;
use crate::{Failure, Status};

pub fn check(args: &CheckArgs) -> Result<Status, Failure> {
    let mut run = Run::of(&args.inputs)?;
    run.settings.fail_on_warnings |= args.fail_on_warnings;
    print(|out| output::write(args.output, &run, out))?;
    let status = run.status();
    // The process ends here, which frees a large run faster than dropping it would.
    std::mem::forget(run);
    Ok(status)
}

pub fn render(inputs: &Inputs) -> Result<Status, Failure> {
    let run = Run::of(inputs)?;
    let mut objects = run.manifests.iter().flat_map(|file| run.workspace.render(&file.input.name));
    print(|out| objects.try_for_each(|object| write!(out, "---\n{object}")))?;
    if run.reports.iter().any(|report| !report.findings.is_empty()) {
        text::write_aside(&run);
    }
    Ok(run.status())
}

pub fn completions(shell: clap_complete::Shell) -> Result<Status, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "specwright", &mut script);
    print(|out| out.write_all(&script))?;
    Ok(Status::Clean)
}
