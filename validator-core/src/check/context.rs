//! What a rule can see and do.

use std::sync::Arc;

use super::{Query, Surroundings, object};
use crate::api::{Options, Severity, Stage};
use crate::findings::{Findings, Report, Rule};
use crate::schema::{self, Definition, Dialect};
use crate::tree::{Cursor, Draft, Source, Supplier};
use crate::yaml;

/// The check of one object that an author wrote, and of all that is generated from it.
pub(crate) struct Check<'a> {
    pub findings: Findings<'a>,
    pub options: &'a Options,
    /// The author's object as it was typed.
    pub written: Cursor<'a>,
    pub(super) surroundings: &'a dyn Surroundings,
    pub(super) stored: Option<Cursor<'a>>,
    pub(super) links: Vec<Link<'a>>,
    /// The link whose rules are running.
    pub(super) current: Option<usize>,
    pub(super) definition: Option<Arc<Definition>>,
}

/// One object of the chain, as the server would store it.
#[derive(Clone, Debug)]
pub(crate) struct Link<'a> {
    pub object: Cursor<'a>,
    pub parent: Option<usize>,
    pub count: Count,
    /// The first error in the object itself.
    pub failure: Option<String>,
}

impl Link<'_> {
    pub fn is_pod(&self) -> bool {
        (self.object.entry("kind").text(), self.object.entry("apiVersion").text()) == ("Pod", "v1")
    }
}

/// How many objects like this one its parent makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Times(i64),
    PerNode,
}

impl Count {
    pub const ONE: Self = Self::Times(1);
}

impl<'a> Check<'a> {
    /// Reports that `at` breaks `rule`. The message says what is wrong; a hint says what to do.
    pub fn report(&mut self, rule: &'static Rule, at: Cursor<'a>, message: impl Into<String>) -> &mut Report<'a> {
        self.findings.report(rule, at, message)
    }

    /// Drops every later report on this field or below it, because an earlier one explains them.
    pub fn explained(&mut self, at: Cursor<'a>) {
        self.findings.explained(at);
    }

    /// The minor version of Kubernetes: 34 for 1.34.
    pub fn minor(&self) -> u8 {
        self.options.kubernetes_version.minor()
    }

    /// Whether the object being checked was made by a controller.
    pub fn is_generated(&self) -> bool {
        self.findings.generated.is_some()
    }

    /// The stored object that the one being checked updates, defaults included. A generated one has none.
    pub fn stored(&self) -> Option<Cursor<'a>> {
        self.stored.filter(|_| !self.is_generated())
    }

    /// The namespace that the author's object goes to.
    pub fn namespace(&self) -> &'a str {
        super::namespace_of(self.written)
    }

    /// The bundle's objects of a [lent](super::Kind::lent) kind with this name, in any namespace, defaults included.
    pub fn find(&self, group: &str, kind: &str, name: &str) -> Vec<Cursor<'a>> {
        self.decoded(Query::Named { group, kind, name })
    }

    /// The bundle's objects of a [lent](super::Kind::lent) kind in one namespace, defaults included.
    pub fn find_in(&self, group: &str, kind: &str, namespace: &str) -> Vec<Cursor<'a>> {
        self.decoded(Query::InNamespace { group, kind, namespace })
    }

    fn decoded(&self, query: Query) -> Vec<Cursor<'a>> {
        let found = self.surroundings.objects(query).into_iter();
        found.map(|node| self.with_defaults(Cursor::new(self.written.arena(), node))).collect()
    }

    /// An object from elsewhere, with its defaults. Its faults are not reported.
    pub fn with_defaults(&self, object: Cursor<'a>) -> Cursor<'a> {
        object::decode_quietly(self, object)
    }

    /// Decodes a value as the server does the built-in type of this name, such as `core.v1.PodSpec`.
    pub fn decode_as(&mut self, type_name: &str, value: Cursor<'a>) -> Cursor<'a> {
        let dialect = Dialect::BuiltIn { minor: self.minor() };
        schema::named(type_name).map_or(value, |schema| schema::decode(&mut self.findings, value, schema, dialect))
    }

    /// Checks an object that a controller would create, and what that generates in turn. It needs
    /// `apiVersion`, `kind` and a name. What the server would refuse is reported at stage runtime.
    pub fn generate(&mut self, object: Draft<'a>, count: Count) -> Cursor<'a> {
        let object = object.finish(Supplier::Controller, self.written);
        let owner = self.findings.generated.replace(object.entry("kind").text());
        let checked = object::check(self, object, count);
        self.findings.generated = owner;
        checked
    }

    /// As [`Self::generate`], for an owner that can word some of the object's faults better than its kind's rules.
    /// What `faults` reports counts as found in that object. It should call [`Self::explained`] on those fields.
    pub fn generate_knowing(&mut self, object: Draft<'a>, count: Count, faults: impl FnOnce(&mut Self)) -> Cursor<'a> {
        let kind = self.written.arena().alloc_str(object.str_in("kind").unwrap_or_default());
        let (mark, link, owner) = (self.findings.mark(), self.links.len(), self.findings.generated.replace(kind));
        faults(self);
        self.findings.generated = owner;
        let known =
            self.findings.since(mark).iter().find(|report| report.is_error()).map(|report| report.message.clone());
        let checked = self.generate(object, count);
        if known.is_some() {
            self.links[link].failure = known;
        }
        checked
    }

    /// Lends a CRD's schemas to the rest of the bundle.
    pub fn define(&mut self, definition: Arc<Definition>) {
        self.definition = Some(definition);
    }

    /// Keeps a CRD's schemas for as long as the trees, which borrow their defaults.
    pub fn hold(&self, definition: Definition) -> &'a Arc<Definition> {
        self.surroundings.hold(definition)
    }

    /// Runs checks whose refusals would come only after the object was admitted.
    pub fn at_runtime(&mut self, checks: impl FnOnce(&mut Self)) {
        self.adjusting(checks, |report| {
            if report.stage == Stage::Apply {
                report.stage = Stage::Runtime;
            }
        });
    }

    /// Runs checks whose errors are only warnings, as the cluster may yet accept the object.
    pub fn as_warnings(&mut self, checks: impl FnOnce(&mut Self)) {
        self.adjusting(checks, |report| report.severity = report.severity.max(Severity::Warning));
    }

    /// Runs checks, then changes each report that they made.
    pub fn adjusting(&mut self, checks: impl FnOnce(&mut Self), adjust: impl FnMut(&mut Report<'a>)) {
        let mark = self.findings.mark();
        checks(self);
        self.findings.since(mark).iter_mut().for_each(adjust);
    }

    /// Runs checks only to learn what they would report. They leave no finding and no link.
    pub fn rehearse(&mut self, checks: impl FnOnce(&mut Self)) -> Vec<Report<'a>> {
        let mut scratch = Findings::default();
        scratch.generated = self.findings.generated;
        let (kept, links) = (std::mem::replace(&mut self.findings, scratch), self.links.len());
        checks(self);
        self.links.truncate(links);
        std::mem::replace(&mut self.findings, kept).reports
    }
}

/// Reads a stock object that the project describes in YAML. Faults in it are blamed on `cause`.
pub(crate) fn read_stock<'a>(text: &'a str, cause: Cursor<'a>) -> Cursor<'a> {
    let arena = cause.arena();
    let source = arena.alloc(Source { id: cause.place().source().id, text });
    let root = yaml::read(source, false, arena, &mut Findings::default()).root;
    root.map(|root| Draft::detached(Cursor::new(arena, root))).unwrap_or_default().finish(Supplier::Stock, cause)
}
