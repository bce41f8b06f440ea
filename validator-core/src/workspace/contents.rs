//! From a stream of bytes to a file's text and documents.

use std::io::{self, Read};

use super::file::Slot;
use super::text::{Packer, Text};
use crate::limits::{MAX_DOCUMENTS, MAX_FILE_BYTES};
use crate::yaml::{self, Encoding};

/// A longer stream is compressed as it comes.
const LARGEST_UNPACKED: usize = 1 << 20;
/// A block ends at the first document after this many bytes.
const BLOCK_BYTES: usize = 96 << 10;
/// The tree of a larger document would dwarf whatever packing saves.
const LARGEST_BLOCK: usize = 4 << 20;

/// A file that was read for [`Workspace::load_file`](super::Workspace::load_file), on any thread.
///
/// A large stream of YAML takes only a fraction of its size in memory.
pub struct Contents {
    pub(super) text: Text,
    pub(super) slots: Vec<Slot>,
    encoding: Encoding,
}

impl Contents {
    /// Reads and decodes a file as [`Encoding::decode`] does, but no further than it takes to show that it is too large.
    pub fn read(reader: impl Read) -> io::Result<Self> {
        let mut reader = reader.take(MAX_FILE_BYTES as u64 + 1);
        let mut bytes = read_start(&mut reader)?;
        if bytes.len() >= LARGEST_UNPACKED {
            if let Some(packed) = Self::pack(&mut bytes, &mut reader)? {
                return Ok(packed);
            }
            reader.read_to_end(&mut bytes)?;
        }
        if bytes.len() > MAX_FILE_BYTES {
            // This is only a part, which might shrink below the limit when decoded. Its size is all that matters.
            bytes.fill(b' ');
        }
        let (text, encoding) = Encoding::decode(bytes).map_err(io::Error::other)?;
        let mut slots = Vec::new();
        add_slots(&mut slots, &text, 0);
        Ok(Self { text: text.into(), slots, encoding })
    }

    /// How the file was saved.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// All of its text.
    pub fn into_text(self) -> String {
        self.text.into_string()
    }

    /// Packs `pending` and the rest of the stream, if they are YAML documents of moderate size in plain UTF-8.
    /// If not, `pending` is all that was read.
    fn pack(pending: &mut Vec<u8>, reader: &mut impl Read) -> io::Result<Option<Self>> {
        let (mut packer, mut slots, mut ended) = (Packer::default(), Vec::new(), false);
        let mut is_packable = yaml::is_plain_stream(pending);
        while is_packable && !ended {
            // Doubling keeps the search for the end of one long document linear.
            let wanted = pending.len().max(4 * BLOCK_BYTES) as u64;
            ended = reader.take(wanted).read_to_end(pending)? == 0;
            let mut start = 0;
            while start < pending.len()
                && let Some(end) = yaml::clean_cut(pending, start + BLOCK_BYTES).or(ended.then_some(pending.len()))
                && let Ok(block) = str::from_utf8(&pending[start..end]).inspect_err(|_| is_packable = false)
            {
                add_slots(&mut slots, block, packer.bytes);
                packer.push(block);
                start = end;
            }
            pending.drain(..start);
            is_packable &= pending.len() <= LARGEST_BLOCK;
        }
        if !is_packable {
            pending.splice(..0, packer.finish().into_string().into_bytes());
            return Ok(None);
        }
        slots.shrink_to_fit();
        Ok(Some(Self { text: packer.finish(), slots, encoding: Encoding::default() }))
    }
}

/// Up to about [`LARGEST_UNPACKED`] bytes. Most files fit the first buffer, which spares asking for their size.
fn read_start(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(16 << 10);
    reader.take(LARGEST_UNPACKED as u64).read_to_end(&mut bytes)?;
    Ok(bytes.as_slice().into())
}

/// Stops just past the limit of documents.
fn add_slots(slots: &mut Vec<Slot>, text: &str, offset: usize) {
    let pieces = yaml::split(text);
    let pieces = &pieces[..pieces.len().min(MAX_DOCUMENTS + 1 - slots.len())];
    if slots.is_empty() {
        slots.reserve_exact(pieces.len());
    }
    slots.extend(pieces.iter().map(|piece| Slot::unchecked(text, piece, offset)));
}
