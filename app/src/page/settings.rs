//! The cluster to judge by, and the page's look.

use leptos::prelude::*;
use protocol::{Change, MAX_FILE_BYTES};
use serde::{Deserialize, Serialize};
use validator_core::{Columns, KubernetesVersion, Options, PodSecurity, Profile};

use crate::app::App;
use crate::{checker, glue, served, storage};

const VERSION: u32 = 1;
const KEY: &str = "specwright.settings";

#[derive(Clone, Default)]
pub struct Settings {
    pub theme: Theme,
    pub cluster: Cluster,
    /// What `specwright open` was configured with. The page has controls for only a part of it.
    pub served: Options,
}

/// The options that the page has controls for.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cluster {
    pub kubernetes_version: KubernetesVersion,
    pub pod_security: Option<PodSecurity>,
    pub profiles: Vec<Profile>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    theme: Theme,
    cluster: Cluster,
}

impl Settings {
    pub fn load() -> Self {
        let record = storage::read(storage::lasting(), KEY).and_then(|raw| glue::from_json::<Record>(&raw));
        match record {
            Some(Record { version: VERSION, theme, cluster }) => Self { theme, cluster, ..Self::default() },
            _ => Self::default(),
        }
    }

    pub fn options(&self) -> Options {
        let mut options = self.served.clone();
        options.kubernetes_version = self.cluster.kubernetes_version;
        options.pod_security = self.cluster.pod_security;
        options.profiles.clone_from(&self.cluster.profiles);
        options.columns = Columns::Utf16;
        options.max_file_bytes = MAX_FILE_BYTES;
        options
    }
}

impl From<&Options> for Cluster {
    fn from(options: &Options) -> Self {
        Self {
            kubernetes_version: options.kubernetes_version,
            pod_security: options.pod_security,
            profiles: options.profiles.clone(),
        }
    }
}

/// Makes Monaco, the page and the worker follow the settings.
pub fn apply(app: App) {
    let settings = app.settings.get_untracked();
    glue::set_theme(match settings.theme {
        Theme::System => None,
        Theme::Light => Some("light"),
        Theme::Dark => Some("dark"),
    });
    checker::tell(app, Change::Options(settings.options()));
}

/// Changes the settings, for later visits too.
pub fn change(app: App, change: impl FnOnce(&mut Settings)) {
    app.settings.update(change);
    apply(app);
    let Settings { theme, cluster, .. } = app.settings.get_untracked();
    // A served project's cluster is its own business.
    let cluster = if served::is_connected() { Settings::load().cluster } else { cluster };
    storage::write(storage::lasting(), KEY, &glue::to_json(&Record { version: VERSION, theme, cluster }));
}
