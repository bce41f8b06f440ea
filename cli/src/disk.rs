//! Reading and writing one file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use validator_core::{Contents, Encoding, Options};

use crate::Failure;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// A file for a workspace.
pub fn load(path: &Path) -> io::Result<Contents> {
    Contents::read(open(path)?)
}

/// A file's bytes, but no more than it takes to show that it is too large.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(Options::default().max_file_bytes as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read(path: &Path) -> io::Result<String> {
    load(path).map(Contents::into_text)
}

/// The bytes to write back, unless reading lost some.
pub fn encode(text: &str, encoding: Encoding) -> Result<Vec<u8>, Failure> {
    if !encoding.is_lossless() {
        return Err(
            "it is not valid UTF-8, so writing it back would change other bytes; convert it to UTF-8 first".into()
        );
    }
    Ok(encoding.encode(text))
}

/// Replaces a file's content all at once. It keeps its permissions, and a link to it stays a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() || metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only, or not a regular file"));
    }
    let mut replacement = tempfile::Builder::new().prefix(".specwright").tempfile_in(path.with_file_name(""))?;
    replacement.write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; anyone else already owns the copy.
        let _ = fchown(replacement.as_file(), Some(metadata.uid()), Some(metadata.gid()));
    }
    replacement.as_file().set_permissions(metadata.permissions())?;
    replacement.as_file().sync_all()?;
    replacement.persist(&path)?;
    Ok(())
}
