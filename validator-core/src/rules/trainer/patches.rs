//! `runtimePatches`: what the webhook demands of them, and their strategic merge into the runtime.

use rustc_hash::{FxHashMap, FxHashSet};

use super::blueprint::Blueprint;
use super::{INITIALIZERS, NODE};
use crate::check::Check;
use crate::findings::{Fix, rules};
use crate::formats::names::{DOMAIN_PREFIXED_PATH, Syntax};
use crate::rules::common::operators::{names_in, report_choice};
use crate::rules::common::syntax;
use crate::rules::jobset::{POD_SPEC, copied_metadata, nested_metadata};
use crate::tree::{Cursor, Draft, Supplier, Value};

rules! {
    upstream: "trainer: pkg/runtime/framework/plugins/jobset/jobset.go, pkg/runtime/core/trainingruntime.go";
    /// A patch's `manager` is a domain and a path, such as `example.com/platform`.
    PATCH_MANAGER = "trainer/patch-manager", Error, Apply;
    /// A patch cannot set `env` on the containers `node`, `dataset-initializer` and `model-initializer`.
    /// Their variables go in `spec.trainer` and `spec.initializer`.
    PATCH_ENV = "trainer/patch-env", Error, Apply;
    /// A patch names only jobs and containers that the runtime has.
    /// The webhook lets others through, and the merge then adds a job with no container or a container with no image.
    PATCH_TARGET = "trainer/patch-target", Error, Runtime;
}

/// A manager only tells patches apart, so any domain will do for a bare name.
const MANAGER: &Syntax = &Syntax {
    repair: |text| if text.contains('/') { text.trim().into() } else { format!("example.com/{}", text.trim()) },
    ..*DOMAIN_PREFIXED_PATH
};

/// The CRD refuses more.
const MOST_PATCHES: usize = 16;

/// Each patch's `template`, in order.
fn templates(trainjob: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    trainjob
        .at("spec.runtimePatches")
        .items()
        .take(MOST_PATCHES)
        .filter_map(|patch| patch.at("trainingRuntimeSpec.template").present())
}

/// The entries for jobs in all patches.
pub(super) fn patched_jobs(trainjob: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    templates(trainjob).flat_map(|template| template.at("spec.replicatedJobs").items())
}

pub(super) fn check<'a>(cx: &mut Check<'a>, trainjob: Cursor<'a>) {
    for patch in trainjob.at("spec.runtimePatches").items() {
        syntax(cx, PATCH_MANAGER, patch.get("manager"), MANAGER);
    }
    for template in templates(trainjob) {
        copied_metadata(cx, template.get("metadata"));
        nested_metadata(cx, template.get("spec"));
    }
    for container in patched_jobs(trainjob).flat_map(|job| job.at(POD_SPEC).get("containers").items()) {
        let (name, env) = (container.get("name").text(), container.get("env"));
        let (home, path) = match INITIALIZERS.iter().find(|(_, container)| *container == name) {
            _ if env.is_empty() => continue,
            Some((field, _)) => (trainjob.at("spec.initializer").get(field), format!("spec.initializer.{field}.env")),
            None if name == NODE => (trainjob.at("spec.trainer"), "spec.trainer.env".into()),
            None => continue,
        };
        let fix = (!home.get("env").exists())
            .then(|| Fix::needs_review(format!("Move to `{path}`")).move_to(env, home.get("env")));
        cx.report(PATCH_ENV, env, format!("a patch cannot set `env` on the container `{name}`"))
            .hint(format!("Put these variables in `{path}`."))
            .fix(fix);
    }
}

/// Reports the entries that match nothing in the runtime, and returns them.
pub(super) fn strays<'a>(cx: &mut Check<'a>, blueprint: Blueprint<'a>) -> Vec<Cursor<'a>> {
    let mut strays = Vec::new();
    if !blueprint.trainjob.at("spec.runtimePatches").is_set() {
        return strays;
    }
    const LISTS: [(&str, &str); 2] = [("containers", "container"), ("initContainers", "init container")];
    let jobs = blueprint.runtime.at("spec.template.spec.replicatedJobs");
    let (mut by_name, mut containers) = (FxHashMap::default(), FxHashSet::default());
    for job in jobs.items() {
        let name = job.get("name").text();
        by_name.insert(name, job);
        for (list, _) in LISTS {
            containers
                .extend(job.at(POD_SPEC).get(list).items().map(|container| (name, list, container.get("name").text())));
        }
    }
    for patch in patched_jobs(blueprint.trainjob) {
        let job_name = patch.get("name");
        let Some(job) = by_name.get(job_name.text()) else {
            report_choice(
                cx,
                PATCH_TARGET,
                job_name,
                format!("the runtime has no job named {}", job_name.shown()),
                names_in(jobs),
            )
            .related(jobs, "the runtime's jobs");
            strays.push(patch);
            continue;
        };
        for (list, noun) in LISTS {
            for container in patch.at(POD_SPEC).get(list).items() {
                let (name, choices) = (container.get("name"), job.at(POD_SPEC).get(list));
                if !containers.contains(&(job_name.text(), list, name.text())) {
                    let message = format!(
                        "the runtime's job {} has no {noun} named {}, and a patch cannot add one",
                        job_name.shown(),
                        name.shown()
                    );
                    report_choice(cx, PATCH_TARGET, name, message, names_in(choices))
                        .related(choices, format!("the job's {noun}s"));
                    strays.push(container);
                }
            }
        }
    }
    strays
}

/// The runtime's `template` with each patch merged in.
pub(super) fn applied<'a>(trainjob: Cursor<'a>, template: Cursor<'a>) -> Cursor<'a> {
    templates(trainjob)
        .fold(template, |base, patch| merged(base, patch, "template").finish(Supplier::Controller, patch))
}

fn merge_key(list: &str) -> Option<&'static str> {
    match list {
        "replicatedJobs" | "containers" | "initContainers" | "env" | "volumes" | "imagePullSecrets"
        | "schedulingGates" => Some("name"),
        "volumeMounts" => Some("mountPath"),
        _ => None,
    }
}

/// Merges the values of `field`, or two items of the list of that name.
fn merged<'a>(base: Cursor<'a>, patch: Cursor<'a>, field: &str) -> Draft<'a> {
    if !base.exists() {
        return patch.into();
    }
    let body = match (patch.value(), merge_key(field)) {
        // The patch passes through Go structs, which leave out most zero values.
        (Value::Null | Value::List([]), _) => return base.into(),
        (Value::Str("") | Value::Bool(false), _)
            if matches!(field, "value" | "readOnly" | "subPath" | "subPathExpr" | "medium") =>
        {
            return base.into();
        }
        (Value::Map(_), _) if base.is_map() => {
            let kept = base.entries().map(|(key, value)| (key, merged(value, patch.entry(key), key)));
            let added =
                patch.entries().filter(|(key, _)| !base.entry(key).exists()).map(|(key, value)| (key, value.into()));
            Draft::map(kept.chain(added))
        }
        (Value::List(_), Some(key)) => merged_list(base, patch, field, key),
        _ if field == "name" && base.equals(patch) => return base.into(),
        _ => return patch.into(),
    };
    // What a pod lacks is the runtime's to give. Below that, a fault of the merged value is the patch's.
    let is_skeleton =
        matches!(field, "template" | "spec" | "metadata" | "replicatedJobs" | "containers" | "initContainers");
    let mut placed = Draft::from(if is_skeleton { base } else { patch });
    placed.rewrite(body);
    placed
}

/// The patch's items keep their order, and each goes before the next of the others unless it came after it.
fn merged_list<'a>(base: Cursor<'a>, patch: Cursor<'a>, field: &str, key: &'static str) -> Draft<'a> {
    let identity = |item: Cursor<'a>| item.entry(key).text();
    let positions: FxHashMap<_, _> = base.items().enumerate().map(|(at, item)| (identity(item), (at, item))).collect();
    let patched: FxHashSet<_> = patch.items().map(identity).collect();
    let mut untouched = base.items().enumerate().filter(|&(_, item)| !patched.contains(identity(item))).peekable();
    let (mut items, mut seen) = (Vec::with_capacity(base.len() + patch.len()), FxHashSet::default());
    for item in patch.items().filter(|&item| seen.insert(identity(item))) {
        let Some(&(position, original)) = positions.get(identity(item)) else {
            items.push((0, Draft::from(item)));
            continue;
        };
        items.extend(
            std::iter::from_fn(|| untouched.next_if(|&(at, _)| at < position)).map(|(at, item)| (at, item.into())),
        );
        items.push((position, merged(original, item, field)));
    }
    items.extend(untouched.map(|(at, item)| (at, item.into())));
    if field == "replicatedJobs" {
        // Trainer restores the runtime's order, on which `dependsOn` rests.
        items.sort_by_key(|&(at, _)| at);
    }
    Draft::list(items.into_iter().map(|(_, item)| item))
}
