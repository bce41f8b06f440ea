//! Holding a pruned and defaulted custom resource against its schema.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::mismatch::{UNKNOWN_VALUE, fits_go_type, report_mismatch, report_unknown_value};
use super::model::{Bound, CoreTypes, Identity, Limits, Object, Resource, Rest, Schema, Type};
use crate::findings::{Findings, Fix, rules};
use crate::formats::quantity::Quantity;
use crate::formats::text::{listed, quoted};
use crate::tree::{Cursor, Draft, Supplier, Value};
use crate::yaml;

rules! {
    upstream: "apiextensions-apiserver: pkg/apiserver/validation/validation.go";
    /// A custom resource has every field that its schema requires.
    REQUIRED = "schema/required", Error, Apply;
    /// A number lies within the bounds that its schema sets.
    OUT_OF_RANGE = "schema/out-of-range", Error, Apply;
    /// A string, list or mapping is no shorter and no longer than its schema allows.
    SIZE = "schema/size", Error, Apply;
    /// A string matches the pattern that its schema sets.
    PATTERN = "schema/pattern", Error, Apply;
    /// A list that is a set, or whose items have keys, holds no item twice.
    DUPLICATE_ITEM = "schema/duplicate-item", Error, Apply;
}

pub(crate) fn validate<'a>(findings: &mut Findings<'a>, object: Cursor<'a>, resource: Resource<'a>, core: CoreTypes) {
    let Some(root) = resource.schema.object() else { return };
    let skipped = |key: &str| key == "metadata" || (key == "status" && resource.drops_status);
    Validator { findings, core }.mapping(object, root, &skipped);
}

struct Validator<'a, 'f> {
    findings: &'f mut Findings<'a>,
    core: CoreTypes,
}

impl<'a> Validator<'a, '_> {
    /// `copied` says that the schema is a field of a built-in type, of which a CRD has only the shape.
    fn value(&mut self, value: Cursor<'a>, schema: &'a Schema, copied: bool) {
        if !value.exists() && schema.nullable {
            return;
        }
        match (value.value(), &schema.ty, schema.object()) {
            (Value::Map(_), _, Some(object)) => self.mapping(value, object, &|_| false),
            (Value::List(_), Type::List(item), _) => value.items().for_each(|node| self.value(node, item, copied)),
            (scalar, ty, _) if self.fits(scalar, ty) => {}
            _ => return report_mismatch(self.findings, value, schema),
        }
        let Some(limits) = &schema.limits else { return };
        if !copied {
            self.limits(value, schema, limits);
        }
        if !copied || self.core.keys {
            self.unique_items(value, &limits.identity);
        }
    }

    fn fits(&self, value: Value<'a>, ty: &Type) -> bool {
        match (value, ty) {
            (Value::Str(text), Type::Quantity) => Quantity::fits_crd_pattern(text),
            (Value::Int(_), Type::Quantity) => !self.core.string_quantities,
            (Value::Float(_), Type::Quantity) | (Value::List(_), Type::Bytes) => false,
            (Value::Int(_), Type::IntOrString) => true,
            _ => fits_go_type(value, ty),
        }
    }

    fn mapping(&mut self, mapping: Cursor<'a>, object: &'a Object, skipped: &dyn Fn(&str) -> bool) {
        // A null that is not allowed has been pruned.
        for (key, value) in mapping.entries().filter(|(key, value)| value.exists() && !skipped(key)) {
            match (object.field(key), &object.rest) {
                (Some(field), _) => {
                    self.value(value, &field.schema, object.built_in);
                    self.copied_enum(value, &field.crd_enum);
                }
                (None, Rest::Typed(values)) => self.value(value, values, false),
                (None, _) => {}
            }
        }
        for field in object.fields().iter().filter(|field| field.required && field.exists_in(self.core.version)) {
            let value = mapping.entry(&field.name);
            let is_allowed_null = field.schema.nullable && mapping.entries().any(|(key, _)| key == field.name);
            if !value.exists() && !is_allowed_null && !skipped(&field.name) {
                let report = self.findings.report(REQUIRED, value, format!("{} is required", value.label()));
                match field.schema.choices()[..] {
                    [] => report.hint(format!("Add it, with {}.", field.schema.type_name())),
                    ref choices => report
                        .hint(format!("Add it, with {}.", listed(choices, "or")))
                        .fix(Fix::needs_review(format!("Set it to {}", quoted(choices[0]))).set(value, choices[0])),
                };
                self.findings.explained(value);
            }
        }
    }

    fn copied_enum(&mut self, value: Cursor<'a>, allowed: &[String]) {
        if !self.core.enums || allowed.is_empty() {
            return;
        }
        for choice in value.items().chain([value]) {
            if choice.str().is_some_and(|text| !allowed.iter().any(|allowed| allowed == text)) {
                let choices: Vec<_> = allowed.iter().map(String::as_str).filter(|choice| !choice.is_empty()).collect();
                report_unknown_value(self.findings, UNKNOWN_VALUE, choice, &choices);
                self.findings.explained(choice);
            }
        }
    }

    fn limits(&mut self, value: Cursor<'a>, schema: &'a Schema, limits: &'a Limits) {
        let is_this = |allowed: &'a Json| match allowed {
            Json::String(text) => value.str() == Some(text),
            other => Draft::from(other).finish(Supplier::Default, value).equals(value),
        };
        if !limits.allowed.is_empty() && !limits.allowed.iter().any(is_this) {
            match schema.choices()[..] {
                [] => {
                    let hint = format!("Write {}.", listed(limits.allowed.iter().map(Json::to_string), "or"));
                    self.findings
                        .report(UNKNOWN_VALUE, value, format!("{} cannot be {}", value.label(), value.shown()))
                        .hint(hint);
                }
                ref choices => report_unknown_value(self.findings, UNKNOWN_VALUE, value, choices),
            }
        }
        if let Some(number) = value.number() {
            self.bounds(value, number, limits);
        } else {
            self.size(value, limits);
        }
        if let (Some(text), Some(pattern)) = (value.str(), &limits.pattern)
            && pattern.matches(text) == Some(false)
        {
            self.findings
                .report(
                    PATTERN,
                    value,
                    format!("{} does not have the form that {} takes", value.shown(), value.label()),
                )
                .hint(format!("It must match `{}`.", pattern.source.replace('`', "'")));
        }
    }

    fn bounds(&mut self, value: Cursor<'a>, number: f64, limits: &Limits) {
        let demand = match (limits.minimum, limits.maximum) {
            (Some(Bound { value, exclusive: true }), _) if number <= value => format!("above {value}"),
            (Some(Bound { value, .. }), _) if number < value => format!("at least {value}"),
            (_, Some(Bound { value, exclusive: true })) if number >= value => format!("below {value}"),
            (_, Some(Bound { value, .. })) if number > value => format!("at most {value}"),
            _ => return,
        };
        self.findings.report(
            OUT_OF_RANGE,
            value,
            format!("{} is {}, but must be {demand}", value.label(), value.shown()),
        );
    }

    fn size(&mut self, value: Cursor<'a>, limits: &Limits) {
        let (size, unit) = match value.value() {
            Value::Str(text) => (text.chars().count(), "characters"),
            Value::List(items) => (items.len(), "items"),
            Value::Map(_) => (value.entries().filter(|(_, value)| value.exists()).count(), "entries"),
            _ => return,
        };
        let fault = match (size as u64, limits.min_size, limits.max_size) {
            (0, Some(1), _) => "cannot be empty".into(),
            (size, Some(least), _) if size < least => format!("needs at least {least} {unit}, but has {size}"),
            (size, _, Some(most)) if size > most => format!("has {size} {unit}, above the limit of {most}"),
            _ => return,
        };
        self.findings.report(SIZE, value, format!("{} {fault}", value.label()));
    }

    fn unique_items(&mut self, list: Cursor<'a>, identity: &'a Identity) {
        if *identity == Identity::Position || list.len() < 2 {
            return;
        }
        let mut seen = FxHashMap::default();
        for item in list.items() {
            let (key, marked, what) = match identity {
                Identity::Keys(keys) if item.is_map() => {
                    let key = keys.iter().map(|key| yaml::write::json(item.entry(key))).collect::<Vec<_>>();
                    let marked = keys.iter().map(|key| item.entry(key)).find(|field| field.is_written());
                    (key, marked.unwrap_or(item), listed(keys, "and"))
                }
                _ => (vec![yaml::write::json(item)], item, "value".into()),
            };
            if let Some(first) = seen.insert(key, marked) {
                self.findings
                    .report(DUPLICATE_ITEM, marked, format!("two items of {} have the same {what}", list.label()))
                    .related(first, "the other is here")
                    .fix(Fix::needs_review("Remove this item").remove(item));
            }
        }
    }
}
