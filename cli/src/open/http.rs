//! As much HTTP as one page on loopback needs: one request for each connection.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

const LONGEST_HEAD: u64 = 64 << 10;
/// Browsers open connections that they may never use.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Request<'r> {
    head: httparse::Request<'r, 'r>,
    body: &'r mut dyn BufRead,
}

pub struct Reply {
    pub status: u16,
    pub content_type: &'static str,
    pub body: Cow<'static, [u8]>,
}

impl<'r> Request<'r> {
    pub fn method(&self) -> &'r str {
        self.head.method.unwrap_or_default()
    }

    /// Without its leading slash and its query.
    pub fn path(&self) -> &'r str {
        self.head.path.unwrap_or_default().split('?').next().unwrap_or_default().trim_start_matches('/')
    }

    pub fn header(&self, name: &str) -> Option<&'r str> {
        let found = self.head.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(str::from_utf8(found.value).unwrap_or_default())
    }

    /// The body, cut off after `most` bytes.
    pub fn body(&mut self, most: u64) -> impl Read {
        let length = self.header("Content-Length").and_then(|length| length.parse().ok()).unwrap_or(0);
        Read::take(&mut *self.body, most.min(length))
    }
}

/// Reads one request and writes its reply, with these header lines.
pub fn exchange(stream: &TcpStream, headers: &str, answer: impl FnOnce(&mut Request<'_>) -> Reply) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let (mut reader, mut head) = (BufReader::new(stream), Vec::new());
    while !head.ends_with(b"\r\n\r\n") {
        if reader.by_ref().take(LONGEST_HEAD - head.len() as u64).read_until(b'\n', &mut head)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    let mut slots = [httparse::EMPTY_HEADER; 100];
    let mut request = Request { head: httparse::Request::new(&mut slots), body: &mut reader };
    request.head.parse(&head).map_err(io::Error::other)?;

    let Reply { status, content_type, body } = answer(&mut request);
    let length = body.len();
    let head = format!(
        "HTTP/1.1 {status} \r\nContent-Type: {content_type}\r\nContent-Length: {length}\r\nConnection: close\r\n{headers}\r\n"
    );
    let mut stream = stream;
    stream.write_all(head.as_bytes())?;
    stream.write_all(if request.method() == "HEAD" { &[] } else { &body })
}
