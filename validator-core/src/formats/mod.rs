//! The small languages inside values. These parse and describe; they report nothing.

pub(crate) mod base64;
pub(crate) mod cron;
pub(crate) mod digest;
pub(crate) mod duration;
pub(crate) mod image;
pub(crate) mod markdown;
pub(crate) mod names;
pub(crate) mod net;
pub(crate) mod paths;
pub(crate) mod pod_names;
pub(crate) mod quantity;
pub(crate) mod re2;
pub(crate) mod text;
pub(crate) mod time;
pub(crate) mod url;
