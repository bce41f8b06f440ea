//! Checking an expression against its schema, as the server does when it takes a CRD.
//! Where the type of something is in doubt it is `dyn`, which fits everywhere.

use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::expr::{Access, Expr, Literal, Loop, LoopKind, property_name};
use super::signatures::{self, Overload};
use crate::formats::duration;
use crate::formats::text::{nearest, quoted};
use crate::schema::{Field, Object, Rest, Schema, Type};

#[derive(Clone)]
pub(super) enum Ty<'s> {
    Dyn,
    Simple(&'static str),
    List(Rc<Self>),
    Optional(Rc<Self>),
    /// The keys are always simple or `dyn`, so that a type cannot double in size at each loop.
    Map(&'static str, Rc<Self>),
    Struct(&'s Object),
}

const BOOL: Ty = Ty::Simple("bool");

type Typed<T> = Result<T, String>;

impl<'s> Ty<'s> {
    pub fn of(schema: &'s Schema) -> Self {
        match &schema.ty {
            Type::Bool => BOOL,
            Type::Int32 | Type::Int64 => Self::Simple("int"),
            Type::Number => Self::Simple("double"),
            Type::Str => Self::Simple(match schema.format() {
                "byte" => "bytes",
                "duration" => "duration",
                "date" | "date-time" => "timestamp",
                _ => "string",
            }),
            Type::List(items) => Self::List(Self::of(items).into()),
            Type::Object(object) => match &object.rest {
                Rest::Typed(values) => Self::Map("string", Self::of(values).into()),
                _ => Self::Struct(object),
            },
            _ => Self::Dyn,
        }
    }

    pub fn optional(self) -> Self {
        Self::Optional(self.into())
    }

    /// Whether it is one of these simple types.
    pub fn is(&self, names: &[&str]) -> bool {
        matches!(self, Self::Simple(name) if names.contains(name))
    }

    pub fn is_scalar(&self) -> bool {
        self.is(&["bool", "int", "uint", "double", "duration", "timestamp"])
    }

    fn simple(name: &'static str) -> Self {
        if name == "dyn" { Self::Dyn } else { Self::Simple(name) }
    }

    fn key_name(&self) -> &'static str {
        if let Self::Simple(name) = self { name } else { "dyn" }
    }

    /// The type that fits both, if there is one.
    pub fn join(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            (Self::Dyn, _) | (_, Self::Dyn) => Self::Dyn,
            (Self::Simple(left), Self::Simple(right)) if left == right => self.clone(),
            (Self::List(left), Self::List(right)) => Self::List(left.join(right)?.into()),
            (Self::Optional(left), Self::Optional(right)) => left.join(right)?.optional(),
            (Self::Map(left_keys, left), Self::Map(right_keys, right)) => {
                Self::Map(Self::simple(left_keys).join(&Self::simple(right_keys))?.key_name(), left.join(right)?.into())
            }
            (Self::Struct(left), Self::Struct(right)) if std::ptr::eq(*left, *right) => self.clone(),
            (Self::Struct(_), Self::Struct(_)) => Self::Dyn,
            _ => return None,
        })
    }
}

impl fmt::Display for Ty<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dyn => formatter.write_str("dyn"),
            Self::Simple(name) => formatter.write_str(name),
            Self::List(items) => write!(formatter, "list({items})"),
            Self::Optional(value) => write!(formatter, "optional({value})"),
            Self::Map(keys, values) => write!(formatter, "map({keys}, {values})"),
            Self::Struct(_) => formatter.write_str("object"),
        }
    }
}

/// The type of each part of an expression, by its address.
#[derive(Default)]
pub(super) struct Types<'s>(FxHashMap<*const Expr, Ty<'s>>);

impl<'s> Types<'s> {
    /// `variables` has the types of those that the expression starts with.
    pub fn check(body: &Expr, variables: Vec<Ty<'s>>) -> Typed<Self> {
        let mut checker = Checker { variables, types: Self::default() };
        checker.type_of(body).map(|_| checker.types)
    }

    pub fn of(&self, part: &Expr) -> &Ty<'s> {
        self.0.get(&std::ptr::from_ref(part)).unwrap_or(const { &Ty::Dyn })
    }
}

struct Checker<'s> {
    variables: Vec<Ty<'s>>,
    types: Types<'s>,
}

impl<'s> Checker<'s> {
    fn type_of(&mut self, expr: &Expr) -> Typed<Ty<'s>> {
        let found = match expr {
            Expr::Literal(literal) => literal_type(literal),
            Expr::Variable(slot) => Ok(self.variables[*slot].clone()),
            Expr::Select(operand, field, access) => {
                accessed(self.type_of(operand)?, *access, &|operand| select(operand, field))
            }
            Expr::Index(parts, access) => {
                let key = self.type_of(&parts[1])?;
                accessed(self.type_of(&parts[0])?, *access, &|operand| index(operand, &key))
            }
            Expr::List(items) => {
                Ok(Ty::List(self.common(&mut items.iter().map(|(item, optional)| (item, *optional)))?.into()))
            }
            Expr::Map(entries) => {
                let keys = self.common(&mut entries.iter().map(|(key, ..)| (key, false)))?;
                Ok(Ty::Map(
                    keys.key_name(),
                    self.common(&mut entries.iter().map(|(_, value, optional)| (value, *optional)))?.into(),
                ))
            }
            Expr::Logic { sides, .. } => self.condition(&sides[0]).and_then(|_| self.condition(&sides[1])),
            Expr::Conditional(parts) => self.conditional(parts),
            Expr::Call { name, method, arguments } => self.call(name, *method, arguments),
            Expr::Loop(repeat) => self.repeat(repeat),
        }?;
        self.types.0.insert(expr, found.clone());
        Ok(found)
    }

    fn condition(&mut self, expr: &Expr) -> Typed<Ty<'s>> {
        let found = self.type_of(expr)?;
        found.join(&BOOL).map(|_| BOOL).ok_or_else(|| format!("a condition is of type `{found}`, not `bool`"))
    }

    fn conditional(&mut self, [test, yes, no]: &[Expr; 3]) -> Typed<Ty<'s>> {
        self.condition(test)?;
        let (yes, no) = (self.type_of(yes)?, self.type_of(no)?);
        yes.join(&no).ok_or_else(|| format!("the two sides of `? :` are of types `{yes}` and `{no}`"))
    }

    fn common(&mut self, elements: &mut dyn Iterator<Item = (&Expr, bool)>) -> Typed<Ty<'s>> {
        let mut common: Option<Ty> = None;
        for (element, optional) in elements {
            let found = match self.type_of(element)? {
                Ty::Optional(value) if optional => Ty::clone(&value),
                other => other,
            };
            common = Some(common.map_or(found.clone(), |common| common.join(&found).unwrap_or(Ty::Dyn)));
        }
        Ok(common.unwrap_or(Ty::Dyn))
    }

    fn call(&mut self, name: &str, method: bool, arguments: &[Expr]) -> Typed<Ty<'s>> {
        let mut types = Vec::with_capacity(arguments.len());
        for argument in arguments {
            types.push(self.type_of(argument)?);
        }
        match (name, arguments) {
            ("duration", [Expr::Literal(Literal::Str(text))]) if duration::parse(text).is_none() => {
                Err(format!("{} is not a duration", quoted(text)))
            }
            _ => resolve(name, method, &types),
        }
    }

    fn repeat(&mut self, repeat: &Loop) -> Typed<Ty<'s>> {
        let range = self.type_of(&repeat.range)?;
        let on_optional = matches!(repeat.kind, LoopKind::OptionalMap | LoopKind::OptionalFlatMap);
        let (key, value) = match &range {
            Ty::Dyn => (Ty::Dyn, Ty::Dyn),
            Ty::List(items) if !on_optional => (Ty::Simple("int"), Ty::clone(items)),
            Ty::Map(keys, values) if !on_optional => (Ty::simple(keys), Ty::clone(values)),
            Ty::Optional(value) if on_optional => (Ty::Dyn, Ty::clone(value)),
            _ => return Err(format!("it loops over a value of type `{range}`")),
        };
        let scope = self.variables.len();
        self.variables.push(if repeat.pairs || matches!(range, Ty::Map(..)) { key.clone() } else { value.clone() });
        self.variables.extend(repeat.pairs.then_some(value));
        repeat.filter.as_ref().map(|filter| self.condition(filter)).transpose()?;
        let result = match repeat.kind {
            LoopKind::All | LoopKind::Exists | LoopKind::ExistsOne => self.condition(&repeat.body)?,
            LoopKind::ToList => Ty::List(self.type_of(&repeat.body)?.into()),
            LoopKind::ToMap => Ty::Map(key.key_name(), self.type_of(&repeat.body)?.into()),
            LoopKind::ToEntries | LoopKind::OptionalFlatMap => self.type_of(&repeat.body)?,
            LoopKind::OptionalMap => self.type_of(&repeat.body)?.optional(),
            LoopKind::SortBy => self.type_of(&repeat.body).map(|_| range)?,
        };
        self.variables.truncate(scope);
        Ok(result)
    }
}

fn literal_type<'s>(literal: &Literal) -> Typed<Ty<'s>> {
    Ok(Ty::simple(match literal {
        Literal::Pattern(pattern) if let Some(fault) = pattern.fault() => {
            return Err(format!("the pattern {} {fault}", quoted(&pattern.source)));
        }
        Literal::Null => "dyn",
        Literal::Bool(_) => "bool",
        Literal::Int(_) => "int",
        Literal::Uint(_) => "uint",
        Literal::Double(_) => "double",
        Literal::Str(_) | Literal::Pattern(_) => "string",
        Literal::Bytes(_) => "bytes",
        Literal::Type(_) => "type",
    }))
}

/// A look-up in an optional value is optional too.
fn accessed<'s>(operand: Ty<'s>, access: Access, look_up: &dyn Fn(&Ty<'s>) -> Typed<Ty<'s>>) -> Typed<Ty<'s>> {
    let found = look_up(if let Ty::Optional(inner) = &operand { inner } else { &operand })?;
    Ok(match (access, operand) {
        (Access::Presence, _) => BOOL,
        (Access::Optional, _) | (_, Ty::Optional(_)) => found.optional(),
        _ => found,
    })
}

fn select<'s>(operand: &Ty<'s>, name: &str) -> Typed<Ty<'s>> {
    match operand {
        Ty::Dyn | Ty::Optional(_) => Ok(Ty::Dyn),
        Ty::Map(_, values) => Ok(Ty::clone(values)),
        // Of the resource's own metadata, a rule sees only the name.
        Ty::Struct(object) if name == "metadata" && !object.embedded && object.field(name).is_some_and(is_built_in) => {
            Ok(Ty::Simple("metadata"))
        }
        Ty::Simple("metadata") if matches!(name, "name" | "generateName") => Ok(Ty::Simple("string")),
        Ty::Simple("metadata") => Err("of `metadata`, a rule can read only `name` and `generateName`".into()),
        Ty::Struct(object) => object.field(&property_name(name)).map(|field| Ty::of(&field.schema)).ok_or_else(|| {
            let guess = nearest(name, object.fields().iter().map(|field| field.name.as_str()));
            format!("the schema has no field {}{}", quoted(name), suggestion(guess))
        }),
        _ => Err(format!("a value of type `{operand}` has no field {}", quoted(name))),
    }
}

fn is_built_in(field: &Field) -> bool {
    matches!(field.schema.ty, Type::Named(_))
}

fn index<'s>(operand: &Ty<'s>, key: &Ty<'s>) -> Typed<Ty<'s>> {
    match operand {
        Ty::Dyn => Ok(Ty::Dyn),
        Ty::List(items) if key.join(&Ty::Simple("int")).is_some() => Ok(Ty::clone(items)),
        Ty::Map(keys, values) if key.join(&Ty::simple(keys)).is_some() => Ok(Ty::clone(values)),
        _ => Err(format!("a value of type `{operand}` cannot be indexed by `{key}`")),
    }
}

fn suggestion(guess: Option<&str>) -> String {
    guess.map(|guess| format!("; did you mean {}?", quoted(guess))).unwrap_or_default()
}

fn resolve<'s>(name: &str, method: bool, arguments: &[Ty<'s>]) -> Typed<Ty<'s>> {
    let overloads = signatures::overloads(name);
    if overloads.is_empty() {
        return Err(format!("there is no function {}{}", quoted(name), suggestion(nearest(name, signatures::names()))));
    }
    let results =
        overloads.iter().filter(|overload| overload.method == method).filter_map(|overload| apply(overload, arguments));
    results.reduce(|left, right| left.join(&right).unwrap_or(Ty::Dyn)).ok_or_else(|| {
        let types: Vec<_> = arguments.iter().map(Ty::to_string).collect();
        match types.split_first() {
            Some((receiver, rest)) if method => format!("`{receiver}` has no method `{name}({})`", rest.join(", ")),
            _ => format!("`{name}` does not take `({})`", types.join(", ")),
        }
    })
}

/// What `A` and `B` stand for in one call.
type Bindings<'s> = [Option<Ty<'s>>; 2];

fn apply<'s>(overload: &Overload, arguments: &[Ty<'s>]) -> Option<Ty<'s>> {
    let mut bindings = Bindings::default();
    let fits = overload.parameters.len() == arguments.len()
        && overload
            .parameters
            .iter()
            .zip(arguments)
            .all(|(parameter, argument)| bind(parameter, argument, &mut bindings));
    fits.then(|| instantiate(overload.result, &bindings))
}

fn bind<'s>(parameter: &str, argument: &Ty<'s>, bindings: &mut Bindings<'s>) -> bool {
    let (head, rest) = parameter.split_once(':').unwrap_or((parameter, ""));
    match (head, argument) {
        ("A" | "B", _) => {
            let bound = &mut bindings[usize::from(head == "B")];
            *bound = bound.as_ref().map_or(Some(argument.clone()), |bound| bound.join(argument));
            bound.is_some()
        }
        (_, Ty::Dyn) => rest.split(':').all(|inner| inner.is_empty() || bind(inner, argument, bindings)),
        ("N" | "M", Ty::Simple(name)) => matches!(*name, "int" | "uint" | "double"),
        ("list", Ty::List(inner)) | ("optional", Ty::Optional(inner)) => bind(rest, inner, bindings),
        ("map", Ty::Map(keys, values)) => rest
            .split_once(':')
            .is_some_and(|(key, value)| bind(key, &Ty::simple(keys), bindings) && bind(value, values, bindings)),
        (_, Ty::Simple(name)) => head == *name,
        _ => false,
    }
}

fn instantiate<'s>(result: &'static str, bindings: &Bindings<'s>) -> Ty<'s> {
    match result.split_once(':') {
        Some(("list", items)) => Ty::List(instantiate(items, bindings).into()),
        Some(("map", rest)) if let Some((keys, values)) = rest.split_once(':') => {
            Ty::Map(keys, instantiate(values, bindings).into())
        }
        Some((_, value)) => instantiate(value, bindings).optional(),
        None if result == "A" => bindings[0].clone().unwrap_or(Ty::Dyn),
        None => Ty::simple(result),
    }
}
