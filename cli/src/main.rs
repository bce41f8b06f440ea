//! The `specwright` command.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use rayon::prelude::*;
use serde_json::json;
use validator_core::{
    Encoding, Job, KubernetesVersion, Options, PodSecurity, Profile, Role, Safety, Severity, Workspace,
};

#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check {
        #[arg(long, default_value = "text")]
        output: String,
        #[command(flatten)]
        inputs: Inputs,
    },
    Fix {
        #[arg(long = "unsafe")]
        guess: bool,
        #[command(flatten)]
        inputs: Inputs,
    },
    Render {
        #[command(flatten)]
        inputs: Inputs,
    },
}

#[derive(Args)]
struct Inputs {
    #[arg(long, default_value_t)]
    kubernetes_version: KubernetesVersion,
    #[arg(long)]
    crd: Vec<PathBuf>,
    #[arg(long)]
    profile: Vec<Profile>,
    #[arg(long)]
    previous: Option<PathBuf>,
    #[arg(long)]
    pod_security: Option<PodSecurity>,
    #[arg(long)]
    isolate: bool,
    #[arg(required = true)]
    paths: Vec<String>,
}

type Failure = Box<dyn std::error::Error>;

fn read(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        std::io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(Encoding::decode(bytes)?.0)
}

fn load(inputs: &Inputs) -> Result<Workspace, Failure> {
    let mut options = Options::default();
    (options.kubernetes_version, options.isolate) = (inputs.kubernetes_version, inputs.isolate);
    (options.profiles, options.pod_security) = (inputs.profile.clone(), inputs.pod_security);
    let mut workspace = Workspace::new(options);
    for crd in &inputs.crd {
        let paths = if crd.is_dir() {
            crd.read_dir()?.flatten().map(|entry| entry.path()).collect()
        } else {
            vec![crd.clone()]
        };
        for path in paths {
            workspace.set_file(&path.to_string_lossy(), read(&path)?, Role::Reference);
        }
    }
    if let Some(path) = &inputs.previous {
        workspace.set_file(&path.to_string_lossy(), read(path)?, Role::Stored);
    }
    for path in &inputs.paths {
        workspace.set_file(path, read(Path::new(path))?, Role::Manifest);
    }
    workspace.check_with(|jobs| jobs.par_iter_mut().for_each(Job::run));
    Ok(workspace)
}

fn run(command: Command) -> Result<ExitCode, Failure> {
    let (Command::Check { inputs, .. } | Command::Fix { inputs, .. } | Command::Render { inputs }) = &command;
    let workspace = load(inputs)?;
    let reports: Vec<_> = inputs.paths.iter().filter_map(|path| Some((path, workspace.report(path)?))).collect();
    match &command {
        Command::Check { output, .. } if output == "json" => {
            let files: Vec<_> =
                reports.iter().map(|(path, report)| json!({"file": path, "findings": report.findings})).collect();
            println!("{}", json!({"files": files}));
        }
        Command::Check { .. } => {
            for (path, found) in
                reports.iter().flat_map(|(path, report)| report.findings.iter().map(move |found| (path, found)))
            {
                let (start, hint) = (found.range.start, found.hint.as_deref().unwrap_or_default());
                let (severity, stage) = (found.severity.name(), found.stage.name());
                println!(
                    "{path}:{}:{}: {severity} {} ({stage}) {}: {}. {hint}",
                    start.line, start.column, found.rule, found.path, found.message
                );
            }
        }
        Command::Fix { guess, .. } => {
            for path in &inputs.paths {
                let edits = workspace.fix_all(path, if *guess { Safety::NeedsReview } else { Safety::Safe });
                let text = workspace.edited_text(path, &edits).unwrap_or_default();
                if path == "-" {
                    print!("{text}");
                } else if !edits.is_empty() {
                    std::fs::write(path, text)?;
                }
            }
        }
        Command::Render { .. } => {
            inputs.paths.iter().flat_map(|path| workspace.render(path)).for_each(|object| print!("---\n{object}"))
        }
    }
    Ok(ExitCode::from(u8::from(reports.iter().any(|(_, report)| report.count(Severity::Error) > 0))))
}

fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        eprintln!("specwright: {error}");
        ExitCode::from(2)
    })
}
