//! Kubeflow Trainer: TrainJobs, the runtimes that they build on, and the JobSet that comes of the two.

mod blueprint;
mod build;
mod chain;
mod legacy;
mod lookup;
mod patches;
mod pod_group;
mod policy;
mod ports;
mod runtime;
mod settings;
mod shipped;
mod trainjob;
mod update;

pub(crate) use shipped::{
    ASSUMPTION as SHIPPED_ASSUMPTION, NAMES as SHIPPED_RUNTIMES, remark_on, runtime as shipped_runtime,
};

use crate::check::{Family, Kind};
use crate::formats::names::DNS_LABEL_LETTER_FIRST;

const GROUP: &str = "trainer.kubeflow.org";
pub(crate) const CLUSTER_RUNTIME: &str = "ClusterTrainingRuntime";
const NAMESPACED_RUNTIME: &str = "TrainingRuntime";

/// The name of the container that trains, and by custom of its job.
const NODE: &str = "node";
/// The label on a job's template that says which part of a TrainJob applies to it.
const ANCESTOR_LABEL: &str = "trainer.kubeflow.org/trainjob-ancestor-step";
const TRAINER: &str = "trainer";
const DATASET: &str = "dataset-initializer";
const MODEL: &str = "model-initializer";
/// Each field of `spec.initializer`, with the name that its job, ancestor and container share.
const INITIALIZERS: [(&str, &str); 2] = [("dataset", DATASET), ("model", MODEL)];

const fn runtime_kind(kind: &'static str) -> Kind {
    Kind::new(GROUP, kind)
        .inspect_as_written(legacy::runtime_fields)
        .check(runtime::check)
        .update(runtime::update)
        .generate(runtime::try_alone)
        .lent()
}

const fn preview_kind(kind: &'static str) -> Kind {
    Kind::new("kubeflow.org", kind).inspect_as_written(legacy::preview_version)
}

pub(super) const FAMILY: Family = Family::new(
    &[
        Kind::new(GROUP, "TrainJob")
            .inspect_as_written(legacy::trainjob_fields)
            .prepare(trainjob::as_rewritten)
            .named(DNS_LABEL_LETTER_FIRST)
            .check(trainjob::check)
            .update(update::check)
            .generate(chain::generate),
        runtime_kind(CLUSTER_RUNTIME),
        runtime_kind(NAMESPACED_RUNTIME),
        preview_kind("TrainJob"),
        preview_kind(CLUSTER_RUNTIME),
        preview_kind(NAMESPACED_RUNTIME),
    ],
    &[
        legacy::RULES,
        lookup::RULES,
        patches::RULES,
        policy::RULES,
        policy::torchtune::RULES,
        ports::RULES,
        runtime::RULES,
        settings::RULES,
        trainjob::RULES,
        update::RULES,
    ],
);
