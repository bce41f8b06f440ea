//! The controls for the settings.

use leptos::prelude::*;
use validator_core::{KubernetesVersion, PodSecurity, Profile};

use super::widgets::{button, group, icon, option};
use crate::app::{App, Dialog};
use crate::settings::{self, Settings, Theme};

const LEVELS: [(Option<PodSecurity>, &str, &str); 3] = [
    (None, "Not enforced", "Only a Namespace in your files sets a level."),
    (Some(PodSecurity::Baseline), "Baseline", "Forbids known ways to gain privileges."),
    (Some(PodSecurity::Restricted), "Restricted", "Also demands hardening, such as a non-root user."),
];

pub fn version_picker(app: App) -> AnyView {
    let choose = move |event| {
        if let Ok(version) = event_target_value(&event).parse() {
            settings::change(app, |settings| settings.cluster.kubernetes_version = version);
        }
    };
    let options = KubernetesVersion::all().rev().map(|version| {
        let selected = move || app.settings.read().cluster.kubernetes_version == version;
        view! { <option prop:selected=selected>{version.to_string()}</option> }
    });
    view! {
        <label class="version">
            <span>"Kubernetes"</span>
            <select aria-label="Kubernetes version" on:change=choose>{options.collect_view()}</select>
            {icon("down")}
        </label>
    }
    .into_any()
}

/// Whatever changes the verdict stays in sight.
pub fn badges(app: App) -> AnyView {
    (move || {
        let cluster = app.settings.read().cluster.clone();
        let level = LEVELS.iter().find(|(level, ..)| level.is_some() && *level == cluster.pod_security);
        let profile = cluster.profiles.contains(&Profile::TrainerInstall).then_some("Trainer install");
        let labels = level.map(|(_, label, _)| *label).into_iter().chain(profile);
        labels.map(|label| button("chip", "", label, move || app.show(Dialog::Cluster))).collect::<Vec<_>>()
    })
    .into_any()
}

pub fn form(app: App) -> AnyView {
    let Settings { theme: current_theme, cluster, .. } = app.settings.get_untracked();
    let levels = LEVELS.map(|(level, label, note)| {
        let choose = move |_| settings::change(app, |settings| settings.cluster.pod_security = level);
        option(Some("level"), label, note, level == cluster.pod_security, Box::new(choose))
    });
    let toggle = move |on: bool| {
        settings::change(app, |settings| {
            settings.cluster.profiles = Vec::from_iter(on.then_some(Profile::TrainerInstall))
        });
    };
    let note = "These files install Kubeflow Trainer on tainted nodes, so its controllers need tolerations.";
    let profile = option(None, "Trainer install", note, !cluster.profiles.is_empty(), Box::new(toggle));
    let themes = [(Theme::System, "Like the system"), (Theme::Light, "Light"), (Theme::Dark, "Dark")];
    let themes = themes.map(|(theme, label)| {
        let choose = move |_| settings::change(app, |settings| settings.theme = theme);
        option(Some("theme"), label, "", theme == current_theme, Box::new(choose))
    });
    view! {
        <div class="dialog-body">
            {group("Pod Security", levels.into())}
            {group("Profile", vec![profile])}
            <div class="side-by-side">{group("Theme", themes.into())}</div>
        </div>
        <div class="dialog-actions">{button("primary", "", "Done", move || app.close_dialog())}</div>
    }
    .into_any()
}
