//! How a family of rules plugs into the pipeline.

use super::Check;
use crate::findings::Rule;
use crate::formats::names::{DNS_SUBDOMAIN, Syntax};
use crate::tree::Cursor;

pub(crate) type Step = for<'a> fn(&mut Check<'a>, Cursor<'a>);
pub(crate) type Rewrite = for<'a> fn(&mut Check<'a>, Cursor<'a>) -> Cursor<'a>;
pub(crate) type Comparison = for<'a> fn(&mut Check<'a>, Cursor<'a>, Cursor<'a>);

/// One folder of `rules`.
pub(crate) struct Family {
    pub kinds: &'static [Kind],
    /// The `RULES` of each of its modules.
    pub rules: &'static [&'static [&'static Rule]],
    /// Runs on every Pod, written or generated.
    pub on_pod: Option<Step>,
}

impl Family {
    pub const fn new(kinds: &'static [Kind], rules: &'static [&'static [&'static Rule]]) -> Self {
        Self { kinds, rules, on_pod: None }
    }

    pub const fn on_pod(self, step: Step) -> Self {
        Self { on_pod: Some(step), ..self }
    }
}

/// What is known about one kind beyond its schema. The steps run in the order of these fields.
pub(crate) struct Kind {
    pub group: &'static str,
    pub kind: &'static str,
    /// Sees the object as it was typed, even if its version has no schema. It suits fields of older
    /// releases: report one and call [`Check::explained`], and the schema stays quiet about it.
    pub as_written: Option<Step>,
    /// Rewrites the object after unknown fields went and defaults came, as a mutating webhook or a
    /// registry does. A CRD's schema judges the result.
    pub prepare: Option<Rewrite>,
    pub name: &'static Syntax,
    pub check: Option<Step>,
    /// Compares the new object with the stored one.
    pub update: Option<Comparison>,
    /// Builds what the object's controller would, and hands each to [`Check::generate`].
    pub generate: Option<Step>,
    /// Other documents may look objects of this kind up with [`Check::find`].
    pub lent: bool,
}

impl Kind {
    pub const fn new(group: &'static str, kind: &'static str) -> Self {
        Self {
            group,
            kind,
            as_written: None,
            prepare: None,
            name: DNS_SUBDOMAIN,
            check: None,
            update: None,
            generate: None,
            lent: false,
        }
    }

    pub const fn inspect_as_written(self, step: Step) -> Self {
        Self { as_written: Some(step), ..self }
    }

    pub const fn prepare(self, rewrite: Rewrite) -> Self {
        Self { prepare: Some(rewrite), ..self }
    }

    pub const fn named(self, name: &'static Syntax) -> Self {
        Self { name, ..self }
    }

    pub const fn check(self, step: Step) -> Self {
        Self { check: Some(step), ..self }
    }

    pub const fn update(self, comparison: Comparison) -> Self {
        Self { update: Some(comparison), ..self }
    }

    pub const fn generate(self, step: Step) -> Self {
        Self { generate: Some(step), ..self }
    }

    pub const fn lent(self) -> Self {
        Self { lent: true, ..self }
    }
}
