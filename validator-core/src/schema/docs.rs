//! Descriptions of types and fields, and the rules' examples. Checking needs none of them.
//!
//! They are a third of the download, so in a browser they are not compiled in: the worker fetches
//! the build's `docs.txt` after its first check and hands it over.

use std::sync::OnceLock;

/// By key, in order.
static DOCS: OnceLock<Vec<(&str, &str)>> = OnceLock::new();

/// The description of `TYPE` or `TYPE.FIELD`, or the example of a rule.
pub(crate) fn doc(key: &str) -> Option<&'static str> {
    #[cfg(not(target_arch = "wasm32"))]
    DOCS.get_or_init(|| records(include_str!(concat!(env!("OUT_DIR"), "/docs.txt"))));
    let docs = DOCS.get()?;
    docs.binary_search_by_key(&key, |&(key, _)| key).ok().map(|position| docs[position].1)
}

/// Supplies the build's `docs.txt`. Only the editor's worker calls this.
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub fn lend_descriptions(text: String) {
    DOCS.get_or_init(|| records(text.leak()));
}

fn records(text: &str) -> Vec<(&str, &str)> {
    text.split('\u{1e}').filter_map(|record| record.split_once('\u{1f}')).collect()
}
