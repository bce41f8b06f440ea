//! Joins k8s-openapi's types with `schemas/` into the tables that `src/schema/catalog.rs` includes.

mod built_in;
mod examples;
mod written;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

struct Catalog {
    kinds: Vec<Value>,
    types: BTreeMap<String, Value>,
}

fn main() {
    println!("cargo::rerun-if-changed=schemas");
    println!("cargo::rerun-if-changed=rule-examples");
    let mut catalog = built_in::catalog();
    written::merge(&mut catalog, &yaml_files(Path::new("schemas")));

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // `scripts/bench` makes the peers' schemas from this.
    let whole = serde_json::json!({"kinds": catalog.kinds, "types": catalog.types});
    fs::write(out.join("catalog.json"), whole.to_string()).expect("OUT_DIR is writable");

    let mut docs = take_docs(&mut catalog);
    docs.extend(examples::by_rule(&yaml_files(Path::new("rule-examples"))));
    let records: String = docs.iter().flat_map(|(key, text)| ["\u{1e}", key, "\u{1f}", text]).collect();

    fs::write(out.join("docs.txt"), records).expect("OUT_DIR is writable");
    fs::write(out.join("catalog.rs"), tables(&catalog)).expect("OUT_DIR is writable");
}

fn yaml_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display())) {
        let path = entry.expect("the folder is readable").path();
        if path.is_dir() {
            files.extend(yaml_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "yaml") {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Descriptions are most of the bytes, and checking needs none of them.
fn take_docs(catalog: &mut Catalog) -> BTreeMap<String, String> {
    let mut docs = BTreeMap::new();
    let mut take = |key: String, described: &mut Value| {
        if let Some(Value::String(doc)) = described.as_object_mut().and_then(|described| described.remove("doc")) {
            docs.insert(key, doc.trim().to_owned());
        }
    };
    for (name, ty) in &mut catalog.types {
        take(name.clone(), ty);
        for (field_name, field) in ty["fields"].as_object_mut().into_iter().flatten() {
            take(format!("{name}.{field_name}"), field);
        }
    }
    docs
}

fn tables(catalog: &Catalog) -> String {
    let mut code =
        format!("const TYPE_COUNT: usize = {};\nstatic TYPES: [(&str, &str); TYPE_COUNT] = [\n", catalog.types.len());
    for (name, ty) in &catalog.types {
        writeln!(code, "({name:?}, {:?}),", ty.to_string()).expect("a string takes any text");
    }
    code += "];\nstatic KINDS: &[Listed] = &[\n";
    let mut kinds: Vec<_> = catalog.kinds.iter().collect();
    kinds.sort_by_key(|kind| (kind["kind"].as_str(), kind["apiVersion"].as_str()));
    for kind in kinds {
        let id = catalog.types.keys().position(|name| kind["type"] == *name);
        let id = id.unwrap_or_else(|| panic!("no such type in {kind}"));
        let core = match &kind["core"] {
            Value::Null => "None".into(),
            core => format!(
                "Some(CoreTypes {{ version: {}, keys: {}, string_quantities: {}, enums: {} }})",
                core["version"],
                core["keys"] == true,
                core["stringQuantities"] == true,
                core["enums"] == true
            ),
        };
        let (api_version, name, namespaced) = (&kind["apiVersion"], &kind["kind"], &kind["namespaced"]);
        writeln!(code, "Listed {{ api_version: {api_version}, kind: {name}, id: TypeId({id}), namespaced: {namespaced}, core: {core} }},")
            .expect("a string takes any text");
    }
    code + "];\n"
}
