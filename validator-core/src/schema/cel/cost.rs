//! The server refuses a rule whose worst case is too costly. This works out a floor under its estimate:
//! a size that is not plain from the schema counts as nothing, so what is too costly here is so there.

use super::expr::{Access, Expr, Literal, Loop, LoopKind, property_name};
use crate::schema::{Rest, Schema, Type};

/// The most bytes in a request, which bound whatever has no bound of its own.
const REQUEST: u64 = 3 << 20;

/// A cost, and what is known of the value that it buys.
#[derive(Clone, Copy, Default)]
pub(super) struct Estimate<'s> {
    pub cost: u64,
    /// The most bytes, items or entries.
    size: u64,
    schema: Option<&'s Schema>,
}

impl<'s> Estimate<'s> {
    pub fn of(schema: Option<&'s Schema>) -> Self {
        Self { cost: 0, size: schema.map_or(0, largest_size), schema }
    }

    fn sized(size: usize) -> Self {
        Self { size: size as u64, ..Self::default() }
    }

    fn plus(self, cost: u64) -> Self {
        Self { cost: self.cost.saturating_add(cost), ..self }
    }
}

/// How many values of this schema fit in a request.
pub(crate) fn most_in_a_request(schema: &Schema) -> u64 {
    REQUEST / (smallest_json(schema) + 1)
}

fn elements(schema: &Schema) -> Option<&Schema> {
    schema.items().or_else(|| if let Rest::Typed(values) = &schema.object()?.rest { Some(values) } else { None })
}

fn largest_size(schema: &Schema) -> u64 {
    let bound = schema.limits.as_ref().and_then(|limits| limits.max_size);
    match (&schema.ty, elements(schema)) {
        (Type::Str, _) if matches!(schema.format(), "duration" | "date" | "date-time" | "byte") => 0,
        // A character takes up to four bytes.
        (Type::Str | Type::IntOrString, _) => bound.map_or_else(
            || schema.choices().iter().map(|choice| choice.len() as u64).max().unwrap_or(REQUEST - 2),
            |characters| characters.saturating_mul(4),
        ),
        (Type::List(_), Some(items)) => bound.unwrap_or_else(|| (REQUEST - 2) / (smallest_json(items) + 1)),
        (_, Some(values)) => bound.unwrap_or_else(|| (REQUEST - 2) / (smallest_json(values) + 6)),
        _ => 0,
    }
}

fn smallest_json(schema: &Schema) -> u64 {
    match (&schema.ty, schema.format()) {
        (Type::Bool, _) => 4,
        (Type::Int32 | Type::Int64 | Type::Number | Type::IntOrString, _) => 1,
        (Type::Str, "duration") => 3,
        (Type::Str, "date") => 12,
        (Type::Str, "date-time") => 21,
        (Type::Object(object), _) => {
            let required = object.fields().iter().filter(|field| field.required && field.schema.default.is_none());
            2 + required.map(|field| field.name.len() as u64 + smallest_json(&field.schema) + 4).sum::<u64>()
        }
        _ => 2,
    }
}

/// The variables in scope.
pub(super) struct Coster<'s>(pub Vec<Estimate<'s>>);

impl<'s> Coster<'s> {
    pub fn estimate(&mut self, expr: &Expr) -> Estimate<'s> {
        match expr {
            Expr::Literal(Literal::Str(text)) => Estimate::sized(text.chars().count()),
            Expr::Literal(Literal::Pattern(pattern)) => Estimate::sized(pattern.source.chars().count()),
            Expr::Literal(_) => Estimate::default(),
            Expr::Variable(slot) => self.0[*slot].plus(1),
            Expr::Select(operand, field, access) => {
                let operand = self.estimate(operand);
                let schema = operand
                    .schema
                    .filter(|_| *access == Access::Plain)
                    .and_then(|schema| schema.entry(&property_name(field)));
                Estimate::of(schema).plus(operand.cost).plus(schema.is_some().into())
            }
            Expr::Index(parts, access) => {
                let (operand, key) = (self.estimate(&parts[0]), self.estimate(&parts[1]));
                Estimate::of(operand.schema.filter(|_| *access == Access::Plain).and_then(elements))
                    .plus(operand.cost)
                    .plus(key.cost)
                    .plus(1)
            }
            Expr::List(items) => {
                self.total(Estimate::sized(items.len()).plus(10), &mut items.iter().map(|(item, _)| item))
            }
            Expr::Map(entries) => {
                self.total(Estimate::sized(entries.len()).plus(30), &mut entries.iter().map(|(_, value, _)| value))
            }
            Expr::Logic { sides, .. } => self.total(Estimate::default(), &mut sides.iter()),
            Expr::Conditional(parts) => {
                let [test, yes, no] = parts.each_ref().map(|part| self.estimate(part));
                Estimate { cost: yes.cost.max(no.cost), size: yes.size.max(no.size), schema: None }.plus(test.cost)
            }
            Expr::Call { name, method, arguments } => {
                let arguments: Vec<_> = arguments.iter().map(|argument| self.estimate(argument)).collect();
                arguments.iter().fold(call(name, *method, &arguments), |total, argument| total.plus(argument.cost))
            }
            Expr::Loop(repeat) => self.repeat(repeat),
        }
    }

    fn total(&mut self, start: Estimate<'s>, parts: &mut dyn Iterator<Item = &Expr>) -> Estimate<'s> {
        parts.fold(start, |total, part| total.plus(self.estimate(part).cost))
    }

    fn repeat(&mut self, repeat: &Loop) -> Estimate<'s> {
        let (range, scope) = (self.estimate(&repeat.range), self.0.len());
        // A lone variable over a map is its key, to which the server gives no size.
        let value = range.schema.filter(|schema| repeat.pairs || schema.items().is_some()).and_then(elements);
        self.0.extend(repeat.pairs.then(Estimate::default).into_iter().chain([Estimate::of(value)]));
        let (overhead, size) = match repeat.kind {
            LoopKind::All => (3, 0),
            LoopKind::Exists => (4, 0),
            LoopKind::ExistsOne => (2, 0),
            LoopKind::ToList => (12, range.size),
            _ => (1, 0),
        };
        let round = self.total(Estimate::default().plus(overhead), &mut repeat.filter.iter().chain([&repeat.body]));
        self.0.truncate(scope);
        Estimate { cost: round.cost.saturating_mul(range.size), size, schema: None }.plus(range.cost)
    }
}

/// A call's own cost, without that of its arguments.
fn call<'s>(name: &str, method: bool, arguments: &[Estimate<'s>]) -> Estimate<'s> {
    let [first, second] = [0, 1].map(|position| arguments.get(position).copied().unwrap_or_default());
    let scan = |size: u64| size.div_ceil(10);
    let is = |argument: Estimate, ty: fn(&Type) -> bool| argument.schema.is_some_and(|schema| ty(&schema.ty));
    // The server puts no bound on the length of a number as text.
    let is_unbounded = |argument: Estimate| argument.size == u64::MAX;
    let (cost, size) = match name {
        "==" | "!=" | "<" | "<=" | ">" | ">=" => (scan(first.size.min(second.size)), 0),
        "in" if is(second, |ty| matches!(ty, Type::List(_))) => (second.size, 0),
        "string" if is(first, |ty| matches!(ty, Type::Bool | Type::Int32 | Type::Int64 | Type::Number)) => {
            (1, u64::MAX)
        }
        "+" if [first, second].into_iter().any(|side| is_unbounded(side) || is(side, |ty| matches!(ty, Type::Str))) => {
            (scan(first.size.saturating_add(second.size)), first.size.saturating_add(second.size))
        }
        "matches" | "find" | "findAll" if method => {
            (scan(first.size.saturating_add(1)).saturating_mul(second.size.div_ceil(4)), 0)
        }
        "contains" => (scan(first.size).saturating_mul(scan(second.size)), 0),
        "startsWith" | "endsWith" => (scan(second.size), 0),
        "lowerAscii" | "upperAscii" | "substring" | "trim" => (scan(first.size), first.size),
        "split" if arguments.len() == 2 => (first.size.div_ceil(5), first.size),
        "url" | "isIP" | "isCIDR" | "cidr" | "quantity" | "isQuantity" | "semver" | "isSemver" => (scan(first.size), 0),
        "!" | "size" => (1, 0),
        _ => (0, 0),
    };
    Estimate { cost, size, schema: None }
}
