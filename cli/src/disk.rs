//! Reading and writing one file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use validator_core::{Encoding, Options};

use crate::Failure;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file's bytes, but no more than it takes to show that it is too large.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let most = Options::default().max_file_bytes as u64 + 1;
    let mut bytes = Vec::new();
    if is_stdin(path) {
        io::stdin().take(most).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        bytes.reserve_exact(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn decode(mut bytes: Vec<u8>) -> Result<(String, Encoding), Failure> {
    if bytes.len() > Options::default().max_file_bytes {
        // This is only a part, which might shrink below the limit when decoded. Its size is all that matters.
        bytes.fill(b' ');
    }
    Ok(Encoding::decode(bytes)?)
}

pub fn read(path: &Path) -> Result<(String, Encoding), Failure> {
    decode(read_bytes(path)?)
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
