//! The command line's grammar.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use validator_core::{KubernetesVersion, PodSecurity, Profile};

/// Checks Kubernetes manifests as a cluster would, with no cluster.
#[derive(Parser)]
#[command(version, after_help = "Exit codes: 0 no error, 1 an error in a manifest, 2 bad usage or an unreadable path.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report what the cluster would refuse, drop or never run
    Check(CheckArgs),
    /// Repair manifests in place
    Fix(FixArgs),
    /// Print the objects that controllers would generate
    Render(Inputs),
    /// Describe a rule or a field; with no topic, list the rules
    Explain(ExplainArgs),
    /// Run the language server on standard input and output
    Lsp {
        /// Changes nothing; some editors always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Edit files in the browser
    Open(OpenArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct CheckArgs {
    /// How to write the findings
    #[arg(long, short, value_enum, default_value_t = Format::Text, value_name = "FORMAT")]
    pub output: Format,
    /// Exit with 1 on a warning too
    #[arg(long)]
    pub fail_on_warnings: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Github,
    Junit,
}

#[derive(Args)]
pub struct FixArgs {
    /// Also apply the fixes that guess what was meant
    #[arg(long = "unsafe")]
    pub guess: bool,
    /// Show the changes and write nothing
    #[arg(long)]
    pub diff: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Args)]
pub struct ExplainArgs {
    /// A rule, as in pod/env-name, or a field, as in Fleet.spec.strategy
    #[arg(value_name = "RULE|KIND.FIELD")]
    pub topics: Vec<String>,
    #[command(flatten)]
    pub cluster: Cluster,
}

#[derive(Args)]
pub struct OpenArgs {
    /// The port to listen on [default: any free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Only print the URL
    #[arg(long)]
    pub no_browser: bool,
    /// Files or folders to load
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub struct Inputs {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Treat named files as if found in a folder: skip excluded ones and those that are no manifests
    #[arg(long)]
    pub skip_other_files: bool,
    #[command(flatten)]
    pub judging: Judging,
}

/// What to judge by. Each of these overrides or adds to `specwright.toml`.
#[derive(Args, Default)]
#[command(next_help_heading = "What to judge by")]
pub struct Judging {
    #[command(flatten)]
    pub cluster: Cluster,
    /// Extra rules for a bundle with a known purpose: trainer-install
    #[arg(long, value_name = "NAME")]
    pub profile: Vec<Profile>,
    /// The stored objects; a manifest of one of them is judged as an update
    #[arg(long, value_name = "FILE")]
    pub previous: Option<PathBuf>,
    /// The Pod Security level that namespaces enforce: baseline or restricted
    #[arg(long, value_name = "LEVEL")]
    pub pod_security: Option<PodSecurity>,
    /// Check each file as a bundle of its own
    #[arg(long)]
    pub isolate: bool,
    /// Do not report this rule (repeatable)
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = crate::config::rule_id)]
    pub ignore: Vec<String>,
}

/// The part of [`Judging`] that decides which kinds and fields there are.
#[derive(Args, Clone, Default)]
pub struct Cluster {
    /// The cluster's version, from 1.31 to 1.37 [default: 1.34]
    #[arg(long, value_name = "1.NN")]
    pub kubernetes_version: Option<KubernetesVersion>,
    /// CRDs, or training runtimes, that the cluster already has (repeatable)
    #[arg(long, value_name = "FILE|DIR")]
    pub crd: Vec<PathBuf>,
    /// Use this settings file instead of the nearest specwright.toml
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Use no settings file
    #[arg(long, conflicts_with = "config")]
    pub no_config: bool,
}
