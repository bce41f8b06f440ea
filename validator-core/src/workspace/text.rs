//! A file's text. That of a large stream is kept compressed, in blocks of whole documents.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::locator::{Checkpoints, Locator};
use crate::api::{self, Columns, Position};
use crate::tree::{Arena, Span};

/// A look-up may unpack a block, so a larger one is not packed.
const LARGEST_PACKED: usize = 256 << 10;
/// Findings come in order, and so as a rule do the places that they point to.
const RECENT_BLOCKS: usize = 4;

#[derive(Default)]
pub(super) struct Text {
    /// Filled from the blocks, if there are any, only when someone needs all of the text at once.
    whole: OnceLock<Plain>,
    packed: Option<Box<Packed>>,
}

struct Packed {
    blocks: Vec<Block>,
    /// The blocks that positions were last looked up in, by their start.
    recent: Mutex<Vec<(usize, Plain)>>,
}

#[derive(Default)]
struct Plain {
    text: String,
    checkpoints: OnceLock<Checkpoints>,
}

/// It starts at the start of a line.
struct Block {
    range: Range<usize>,
    lines_before: u32,
    body: Body,
}

enum Body {
    Plain(Plain),
    Packed(Box<[u8]>),
}

impl From<String> for Plain {
    fn from(text: String) -> Self {
        Self { text, checkpoints: OnceLock::new() }
    }
}

impl Plain {
    fn locator(&self, columns: Columns) -> Locator<'_> {
        Locator::new(&self.text, columns, &self.checkpoints)
    }
}

impl Block {
    fn text(&self) -> Cow<'_, str> {
        match &self.body {
            Body::Plain(plain) => plain.text.as_str().into(),
            Body::Packed(bytes) => {
                let bytes = lz4_flex::decompress(bytes, self.range.len()).expect("it was packed here");
                String::from_utf8(bytes).expect("it was text when packed").into()
            }
        }
    }
}

impl Packed {
    fn range_of(&self, block: &Block, offsets: Range<usize>, columns: Columns) -> api::Range {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let plain = match &block.body {
            Body::Plain(plain) => plain,
            Body::Packed(_) => {
                let known =
                    recent.iter().position(|&(start, _)| start == block.range.start).map(|at| recent.remove(at));
                recent.truncate(RECENT_BLOCKS - 1);
                recent.insert(0, known.unwrap_or_else(|| (block.range.start, block.text().into_owned().into())));
                &recent[0].1
            }
        };
        let within = plain.locator(columns).range(offsets.start - block.range.start..offsets.end - block.range.start);
        let moved = |position: Position| Position { line: position.line + block.lines_before, ..position };
        api::Range { start: moved(within.start), end: moved(within.end) }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self { whole: Plain::from(text).into(), packed: None }
    }
}

impl Text {
    pub fn len(&self) -> usize {
        self.blocks().last().map_or_else(|| self.whole().len(), |block| block.range.end)
    }

    pub fn whole(&self) -> &str {
        &self.plain().text
    }

    fn plain(&self) -> &Plain {
        self.whole.get_or_init(|| self.blocks().iter().map(Block::text).collect::<String>().into())
    }

    pub fn into_string(self) -> String {
        self.plain();
        self.whole.into_inner().unwrap_or_default().text
    }

    /// The text in order, in parts of whole lines.
    pub fn parts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let whole = self.blocks().is_empty().then(|| self.whole().into());
        whole.into_iter().chain(self.blocks().iter().map(Block::text))
    }

    pub fn locator(&self, columns: Columns) -> Locator<'_> {
        self.plain().locator(columns)
    }

    /// The lines and columns of a stretch of the document that starts at `document`.
    pub fn range_of(&self, document: usize, span: Span, columns: Columns) -> api::Range {
        let offsets = document + span.start as usize..document + span.end as usize;
        match self.packed.as_ref().zip(self.block_at(document)) {
            Some((packed, block)) => packed.range_of(block, offsets, columns),
            None => self.locator(columns).range(offsets),
        }
    }

    fn block_at(&self, offset: usize) -> Option<&Block> {
        self.blocks().get(self.blocks().partition_point(|block| block.range.end <= offset))
    }

    fn blocks(&self) -> &[Block] {
        self.packed.as_ref().map_or(&[], |packed| &packed.blocks)
    }
}

/// Makes a text out of blocks.
#[derive(Default)]
pub(super) struct Packer {
    blocks: Vec<Block>,
    pub bytes: usize,
    lines: u32,
}

impl Packer {
    /// Adds whole documents.
    pub fn push(&mut self, text: &str) {
        let body = match text.len() {
            ..=LARGEST_PACKED => Body::Packed(lz4_flex::compress(text.as_bytes()).as_slice().into()),
            _ => Body::Plain(text.to_owned().into()),
        };
        self.blocks.push(Block { range: self.bytes..self.bytes + text.len(), lines_before: self.lines, body });
        self.bytes += text.len();
        self.lines += Locator::new(text, Columns::Utf16, &OnceLock::new()).line_breaks();
    }

    pub fn finish(self) -> Text {
        Text {
            whole: OnceLock::new(),
            packed: Some(Box::new(Packed { blocks: self.blocks, recent: Mutex::default() })),
        }
    }
}

/// Gives documents' text for as long as an arena lives, and unpacks each block once.
pub(super) struct Unpacker<'a> {
    arena: &'a Arena,
    unpacked: RefCell<FxHashMap<*const Block, &'a str>>,
}

impl<'a> Unpacker<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        Self { arena, unpacked: RefCell::default() }
    }

    pub fn document(&self, text: &'a Text, range: Range<usize>) -> &'a str {
        let Some(block) = text.block_at(range.start) else { return &text.whole()[range] };
        let unpack = || match block.text() {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_str(&text),
        };
        let part = *self.unpacked.borrow_mut().entry(block).or_insert_with(unpack);
        &part[range.start - block.range.start..range.end - block.range.start]
    }
}
