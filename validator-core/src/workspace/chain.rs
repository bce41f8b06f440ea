//! What the cluster would make of the object under the caret.

use super::Workspace;
use super::file::{File, Slot};
use crate::api::{Chain, Demand, Line, Link, Origin, Position};
use crate::check::{self, Checked, Count};
use crate::findings::{Part, Site};
use crate::formats::quantity::Quantity;
use crate::rules::{meta, pod, trainer};
use crate::tree::{Form, Place, Supplier};
use crate::yaml;

/// The most lines given for one link, which a CRD would pass.
const MOST_LINES: usize = 5000;

impl Workspace {
    /// The object at a position and all that is generated from it.
    pub fn chain(&self, name: &str, position: Position) -> Option<Chain> {
        let (address, offset) = self.document_at(name, position)?;
        let (file, slot) = self.slot(address);
        self.examine(address, |examined| {
            let begun =
                examined.objects.partition_point(|object| object.written.place().value.get().start as usize <= offset);
            let object = examined.objects.get(begun.saturating_sub(1)).filter(|object| !object.links.is_empty())?;
            let mut links: Vec<Link> = Vec::new();
            for link in &object.links {
                let mut earlier = std::iter::successors(link.parent, |&parent| links[parent].parent);
                let failure = link.failure.clone().filter(|_| earlier.all(|parent| links[parent].failure.is_none()));
                links.push(Link {
                    parent: link.parent,
                    kind: link.object.entry("kind").str().unwrap_or("Juju pod spec").into(),
                    name: meta::effective_name(link.object).text().into(),
                    count: if let Count::Times(count) = link.count { Some(count.max(0) as u64) } else { None },
                    failure,
                    lines: self.lines(link, object, file, slot),
                });
            }
            Some(Chain { links, demand: demand(&object.links) })
        })
    }

    fn lines<'a>(&self, link: &check::Link<'a>, owner: &Checked<'a>, file: &File, slot: &Slot) -> Vec<Line> {
        let remark = trainer::remark_on(link.object).map(|text| Line { text, origin: Origin::Runtime, source: None });
        let mut lines = Vec::from_iter(remark);
        yaml::write::yaml(link.object, |text, place| match lines.len() {
            ..MOST_LINES => {
                let is_traceable = place.form != Form::Unwritten && (!place.derived || place.parent().is_some());
                let source = is_traceable.then(|| self.location(&Site::of(place, Part::Value), file, slot)).flatten();
                lines.push(Line { text: text.into(), origin: origin(place, owner), source });
            }
            MOST_LINES => {
                lines.push(Line { text: "# The rest is not shown.".into(), origin: Origin::Default, source: None })
            }
            _ => {}
        });
        lines
    }
}

fn origin<'a>(place: &'a Place<'a>, owner: &Checked<'a>) -> Origin {
    let own = owner.written.place();
    let is_own = place.source().id == own.source().id && place.ancestry().any(|outer| std::ptr::eq(outer, own));
    match place.supplier {
        Supplier::Author if place.form == Form::Unwritten => Origin::Operator,
        Supplier::Author if is_own => Origin::Author,
        Supplier::Author | Supplier::Stock => Origin::Runtime,
        Supplier::Default | Supplier::Stored => Origin::Default,
        Supplier::Controller => Origin::Operator,
    }
}

fn demand(links: &[check::Link<'_>]) -> Option<Demand> {
    let (mut demand, mut cpu, mut memory, mut gpus) = (None::<Demand>, Quantity::ZERO, Quantity::ZERO, Quantity::ZERO);
    for link in links.iter().filter(|link| link.is_pod()) {
        let demand = demand.get_or_insert_default();
        let mut pods = 1_i64;
        for maker in std::iter::successors(Some(link), |link| link.parent.map(|parent| &links[parent])) {
            match maker.count {
                Count::Times(count) => pods = pods.saturating_mul(count.max(0)),
                Count::PerNode => demand.per_node = true,
            }
        }
        demand.pods = demand.pods.saturating_add(pods as u64);
        for (resource, amount) in pod::effective_requests(link.object.entry("spec")) {
            let total = match resource {
                "cpu" => &mut cpu,
                "memory" => &mut memory,
                _ if resource.contains("gpu") && !resource.contains("mem") && !resource.contains("core") => &mut gpus,
                _ => continue,
            };
            *total = total.plus(amount.times(pods));
        }
    }
    let gpus = gpus.units().clamp(0, u64::MAX.into()) as u64;
    demand.map(|demand| Demand { cpu: cpu.to_string(), memory: memory.to_string(), gpus, ..demand })
}
