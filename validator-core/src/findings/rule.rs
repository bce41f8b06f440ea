//! The declaration of a rule.

use crate::api::{Severity, Stage};

/// One kind of fault. [`crate::rules()`] lists them all.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rule {
    /// The permanent name, such as `pod/request-above-limit`.
    pub id: &'static str,
    /// The usual severity. A finding may be milder, where the cluster could still accept it.
    pub severity: Severity,
    /// The stage when the author's own object breaks the rule; in a generated one, `Apply` becomes `Runtime`.
    pub stage: Stage,
    /// The project and file that enforce the rule.
    pub upstream: &'static str,
    pub(crate) doc: &'static str,
}

impl Rule {
    /// What the rule demands and why, in Markdown. The first sentence is a summary.
    pub fn explanation(&self) -> String {
        self.doc.lines().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
    }

    /// The first sentence of the explanation, on one line.
    pub fn summary(&self) -> String {
        let text = self.explanation().replace('\n', " ");
        text.find(". ").map_or(text.as_str(), |stop| &text[..=stop]).into()
    }

    /// A manifest that breaks the rule, with a comment that marks the place.
    pub fn example(&self) -> Option<&'static str> {
        crate::schema::doc(self.id)
    }
}

/// Declares a module's rules and lists them as its `RULES`. The doc comments become the reference.
macro_rules! rules {
    (upstream: $upstream:literal; $($(#[doc = $doc:literal])+ $name:ident = $id:literal, $severity:ident, $stage:ident;)+) => {
        $(
            $(#[doc = $doc])+
            pub(crate) const $name: &$crate::findings::Rule = &$crate::findings::Rule {
                id: $id,
                severity: $crate::api::Severity::$severity,
                stage: $crate::api::Stage::$stage,
                upstream: $upstream,
                doc: concat!($($doc, "\n"),+),
            };
        )+
        pub(crate) const RULES: &[&$crate::findings::Rule] = &[$($name),+];
    };
}
pub(crate) use rules;
