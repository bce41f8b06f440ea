//! The files that the editor may read and save. It names them by number, so it can reach no other.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use validator_core::{Contents, Options, Role};

use crate::run::{Loaded, Run};
use crate::{Failure, disk};

pub struct Files {
    files: Vec<Loaded>,
    options: Options,
}

#[derive(Deserialize)]
pub struct Save {
    text: String,
    /// What the file was when the editor read it.
    revision: String,
    #[serde(default)]
    overwrite: bool,
}

pub enum Saved {
    Revision(String),
    ChangedOnDisk,
    NoSuchFile,
}

impl Files {
    pub fn of(run: Run) -> Result<Self, Failure> {
        let mut files: Vec<_> = run.manifests.into_iter().chain(run.others).collect();
        for file in &mut files {
            // Resolved now, so that a link which is changed later cannot lead a save elsewhere.
            file.input.path = file.input.path.canonicalize()?;
        }
        Ok(Self { files, options: run.settings.options })
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The files as they are on disk now, and what to judge them by.
    pub fn list(&self) -> Result<Value, Failure> {
        let mut files = Vec::new();
        for (id, Loaded { input, role, .. }) in self.files.iter().enumerate() {
            let (text, revision) = read(&input.path).map_err(|error| format!("{}: {error}", input.name))?;
            files.push(json!({"id": id, "name": input.name, "text": text, "revision": revision, "role": role}));
        }
        Ok(json!({"files": files, "options": self.options}))
    }

    pub fn save(&self, id: usize, save: &Save) -> Result<Saved, Failure> {
        let Some(file) = self.files.get(id).filter(|file| file.role == Role::Manifest) else {
            return Ok(Saved::NoSuchFile);
        };
        let path = &file.input.path;
        if path.is_symlink() {
            return Err("it has been replaced by a link".into());
        }
        let on_disk = match disk::read_bytes(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            bytes => Some(bytes?),
        };
        if !save.overwrite && on_disk.as_deref().map(revision).as_ref() != Some(&save.revision) {
            return Ok(Saved::ChangedOnDisk);
        }
        // Another program may have saved it in another encoding since it was first read.
        let decoded = on_disk.as_deref().and_then(|bytes| Contents::read(bytes).ok());
        let bytes = disk::encode(&save.text, decoded.map_or(file.encoding, |contents| contents.encoding()))?;
        if on_disk.is_none() {
            std::fs::File::create_new(path)?;
        }
        disk::write_atomically(path, &bytes)?;
        Ok(Saved::Revision(revision(&bytes)))
    }
}

/// A file's text and revision.
fn read(path: &Path) -> Result<(String, String), Failure> {
    let bytes = disk::read_bytes(path)?;
    let revision = revision(&bytes);
    Ok((Contents::read(bytes.as_slice())?.into_text(), revision))
}

fn revision(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
