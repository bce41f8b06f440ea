//! Fields and versions of older releases, and where they went.

use super::GROUP;
use crate::check::Check;
use crate::findings::{Fix, Report, rules};
use crate::rules::common::change_to;
use crate::tree::{Cursor, Draft};

rules! {
    upstream: "trainer: pkg/apis/trainer/v1alpha1/ at v2.0.0, v2.1.0 and v2.3.0";
    /// A field of an older Trainer release, or of the first Training Operator's PyTorchJob, is unknown now.
    /// `podSpecOverrides`, `podTemplateOverrides`, `labels` and `annotations` became `runtimePatches` in v2.2.
    REMOVED_FIELD = "trainer/removed-field", Error, Ignored;
    /// Since v2.2 `numProcPerNode` is a whole number.
    /// Leave it out for what `auto` did.
    PROCESS_WORD = "trainer/process-count-word", Error, Apply;
    /// Trainer's kinds left `kubeflow.org/v2alpha1` for `trainer.kubeflow.org/v1alpha1` before the first release.
    PREVIEW_VERSION = "trainer/preview-version", Error, Apply;
}

/// The fields of a PyTorchJob's `spec`, and what to write instead.
const PYTORCH_JOB_FIELDS: [(&str, &str); 4] = [
    (
        "pytorchReplicaSpecs",
        "Write the sum of the Master and Worker replicas as `trainer.numNodes`, their resources as `trainer.resourcesPerNode`, \
         and the image, command and variables in `trainer`.",
    ),
    (
        "runPolicy",
        "Write `suspend` and `activeDeadlineSeconds` directly in `spec`. Restarts and clean-up are set in the runtime.",
    ),
    ("nprocPerNode", "Write `trainer.numProcPerNode`, as a whole number."),
    ("elasticPolicy", "Trainer has no elastic training. Write a fixed `trainer.numNodes`."),
];

fn removed<'a, 'c>(
    cx: &'c mut Check<'a>,
    field: Cursor<'a>,
    why: &str,
    hint: &str,
    fix: Option<Fix<'a>>,
) -> &'c mut Report<'a> {
    cx.report(REMOVED_FIELD, field, format!("{} {why}", field.label())).on_key().hint(hint).fix(fix)
}

pub(super) fn preview_version<'a>(cx: &mut Check<'a>, object: Cursor<'a>) {
    let (version, current) = (object.get("apiVersion"), format!("{GROUP}/v1alpha1"));
    cx.report(
        PREVIEW_VERSION,
        version,
        format!("no release of Trainer serves {} in {}", object.get("kind").shown(), version.shown()),
    )
    .hint(format!("Write `{current}`."))
    .fix(change_to(version, current));
    cx.explained(object.get("kind"));
}

pub(super) fn trainjob_fields<'a>(cx: &mut Check<'a>, trainjob: Cursor<'a>) {
    let spec = trainjob.get("spec");
    for (name, last) in [("podSpecOverrides", "v2.0"), ("podTemplateOverrides", "v2.1")] {
        let Some(overrides) = spec.get(name).present() else { continue };
        let hint = "Write `runtimePatches`: each override becomes a patch with a `manager`, and each of its `targetJobs` an entry of \
                    `trainingRuntimeSpec.template.spec.replicatedJobs`, with the pod under `template.spec.template`.";
        removed(
            cx,
            overrides,
            &format!("was last known to Trainer {last}"),
            hint,
            overrides_as_patches(spec, overrides),
        );
        cx.explained(overrides);
    }
    for name in ["labels", "annotations"] {
        let Some(map) = spec.get(name).present() else { continue };
        let hint = format!(
            "For the JobSet, put them in a patch, at `runtimePatches[].trainingRuntimeSpec.template.metadata.{name}`."
        );
        let (patch, fix) = new_patch(Fix::needs_review("Move to `runtimePatches`"), spec, 0, name);
        removed(
            cx,
            map,
            "was last known to Trainer v2.1",
            &hint,
            Some(fix.move_to(map, patch.get("metadata").get(name))),
        );
        cx.explained(map);
    }
    for (name, hint) in PYTORCH_JOB_FIELDS {
        let Some(field) = spec.get(name).present() else { continue };
        removed(cx, field, "belongs to a PyTorchJob, not a TrainJob", hint, None);
        cx.explained(field);
    }
    let processes = spec.at("trainer.numProcPerNode");
    if let word @ ("auto" | "cpu" | "gpu") = processes.text() {
        let fix = if word == "auto" {
            Fix::safe("Remove `numProcPerNode`")
        } else {
            Fix::needs_review("Remove `numProcPerNode`")
        };
        cx.report(
            PROCESS_WORD,
            processes,
            format!("`numProcPerNode` takes a whole number; `{word}` was last known to Trainer v2.1"),
        )
        .hint("Leave it out for one process on each GPU, or else on each CPU.")
        .fix(fix.remove(processes));
        cx.explained(processes);
    }
}

pub(super) fn runtime_fields<'a>(cx: &mut Check<'a>, runtime: Cursor<'a>) {
    let hints = [
        (
            "numProcPerNode",
            "Write `torch: {}`, and set `trainer.numProcPerNode` in the TrainJob if one process for each GPU does not suit.",
        ),
        ("elasticPolicy", "Trainer has no elastic training. Write `torch: {}` and a fixed `numNodes`."),
    ];
    let torch = runtime.at("spec.mlPolicy.torch");
    for (name, hint) in hints {
        let Some(field) = torch.get(name).present() else { continue };
        // An empty `torch:` is null, which would turn the policy off.
        let fix = Fix::needs_review(format!("Remove `{name}`"));
        let fix = if torch.len() == 1 { fix.set(torch, Draft::map([])) } else { fix.remove(field) };
        removed(cx, field, "was last known to Trainer v2.1", hint, Some(fix));
        cx.explained(field);
    }
}

/// Has `fix` start a patch, `skip` places after the existing ones. Returns the patch's `template`.
fn new_patch<'a>(fix: Fix<'a>, spec: Cursor<'a>, skip: usize, purpose: &str) -> (Cursor<'a>, Fix<'a>) {
    let patches = spec.get("runtimePatches");
    let position = patches.len() + skip;
    let patch = patches.unwritten_item(position);
    let manager = if position == 0 {
        format!("example.com/{purpose}")
    } else {
        format!("example.com/{purpose}-{}", position + 1)
    };
    (patch.at("trainingRuntimeSpec.template"), fix.set(patch.get("manager"), manager))
}

fn overrides_as_patches<'a>(spec: Cursor<'a>, overrides: Cursor<'a>) -> Option<Fix<'a>> {
    let is_whole = |item: Cursor<'a>| {
        let targets = item.get("targetJobs");
        targets.is_list() && !targets.is_empty() && targets.items().all(|target| target.get("name").is_set())
    };
    if !overrides.is_list() || !overrides.items().all(is_whole) {
        return None;
    }
    let mut fix = Fix::needs_review("Rewrite as `runtimePatches`");
    for (position, item) in overrides.items().enumerate() {
        let (patch, started) = new_patch(fix, spec, position, "overrides");
        fix = started;
        for (index, target) in item.get("targetJobs").items().enumerate() {
            let job = patch.at("spec.replicatedJobs").unwritten_item(index);
            let pod = job.at("template.spec.template");
            let home = if overrides.key() == "podSpecOverrides" { pod.get("spec") } else { pod };
            let fields =
                item.entries().filter(|(key, _)| *key != "targetJobs").map(|(key, value)| (value, home.entry(key)));
            for (value, to) in [(target.get("name"), job.get("name"))].into_iter().chain(fields) {
                // The first job takes the text with its comments; the others get a copy of the value.
                fix = if index == 0 { fix.move_to(value, to) } else { fix.set(to, Draft::detached(value)) };
            }
        }
    }
    Some(fix.remove(overrides))
}
