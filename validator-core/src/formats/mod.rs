//! The small languages inside values. These parse and describe; they report nothing.

pub(crate) mod quantity;
pub(crate) mod text;
pub(crate) mod names;
pub(crate) mod time;
pub(crate) mod base64;
