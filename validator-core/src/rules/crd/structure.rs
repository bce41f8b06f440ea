//! A CRD's schema: the part of OpenAPI that it may use, and that it is structural.

use super::defaults::Defaults;
use super::{lists, validations};
use crate::api::{Severity, Stage};
use crate::check::Check;
use crate::findings::{Fix, Report, rules};
use crate::formats::text::quoted;
use crate::rules::common::{forbidden, one_of};
use crate::schema::{Rest, Schema, names_both_types};
use crate::tree::{Cursor, Node, Value};

rules! {
    upstream: "apiextensions-apiserver: pkg/apiserver/schema/validation.go, pkg/apis/apiextensions/validation/validation.go";
    /// Every field and item of a CRD's schema has a known `type`, and a list has `items`.
    /// Only `x-kubernetes-int-or-string` and `x-kubernetes-preserve-unknown-fields` make the type optional.
    TYPE = "crd/schema-type", Error, Apply;
    /// A CRD's schema does without `$ref`, `definitions`, `patternProperties`, `uniqueItems` and some other keywords of JSON Schema.
    KEYWORD = "crd/schema-keyword", Error, Apply;
    /// Inside `allOf`, `anyOf`, `oneOf` and `not`, a schema only constrains fields that are declared outside.
    /// Types, descriptions, defaults and `x-kubernetes-` extensions belong outside.
    STRUCTURAL = "crd/not-structural", Error, Apply;
    /// A schema leaves `apiVersion`, `kind` and `metadata` as every object has them.
    /// Of the resource's own `metadata`, it may restrict only `name` and `generateName`.
    OBJECT_FIELDS = "crd/object-fields", Error, Apply;
    /// A `pattern` is a regular expression in Go's syntax, which has no look-around and no back-references.
    PATTERN = "crd/pattern", Error, Apply;
    /// The server ignores a string's `format` that it does not know, so any string passes.
    FORMAT = "crd/unknown-format", Warning, Apply;
}

const TYPES: [&str; 6] = ["object", "array", "string", "integer", "number", "boolean"];

/// Where a schema stands among the others.
#[derive(Clone, Copy, Default)]
pub(super) struct Position<'a> {
    is_root: bool,
    /// It describes the `apiVersion`, `kind` or `metadata` of the resource itself, or a part of them.
    pub in_own_meta: bool,
    /// It describes the values of a map, or a part of them.
    pub in_map: bool,
    /// The nearest list above it whose items have no keys.
    pub unkeyed_list: Option<Cursor<'a>>,
    /// How many values it describes in one resource, if the lists and maps above it are bounded.
    pub most_values: Option<u64>,
}

impl Position<'_> {
    /// The position of the items or values of this list or map.
    fn inside(self, collection: &Schema) -> Self {
        let size = collection.limits.as_ref().and_then(|limits| limits.max_size);
        let most_values = self.most_values.zip(size).map(|(collections, size)| collections.saturating_mul(size));
        Self { is_root: false, most_values, ..self }
    }
}

pub(super) fn check<'a>(cx: &mut Check<'a>, root: Cursor<'a>, compiled: &'a Schema) {
    let mark = cx.findings.mark();
    let mut walk = Walk { cx, defaults: Defaults::default(), cost: 0 };
    walk.schema(root, compiled, Position { is_root: true, most_values: Some(1), ..Position::default() });
    validations::total_cost(walk.cx, root, walk.cost);
    // A default cannot be judged by a schema that is itself at fault.
    if !walk.cx.findings.since(mark).iter().any(|report| report.is_error()) {
        walk.defaults.check(walk.cx);
    }
}

struct Walk<'a, 'c> {
    cx: &'c mut Check<'a>,
    defaults: Defaults<'a>,
    /// That of the CEL rules so far.
    cost: u64,
}

impl<'a> Walk<'a, '_> {
    /// Returns the most values that defaults add to one empty mapping at or below it.
    fn schema(&mut self, node: Cursor<'a>, compiled: &'a Schema, at: Position<'a>) -> usize {
        let mark = self.cx.findings.mark();
        self.keywords(node, compiled);
        self.declared_type(node, at);
        lists::check(self.cx, node);
        let is_object = at.is_root || node.get("x-kubernetes-embedded-resource").is_true();
        if is_object {
            object_fields(self.cx, node, at.is_root);
        }
        let mut growth = 0_usize;
        for (name, property) in node.get("properties").entries() {
            let inner = match compiled.extras.as_ref().filter(|_| is_object && name == "metadata") {
                Some(extras) => extras.all_of.first().and_then(|declared| declared.entry(name)),
                None => compiled.entry(name),
            };
            let in_own_meta = at.in_own_meta || (at.is_root && matches!(name, "apiVersion" | "kind" | "metadata"));
            let at = Position { is_root: false, in_own_meta, ..at };
            growth = growth.saturating_add(inner.map_or(0, |inner| self.schema(property, inner, at)));
        }
        if let Some(Rest::Typed(inner)) = compiled.object().map(|object| &object.rest) {
            let values = self.decoded(node.get("additionalProperties"));
            growth =
                growth.saturating_add(self.schema(values, inner, Position { in_map: true, ..at.inside(compiled) }));
        }
        if let Some(inner) = compiled.items().filter(|_| node.get("items").is_map()) {
            let items = self.decoded(node.get("items"));
            let unkeyed_list =
                Some(node).filter(|_| node.get("x-kubernetes-list-type").text() != "map").or(at.unkeyed_list);
            growth = growth.saturating_add(self.schema(items, inner, Position { unkeyed_list, ..at.inside(compiled) }));
        }
        if compiled.extras.is_some() {
            self.branches(node, compiled, at.is_root.then_some(node), true);
            let is_sound = !self
                .cx
                .findings
                .since(mark)
                .iter()
                .any(|report| report.is_error() && !validations::is_about_a_rule(report));
            self.cost += validations::check(self.cx, node, compiled, at, is_sound);
        }
        self.defaults.note(self.cx, node.get("default"), compiled, at, growth)
    }

    /// The server decodes these schemas on their own, and does not tell even a strict client what it drops.
    fn decoded(&mut self, node: Cursor<'a>) -> Cursor<'a> {
        let mut decoded = node;
        // Rehearsed, since a mere warning of a misspelt `type` must not hide the error that it is missing.
        for report in self.cx.rehearse(|cx| decoded = cx.decode_as("apiextensions.v1.JSONSchemaProps", node)) {
            let (place, is_dropped) = (report.place, report.stage == Stage::Ignored);
            let kept = self.cx.findings.report_at(report.rule, place, String::new());
            *kept = Report { severity: if is_dropped { Severity::Warning } else { report.severity }, ..report };
            if !is_dropped {
                self.cx.explained(Cursor::new(node.arena(), Node { value: Value::Null, place }));
            }
        }
        decoded
    }

    fn keywords(&mut self, node: Cursor<'a>, compiled: &'a Schema) {
        for (name, keyword) in node.entries().filter(|(_, keyword)| keyword.exists()) {
            let (fault, hint) = match name {
                "$ref" => ("is not supported in a CRD", "Write the schema out in its place."),
                "additionalItems" | "dependencies" => ("is not supported in a CRD", "Say it with a CEL rule."),
                "id" | "$schema" | "definitions" | "patternProperties" if keyword.is_set() => {
                    ("is not supported in a CRD", "Remove it.")
                }
                "uniqueItems" if keyword.is_true() => {
                    ("cannot be `true` in a CRD", "Use `x-kubernetes-list-type: set`.")
                }
                "items" if keyword.is_list() && keyword.is_set() => {
                    ("must be one schema, not a list", "Remove the `- `.")
                }
                "additionalProperties"
                    if matches!(keyword.value(), Value::Str(_) | Value::Int(_) | Value::Float(_) | Value::List(_)) =>
                {
                    ("must be a schema or a boolean", "Write the values' schema, such as `{type: string}`.")
                }
                "additionalProperties" if !keyword.is_true() && node.get("properties").is_set() => {
                    ("cannot stand beside `properties`", "Unknown fields are dropped without it.")
                }
                "x-kubernetes-preserve-unknown-fields" if keyword.bool() == Some(false) => {
                    ("cannot be `false`", "Leave it out.")
                }
                "x-kubernetes-preserve-unknown-fields" | "x-kubernetes-embedded-resource"
                    if keyword.is_true() && node.get("x-kubernetes-int-or-string").is_true() =>
                {
                    ("cannot stand beside `x-kubernetes-int-or-string`", "Keep one of them.")
                }
                _ => continue,
            };
            let fix = Fix::needs_review(format!("Remove `{name}`")).remove(keyword);
            self.cx
                .report(KEYWORD, keyword, format!("`{name}` {fault}"))
                .on_key()
                .hint(hint)
                .fix((name != "items").then_some(fix));
        }
        let format = node.get("format");
        if format.is_set() && node.get("type").text() == "string" && compiled.format().is_empty() {
            self.cx.report(FORMAT, format, format!("the server does not enforce the format {}", format.shown())).hint(
                "It knows `date-time`, `date`, `duration`, `byte`, `uri`, `email`, `hostname`, `ipv4`, `ipv6`, `cidr`, `uuid` and a few more.",
            );
        }
        if let Some(fault) = compiled.limits.as_ref().and_then(|limits| limits.pattern.as_ref()?.fault()) {
            self.cx.report(PATTERN, node.get("pattern"), format!("the pattern {fault}"));
        }
    }

    fn declared_type(&mut self, node: Cursor<'a>, at: Position<'a>) {
        let ty = node.get("type");
        if ty.text() == "null" {
            self.cx.report(TYPE, ty, "`null` is not a type in a CRD").hint("Name the type, and add `nullable: true`.");
        } else if node.get("x-kubernetes-embedded-resource").is_true() || (at.is_root && ty.is_set()) {
            one_of(self.cx, TYPE, ty, &["object"]);
        } else if ty.is_set() {
            one_of(self.cx, TYPE, ty, &TYPES);
        } else if !["x-kubernetes-int-or-string", "x-kubernetes-preserve-unknown-fields", "$ref"]
            .iter()
            .any(|name| node.get(name).is_set())
        {
            let evident = [
                ("properties", "object"),
                ("additionalProperties", "object"),
                ("items", "array"),
                ("pattern", "string"),
            ];
            let evident = evident.into_iter().find(|(keyword, _)| node.get(keyword).exists());
            self.cx
                .report(TYPE, ty, format!("{} needs a `type`", node.label()))
                .hint("To take a value of any type, set `x-kubernetes-preserve-unknown-fields: true`.")
                .fix(evident.map(|(_, name)| Fix::needs_review(format!("Add `type: {name}`")).set(ty, name)));
        }
        if ty.text() == "array"
            && !node.get("items").is_map()
            && !(node.get("items").is_list() && node.get("items").is_set())
        {
            self.cx.report(TYPE, node.get("items"), "a list needs the schema of its `items`");
        }
    }

    /// `outside` is the schema that must declare whatever the branches name. The server demands that only from the root down.
    fn branches(&mut self, node: Cursor<'a>, compiled: &'a Schema, outside: Option<Cursor<'a>>, may_name_types: bool) {
        let Some(extras) = &compiled.extras else { return };
        let any_of = Some(node.get("anyOf")).filter(|&any_of| !(may_name_types && names_both_types(any_of)));
        // The compiled `allOf` may have `metadata` before the written ones.
        let all_of = extras.all_of.iter().skip(extras.all_of.len().saturating_sub(node.get("allOf").len()));
        for (position, (branch, inner)) in node.get("allOf").items().zip(all_of).enumerate() {
            self.branch(branch, inner, outside, may_name_types && position == 0);
        }
        let any_of = any_of.into_iter().flat_map(Cursor::items).zip(&extras.any_of);
        let not = node.get("not").present().zip(extras.not.as_ref());
        for (branch, inner) in any_of.chain(node.get("oneOf").items().zip(&extras.one_of)).chain(not) {
            self.branch(branch, inner, outside, false);
        }
    }

    fn branch(&mut self, node: Cursor<'a>, compiled: &'a Schema, outside: Option<Cursor<'a>>, may_name_types: bool) {
        self.keywords(node, compiled);
        for (name, keyword) in node.entries() {
            let misplaced = match name {
                "default" | "additionalProperties" => keyword.exists(),
                "type" | "title" | "description" | "nullable" => keyword.is_set(),
                _ => name.starts_with("x-kubernetes-") && keyword.is_set(),
            };
            if misplaced {
                forbidden(self.cx, STRUCTURAL, keyword, "inside `allOf`, `anyOf`, `oneOf` or `not`");
            }
        }
        let items = node.get("items");
        let items = items
            .is_map()
            .then(|| (self.decoded(items), compiled.items(), outside.map(|outside| outside.entry("items"))));
        let properties = node.get("properties").entries();
        let properties = properties.map(|(name, inner)| {
            (inner, compiled.entry(name), outside.map(|outside| outside.entry("properties").entry(name)))
        });
        for (inner, compiled, outside) in properties.chain(items) {
            if inner.key() == "metadata" {
                forbidden(self.cx, STRUCTURAL, inner, "inside `allOf`, `anyOf`, `oneOf` or `not`");
            } else if outside.is_some_and(|outside| !outside.exists()) {
                let message = format!("{} is not declared outside `allOf`, `anyOf`, `oneOf` and `not`", inner.label());
                self.cx.report(STRUCTURAL, inner, message).on_key().hint("Declare it there too, with its type.");
            } else if let Some(compiled) = compiled {
                self.branch(inner, compiled, outside, false);
            }
        }
        self.branches(node, compiled, outside, may_name_types);
    }
}

fn object_fields<'a>(cx: &mut Check<'a>, node: Cursor<'a>, is_root: bool) {
    let properties = node.get("properties");
    for (name, ty) in [("apiVersion", "string"), ("kind", "string"), ("metadata", "object")] {
        if let Some(property) = properties.entry(name).present() {
            one_of(cx, OBJECT_FIELDS, property.get("type"), &[ty]);
        }
    }
    let place = if is_root { "at the root of the schema" } else { "on an embedded resource" };
    if node.get("additionalProperties").exists() {
        forbidden(cx, OBJECT_FIELDS, node.get("additionalProperties"), place);
    }
    if !is_root {
        if !properties.is_set() && !node.get("x-kubernetes-preserve-unknown-fields").is_true() {
            let keep = node.get("x-kubernetes-preserve-unknown-fields");
            cx.report(OBJECT_FIELDS, node, "an embedded resource needs `properties`, or must keep unknown fields")
                .fix(Fix::needs_review("Keep unknown fields").set(keep, true));
        }
        return;
    }
    if node.get("nullable").is_true() {
        forbidden(cx, OBJECT_FIELDS, node.get("nullable"), place);
    }
    let metadata = properties.entry("metadata");
    let keywords = metadata.entries().filter(|(name, keyword)| {
        keyword.is_set() && !matches!(*name, "type" | "default" | "properties" | "example" | "externalDocs")
    });
    let fields = metadata.get("properties").entries().filter(|(name, _)| !matches!(*name, "name" | "generateName"));
    for (name, extra) in keywords.chain(fields) {
        cx.report(OBJECT_FIELDS, extra, format!("the schema of `metadata` cannot have {}", quoted(name)))
            .on_key()
            .hint("It may only restrict `name` and `generateName`.")
            .fix(Fix::needs_review(format!("Remove {}", quoted(name))).remove(extra));
    }
}
