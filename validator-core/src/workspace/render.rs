//! The objects that the cluster would generate.

use super::Workspace;
use super::index::Address;
use super::library::Library;
use super::outcome::Examined;
use crate::rules::trainer;
use crate::tree::Arena;
use crate::yaml;

impl Workspace {
    /// The objects that controllers would make of a file's, each as a YAML document without a separator.
    /// One stands for all of its replicas.
    pub fn render(&self, name: &str) -> Vec<String> {
        let mut rendered = Vec::new();
        let Some((position, file)) = self.file(name) else { return rendered };
        for slot in 0..file.slots.len() {
            self.examine(Address::new(position, slot), |examined| {
                let generated = examined.objects.iter().flat_map(|object| object.links.iter().skip(1));
                rendered.extend(generated.map(|link| {
                    let remark = trainer::remark_on(link.object).map(|remark| remark + "\n");
                    remark.unwrap_or_default() + &yaml::write::yaml_string(link.object)
                }));
            });
        }
        rendered
    }

    /// Checks one document again, to look at its trees.
    pub(super) fn examine<T>(&self, address: Address, look: impl for<'a> FnOnce(Examined<'a>) -> T) -> T {
        let (arena, (file, slot)) = (Arena::new(), self.slot(address));
        let library = Library::serving(self, &arena, address.file);
        look(Examined::new(file.source(slot), slot.json, file.role, &library, &arena))
    }
}
