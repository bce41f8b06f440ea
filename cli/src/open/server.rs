//! Answering the editor's requests, and no one else's.

use std::net::TcpStream;
use std::sync::{Mutex, PoisonError};

use serde_json::{Value, json};
use validator_core::Options;

use super::files::{Files, Saved};
use super::http::{Reply, Request, exchange};
use super::site::{Site, content_type};
use crate::Failure;

const TOKEN_HEADER: &str = "X-Specwright-Token";
const HEADERS: &str = "Cache-Control: no-store\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Content-Security-Policy: frame-ancestors 'none'\r\n\
    Referrer-Policy: no-referrer\r\n";

pub struct Server {
    port: u16,
    site: Site,
    files: Files,
    /// Other users of the machine can reach the port too, but only the URL's holder has this.
    token: String,
    /// Held from a save's look at the disk until its write.
    saving: Mutex<()>,
}

impl Server {
    pub fn new(port: u16, site: Site, files: Files) -> Result<Self, Failure> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| format!("the system gave no random numbers: {error}"))?;
        Ok(Self { port, site, files, saving: Mutex::new(()), token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    pub fn url(&self) -> String {
        let fragment = if self.files.is_empty() { String::new() } else { format!("#open={}", self.token) };
        format!("http://127.0.0.1:{}/{fragment}", self.port)
    }

    /// Each connection gets a thread, so an idle one holds up no other.
    pub fn serve(&self, connections: impl Iterator<Item = TcpStream>) {
        std::thread::scope(|threads| {
            for stream in connections {
                // A browser that has gone needs no answer.
                threads.spawn(move || exchange(&stream, HEADERS, |request| self.reply(request)).ok());
            }
        });
    }

    fn reply(&self, request: &mut Request<'_>) -> Reply {
        if !self.is_from_editor(request) {
            return refusal(403, "this server answers only its own page");
        }
        let path = request.path();
        let outcome = match (request.method(), path.strip_prefix("api/")) {
            ("GET" | "HEAD", None) => {
                return self.asset(if path.is_empty() { "index.html" } else { path });
            }
            (_, Some(_)) if request.header(TOKEN_HEADER) != Some(&self.token) => {
                return refusal(403, "open the URL that `specwright open` printed");
            }
            ("GET", Some("files")) => self.files.list().map(|files| reply(200, &files)),
            ("PUT", Some(route)) if let Some(Ok(id)) = route.strip_prefix("files/").map(str::parse) => {
                self.save(id, request)
            }
            _ => return refusal(404, "there is no such route"),
        };
        outcome.unwrap_or_else(|failure| refusal(500, &failure.to_string()))
    }

    /// A foreign host name is a rebound domain; a foreign origin is another site's script.
    fn is_from_editor(&self, request: &Request<'_>) -> bool {
        let Some(host) = request.header("Host") else { return false };
        let is_own_name = ["127.0.0.1", "localhost"]
            .iter()
            .any(|name| host == format!("{name}:{}", self.port) || (self.port == 80 && host == *name));
        is_own_name
            && request.header("Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
            && request.header("Sec-Fetch-Site").is_none_or(|site| matches!(site, "same-origin" | "none"))
    }

    fn asset(&self, name: &str) -> Reply {
        match self.site.iter().find(|(known, _)| *known == name) {
            Some(&(_, bytes)) => Reply { status: 200, content_type: content_type(name), body: bytes.into() },
            None => refusal(404, "there is no such file"),
        }
    }

    fn save(&self, id: usize, request: &mut Request<'_>) -> Result<Reply, Failure> {
        let body = request.body(Options::default().max_file_bytes as u64);
        let save = match serde_json::from_reader(body) {
            Ok(save) => save,
            Err(error) => return Ok(refusal(400, &format!("the request is not a save: {error}"))),
        };
        let _turn = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match self.files.save(id, &save)? {
            Saved::Revision(revision) => reply(200, &json!({"revision": revision})),
            Saved::ChangedOnDisk => refusal(409, "the file changed on disk"),
            Saved::NoSuchFile => refusal(404, "no such file was opened for editing"),
        })
    }
}

fn reply(status: u16, body: &Value) -> Reply {
    Reply { status, content_type: "application/json", body: body.to_string().into_bytes().into() }
}

fn refusal(status: u16, reason: &str) -> Reply {
    reply(status, &json!({"error": reason}))
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::TcpListener;
    use std::path::PathBuf;

    use super::*;
    use crate::config::Settings;
    use crate::run::Run;

    struct Fixture {
        listener: TcpListener,
        server: Server,
        file: PathBuf,
        _folder: tempfile::TempDir,
    }

    impl Fixture {
        fn new(content: &[u8]) -> Self {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("a.yaml");
            std::fs::write(&file, content).unwrap();
            std::fs::write(folder.path().join("private.yaml"), "private").unwrap();
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let files = Files::of(Run::new(Settings::default(), std::slice::from_ref(&file), false)).unwrap();
            let server = Server::new(listener.local_addr().unwrap().port(), &[("index.html", b"page")], files).unwrap();
            Self { listener, server, file, _folder: folder }
        }

        /// `HOST` and `TOKEN` in the headers stand for the right ones.
        fn ask(&self, line: &str, headers: &str, body: &Value) -> (u16, Value) {
            let headers = headers
                .replace("HOST", &format!("127.0.0.1:{}", self.server.port))
                .replace("TOKEN", &self.server.token);
            let (mut stream, body) = (TcpStream::connect(("127.0.0.1", self.server.port)).unwrap(), body.to_string());
            stream
                .write_all(
                    format!(
                        "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                        body.len()
                    )
                    .as_bytes(),
                )
                .unwrap();
            self.server.serve(self.listener.incoming().flatten().take(1));
            let reply = std::io::read_to_string(stream).unwrap();
            let body = reply.split_once("\r\n\r\n").unwrap().1;
            (reply[9..12].parse().unwrap(), serde_json::from_str(body).unwrap_or(json!(body)))
        }
    }

    const EDITOR: &str = "Host: HOST\r\nOrigin: http://HOST\r\nX-Specwright-Token: TOKEN";

    #[test]
    fn only_its_own_page_is_answered() {
        let fixture = Fixture::new(b"a: 1\n");
        assert_eq!(fixture.ask("GET /", "Host: HOST", &json!(null)), (200, json!("page")));
        assert_eq!(fixture.ask("GET /api/files", EDITOR, &json!(null)).1["files"][0]["text"], "a: 1\n");
        for headers in [
            "Host: HOST",
            "Host: HOST\r\nX-Specwright-Token: wrong",
            "Host: rebound.example\r\nX-Specwright-Token: TOKEN",
            "Host: HOST\r\nOrigin: http://other.example\r\nX-Specwright-Token: TOKEN",
            "Host: HOST\r\nSec-Fetch-Site: cross-site\r\nX-Specwright-Token: TOKEN",
        ] {
            assert_eq!(fixture.ask("GET /api/files", headers, &json!(null)).0, 403, "{headers}");
        }
    }

    #[test]
    fn idle_connections_hold_up_no_other() {
        let fixture = Fixture::new(b"a: 1\n");
        let mut streams: Vec<_> =
            (0..9).map(|_| TcpStream::connect(("127.0.0.1", fixture.server.port)).unwrap()).collect();
        std::thread::scope(|threads| {
            threads.spawn(|| fixture.server.serve(fixture.listener.incoming().flatten().take(9)));
            let mut last = streams.pop().unwrap();
            last.set_read_timeout(Some(std::time::Duration::from_secs(20))).unwrap();
            write!(last, "GET / HTTP/1.1\r\nHost: localhost:{}\r\n\r\n", fixture.server.port).unwrap();
            let reply = std::io::read_to_string(last);
            streams.clear();
            assert!(reply.unwrap().ends_with("\r\n\r\npage"));
        });
    }

    #[test]
    fn no_other_file_can_be_reached() {
        let fixture = Fixture::new(b"a: 1\n");
        let save = json!({"text": "", "revision": "", "overwrite": true});
        for line in [
            "GET /private.yaml",
            "GET /../private.yaml",
            "PUT /api/files/1",
            "PUT /api/files/private.yaml",
            "PUT /a.yaml",
        ] {
            assert_eq!(fixture.ask(line, EDITOR, &save).0, 404, "{line}");
        }
    }

    #[test]
    fn a_save_keeps_the_encoding_and_asks_before_it_overwrites() {
        let fixture = Fixture::new(b"\xff\xfea\0");
        let revision = fixture.ask("GET /api/files", EDITOR, &json!(null)).1["files"][0]["revision"].clone();
        let save = |text: &str, overwrite: bool| {
            fixture
                .ask("PUT /api/files/0", EDITOR, &json!({"text": text, "revision": revision, "overwrite": overwrite}))
                .0
        };
        let on_disk = || std::fs::read(&fixture.file).unwrap();
        assert_eq!((save("b", false), on_disk()), (200, b"\xff\xfeb\0".to_vec()));
        assert_eq!((save("c", false), on_disk()), (409, b"\xff\xfeb\0".to_vec()));
        assert_eq!((save("c", true), on_disk()), (200, b"\xff\xfec\0".to_vec()));
        std::fs::write(&fixture.file, "converted").unwrap();
        assert_eq!((save("d", true), on_disk()), (200, b"d".to_vec()));
    }
}
