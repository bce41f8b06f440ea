//! The little that is kept of each object for the rules between objects.

use super::controllers::{self, Controller};
use super::{references, selectors};
use crate::check::{Checked, group_of};
use crate::tree::{Cursor, Value};

#[derive(Debug, Default)]
pub(crate) enum Facts {
    #[default]
    None,
    /// Anything that is a pod or generates some.
    Workload(Box<[PodFacts]>, Option<Controller>),
    Service(Box<ServiceFacts>),
    /// The keys of a ConfigMap or Secret.
    Keys(Words),
    /// Service and port, for each backend.
    Ingress(Words),
    /// Kind and name of the target.
    Autoscaler(Words),
}

#[derive(Debug)]
pub(crate) struct PodFacts {
    /// Key and value, for each label.
    pub labels: Words,
    pub port_names: Words,
    /// Kind, name and key, for each key that it needs.
    pub needed_keys: Words,
}

#[derive(Debug)]
pub(crate) struct ServiceFacts {
    /// Key and value, for each entry.
    pub selector: Words,
    /// Name, number and target's name, for each port.
    pub ports: Words,
}

/// Strings in one allocation.
#[derive(Debug, Default)]
pub(crate) struct Words(Box<str>);

impl Words {
    fn of<'w>(words: impl IntoIterator<Item = &'w str>) -> Self {
        let mut joined = String::with_capacity(256);
        for word in words {
            // A NUL is legal in no name, so cutting there cannot confuse two legal ones.
            joined.push_str(until_nul(word));
            joined.push('\0');
        }
        Self(joined.as_str().into())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let mut rest = &*self.0;
        std::iter::from_fn(move || {
            let word = until_nul(rest);
            rest = rest.get(word.len() + 1..)?;
            Some(word)
        })
    }

    pub fn rows<const WIDTH: usize>(&self) -> impl Iterator<Item = [&str; WIDTH]> {
        let mut words = self.iter().peekable();
        std::iter::from_fn(move || {
            words.peek().is_some().then(|| std::array::from_fn(|_| words.next().unwrap_or_default()))
        })
    }
}

/// On words this short, a plain loop beats a vector search.
fn until_nul(text: &str) -> &str {
    &text[..text.bytes().position(|byte| byte == 0).unwrap_or(text.len())]
}

impl Facts {
    pub fn of(checked: &Checked<'_>) -> Self {
        let object = stored(checked);
        let spec = object.entry("spec");
        match (group_of(object.entry("apiVersion").text()), object.entry("kind").text()) {
            _ if checked.links.is_empty() => Self::None,
            ("", "Service") if spec.entry("type").text() != "ExternalName" => {
                let ports = spec
                    .entry("ports")
                    .items()
                    .flat_map(|port| ["name", "port", "targetPort"].map(|field| port_word(port.entry(field))));
                let ports = Words::of(ports.collect::<Vec<_>>().iter().map(String::as_str));
                Self::Service(Box::new(ServiceFacts { selector: pairs(spec.entry("selector")), ports }))
            }
            ("", "ConfigMap" | "Secret") => Self::Keys(Words::of(references::keys_of(object))),
            ("networking.k8s.io", "Ingress") => {
                let backends: Vec<_> =
                    references::backends(object).map(|(service, port)| (service.text(), port_word(port))).collect();
                Self::Ingress(Words::of(backends.iter().flat_map(|(service, port)| [service, port.as_str()])))
            }
            ("autoscaling", "HorizontalPodAutoscaler") => Self::Autoscaler(Words::of(
                ["kind", "name"].map(|field| spec.entry("scaleTargetRef").entry(field).text()),
            )),
            _ => match pods(checked).map(PodFacts::of).collect::<Box<[_]>>() {
                pods if pods.is_empty() => Self::None,
                pods => Self::Workload(pods, controllers::identify(object)),
            },
        }
    }

    pub(super) fn pods(&self) -> &[PodFacts] {
        if let Self::Workload(pods, _) = self { pods } else { &[] }
    }
}

impl PodFacts {
    fn of(pod: Cursor<'_>) -> Self {
        Self {
            labels: pairs(pod.entry("metadata").entry("labels")),
            port_names: Words::of(selectors::port_names(pod)),
            needed_keys: Words::of(
                references::needed_keys(pod)
                    .into_iter()
                    .flat_map(|needed| [needed.kind, needed.name, needed.key.text()]),
            ),
        }
    }
}

fn pairs(map: Cursor<'_>) -> Words {
    Words::of(map.entries().flat_map(|(key, value)| [key, value.text()]))
}

/// A port's name, or `#` and its number, which no name can be.
fn port_word(port: Cursor<'_>) -> String {
    if let Value::Int(number) = port.value() { format!("#{number}") } else { port.text().into() }
}

/// The object as the server would store it.
pub(super) fn stored<'a>(checked: &Checked<'a>) -> Cursor<'a> {
    checked.links.first().map_or(checked.written, |link| link.object)
}

/// The pods that an object is or generates.
pub(super) fn pods<'a>(checked: &Checked<'a>) -> impl Iterator<Item = Cursor<'a>> {
    checked.links.iter().filter(|link| link.is_pod()).map(|link| link.object)
}

pub(super) fn containers(pod: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    ["containers", "initContainers"].into_iter().flat_map(move |list| pod.entry("spec").entry(list).items())
}
