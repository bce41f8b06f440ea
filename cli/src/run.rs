//! One command's files, loaded and checked.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;
use validator_core::{Encoding, FileReport, Role, Severity, Workspace};

use crate::args::Inputs;
use crate::config::{Settings, absolute};
use crate::inputs::{self, Input};
use crate::{Failure, Status, complain, disk};

/// A shorter run is over before a progress bar could help.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Run {
    pub workspace: Workspace,
    pub settings: Settings,
    pub manifests: Vec<Loaded>,
    /// CRDs and stored objects.
    pub others: Vec<Loaded>,
    /// One for each of `manifests`.
    pub reports: Vec<FileReport>,
    /// Files in folders that are no manifests.
    pub skipped: usize,
    /// Raised when a path cannot be read or written.
    pub trouble: Status,
    /// What was said of each path that could not be read.
    pub unread: Vec<String>,
}

pub struct Loaded {
    pub input: Input,
    pub role: Role,
    pub encoding: Encoding,
}

impl Run {
    pub fn of(inputs: &Inputs) -> Result<Self, Failure> {
        let mut settings = Settings::resolve(&inputs.judging, &inputs.paths)?;
        settings.options.require_objects = true;
        Ok(Self::new(settings, &inputs.paths, inputs.skip_other_files))
    }

    /// Loads and checks. A path that cannot be read is named, and the others are still checked.
    pub fn new(settings: Settings, paths: &[PathBuf], as_if_walked: bool) -> Self {
        let (mut workspace, mut troubles) = (Workspace::new(settings.options.clone()), Vec::new());
        let manifests = inputs::list(paths, &settings, as_if_walked, &mut troubles);
        let mut beside = |paths: &[PathBuf], role: Role, suffix: &str| {
            let mut listed = inputs::list(paths, &Settings::default(), false, &mut troubles);
            // A file may serve in two roles, and a workspace knows it by name.
            let taken: HashSet<_> = manifests
                .iter()
                .take(if listed.is_empty() { 0 } else { usize::MAX })
                .map(|input| &input.name)
                .collect();
            listed.iter_mut().filter(|input| taken.contains(&input.name)).for_each(|input| input.name += suffix);
            listed.into_iter().map(|input| (input, role)).collect::<Vec<_>>()
        };
        let mut wanted = [
            beside(&settings.crds, Role::Reference, " (--crd)"),
            beside(settings.previous.as_slice(), Role::Stored, " (--previous)"),
        ]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
        wanted.extend(manifests.into_iter().map(|input| (input, Role::Manifest)));

        let (mut manifests, mut others) = (Vec::with_capacity(wanted.len()), Vec::new());
        let texts = map_all(&wanted, |(input, _)| disk::load(&input.path));
        for ((input, role), text) in wanted.into_iter().zip(texts) {
            match text {
                Ok(contents) => {
                    let encoding = contents.encoding();
                    workspace.load_file(&input.name, contents, role);
                    let loaded = if role == Role::Manifest { &mut manifests } else { &mut others };
                    loaded.push(Loaded { input, role, encoding });
                }
                Err(error) => troubles.push(format!("cannot read {}: {error}", input.name)),
            }
        }
        let trouble = troubles.iter().map(|trouble| complain(trouble)).max().unwrap_or(Status::Clean);
        let mut run =
            Self { workspace, settings, manifests, others, reports: Vec::new(), skipped: 0, trouble, unread: troubles };
        run.check();
        run.skip_other_files(as_if_walked);
        run.name_faulty_references();
        run
    }

    /// Brings the reports up to date.
    pub fn check(&mut self) {
        let (progress, started) = (ProgressBar::hidden(), Instant::now());
        let shown = std::sync::Once::new();
        self.workspace.check_with(|jobs| {
            progress.inc_length(jobs.iter().map(|job| job.documents() as u64).sum());
            jobs.iter_mut().par_bridge().for_each(|job| {
                job.run();
                progress.inc(job.documents() as u64);
                if started.elapsed() > PATIENCE {
                    shown.call_once(|| show(&progress));
                }
            });
        });
        progress.finish_and_clear();
        self.reports =
            map_all(&self.manifests, |file| self.workspace.report(&file.input.name).expect("it was just checked"));
    }

    /// A hook names only the files that changed, so with `as_if_walked` a patch's kustomization may not be among them.
    fn skip_other_files(&mut self, as_if_walked: bool) {
        let files = || self.manifests.iter().map(|file| &file.input).zip(&self.reports);
        let kustomizations = files().filter(|(_, report)| report.other_file.is_some()).map(|(input, _)| input);
        let patches_of = |input: &Input| inputs::patches_of(&self.workspace, &input.name, &input.path);
        let mut patches: HashSet<_> = kustomizations.flat_map(patches_of).collect();
        if as_if_walked {
            patches.extend(inputs::patches_around(files().map(|(input, _)| input.path.as_path())));
        }
        let is_other = |&(input, report): &(&Input, &FileReport)| {
            let is_template = || inputs::is_chart_template(&self.workspace, &input.name, &input.path);
            let is_patch = || !patches.is_empty() && patches.contains(&absolute(&input.path));
            input.walked && (report.other_file.is_some() || report.documents == 0 || is_patch() || is_template())
        };
        let skipped = map_all(&files().collect::<Vec<_>>(), is_other);
        let mut is_skipped = skipped.iter();
        for file in self.manifests.extract_if(.., |_| is_skipped.next() == Some(&true)) {
            self.workspace.set_file(&file.input.name, String::new(), Role::Manifest);
            self.skipped += 1;
        }
        if self.skipped > 0 {
            self.check();
        }
    }

    /// A CRD or a stored object that cannot be used leaves something unchecked, so say why.
    fn name_faulty_references(&mut self) {
        for file in &self.others {
            let report = self
                .workspace
                .report(&file.input.name)
                .filter(|report| !file.input.walked || report.other_file.is_none());
            let errors =
                report.iter().flat_map(|report| &report.findings).filter(|finding| finding.severity == Severity::Error);
            for finding in errors.take(1) {
                let status =
                    complain(&format!("{}:{}: {}", file.input.name, finding.range.start.line, finding.message));
                self.trouble = self.trouble.max(if file.role == Role::Stored { status } else { Status::Clean });
            }
        }
    }

    pub fn text(&self, name: &str) -> &str {
        self.workspace.text(name).unwrap_or_default()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.reports.iter().map(|report| report.count(severity)).sum()
    }

    pub fn status(&self) -> Status {
        let fails =
            self.count(Severity::Error) > 0 || (self.settings.fail_on_warnings && self.count(Severity::Warning) > 0);
        self.trouble.max(if fails { Status::Faulty } else { Status::Clean })
    }
}

/// Maps in parallel, unless starting threads would take longer than the work.
pub fn map_all<'i, T: Sync, R: Send>(items: &'i [T], map: impl Fn(&'i T) -> R + Sync + Send) -> Vec<R> {
    if items.len() < 16 { items.iter().map(map).collect() } else { items.par_iter().map(map).collect() }
}

/// The target hides itself when standard error is no terminal.
fn show(progress: &ProgressBar) {
    if let Ok(style) = ProgressStyle::with_template("Checking {bar:40} {pos}/{len} documents") {
        progress.set_style(style);
    }
    progress.set_draw_target(ProgressDrawTarget::stderr());
}
