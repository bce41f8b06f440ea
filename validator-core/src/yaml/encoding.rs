//! Between a file's bytes and its text.

use std::fmt;

use super::lines::BOM;

/// How a file was saved, so that it can be saved the same way again. The default is plain UTF-8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    scheme: Scheme,
    lossy: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Scheme {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16LittleEndian,
    Utf16BigEndian,
}

/// Why kubectl cannot read a file's bytes as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EncodingError(&'static str);

impl fmt::Display for EncodingError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, which kubectl cannot read; save it as UTF-8", self.0)
    }
}

impl std::error::Error for EncodingError {}

impl Encoding {
    /// Decodes a file as kubectl does. A byte order mark selects UTF-8 or UTF-16 and is dropped;
    /// without one the file is UTF-8, and invalid bytes become U+FFFD.
    pub fn decode(mut bytes: Vec<u8>) -> Result<(String, Self), EncodingError> {
        match bytes[..] {
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Err(EncodingError("the file is UTF-32")),
            [0xFF, 0xFE, ..] => Ok(Self::decode_utf16(&bytes[2..], Scheme::Utf16LittleEndian, u16::from_le_bytes)),
            [0xFE, 0xFF, ..] => Ok(Self::decode_utf16(&bytes[2..], Scheme::Utf16BigEndian, u16::from_be_bytes)),
            [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
                Err(EncodingError("the file is UTF-16 without a byte order mark"))
            }
            [0xEF, 0xBB, 0xBF, ..] => {
                bytes.drain(..BOM.len());
                let text = String::from_utf8(bytes)
                    .map_err(|_| EncodingError("the file has a UTF-8 byte order mark but holds invalid UTF-8"))?;
                Ok((text, Self { scheme: Scheme::Utf8WithBom, lossy: false }))
            }
            _ => Ok(match String::from_utf8(bytes) {
                Ok(text) => (text, Self::default()),
                Err(invalid) => {
                    (String::from_utf8_lossy(invalid.as_bytes()).into_owned(), Self { lossy: true, ..Self::default() })
                }
            }),
        }
    }

    fn decode_utf16(bytes: &[u8], scheme: Scheme, unit: fn([u8; 2]) -> u16) -> (String, Self) {
        let (pairs, odd_byte) = bytes.as_chunks();
        let characters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).map(Result::ok);
        let mut lossy = false;
        let text = characters
            .chain(odd_byte.iter().map(|_| None))
            .inspect(|character| lossy |= character.is_none())
            .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        (text, Self { scheme, lossy })
    }

    /// The bytes of `text` in this encoding, with the byte order mark if the file had one.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let units = || BOM.encode_utf16().chain(text.encode_utf16());
        match self.scheme {
            Scheme::Utf8 => text.into(),
            Scheme::Utf8WithBom => [BOM, text].concat().into(),
            Scheme::Utf16LittleEndian => units().flat_map(u16::to_le_bytes).collect(),
            Scheme::Utf16BigEndian => units().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// False if decoding replaced invalid bytes. Writing such a file back would destroy them.
    pub fn is_lossless(&self) -> bool {
        !self.lossy
    }
}
