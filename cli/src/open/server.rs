//! Answering the editor's requests, and no one else's.

use std::io::{Cursor, Read};

use serde_json::{Value, json};
use tiny_http::{Header, Method, Request, Response};
use validator_core::Options;

use super::files::{Files, Saved};
use super::site::{Site, content_type};
use crate::Failure;

const TOKEN_HEADER: &str = "X-Specwright-Token";

type Reply = Response<Cursor<Vec<u8>>>;

pub struct Server {
    port: u16,
    site: Site,
    files: Files,
    /// Other users of the machine can reach the port too, but only the URL's holder has this.
    token: String,
}

impl Server {
    pub fn new(port: u16, site: Site, files: Files) -> Result<Self, Failure> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| format!("the system gave no random numbers: {error}"))?;
        Ok(Self { port, site, files, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    pub fn url(&self) -> String {
        let fragment = if self.files.is_empty() { String::new() } else { format!("#open={}", self.token) };
        format!("http://127.0.0.1:{}/{fragment}", self.port)
    }

    pub fn handle(&self, mut request: Request) {
        let headers = [
            ("Cache-Control", "no-store"),
            ("X-Content-Type-Options", "nosniff"),
            ("Cross-Origin-Resource-Policy", "same-origin"),
            ("Content-Security-Policy", "frame-ancestors 'none'"),
            ("Referrer-Policy", "no-referrer"),
        ];
        let reply =
            headers.into_iter().fold(self.reply(&mut request), |reply, (name, value)| with_header(reply, name, value));
        // A browser that has gone needs no answer.
        let _ = request.respond(reply);
    }

    fn reply(&self, request: &mut Request) -> Reply {
        if !self.is_from_editor(request) {
            return refusal(403, "this server answers only its own page");
        }
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/').to_owned();
        let outcome = match (request.method(), path.strip_prefix("api/")) {
            (Method::Get | Method::Head, None) => {
                return self.asset(if path.is_empty() { "index.html" } else { &path });
            }
            (_, Some(_)) if header(request, TOKEN_HEADER) != Some(&self.token) => {
                return refusal(403, "open the URL that `specwright open` printed");
            }
            (Method::Get, Some("files")) => self.files.list().map(|files| reply(200, &files)),
            (Method::Put, Some(route)) if let Some(Ok(id)) = route.strip_prefix("files/").map(str::parse) => {
                self.save(id, request)
            }
            _ => return refusal(404, "there is no such route"),
        };
        outcome.unwrap_or_else(|failure| refusal(500, &failure.to_string()))
    }

    /// A foreign host name is a rebound domain; a foreign origin is another site's script.
    fn is_from_editor(&self, request: &Request) -> bool {
        let Some(host) = header(request, "Host") else { return false };
        let is_own_name = ["127.0.0.1", "localhost"]
            .iter()
            .any(|name| host == format!("{name}:{}", self.port) || (self.port == 80 && host == *name));
        is_own_name
            && header(request, "Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
            && header(request, "Sec-Fetch-Site").is_none_or(|site| matches!(site, "same-origin" | "none"))
    }

    fn asset(&self, name: &str) -> Reply {
        match self.site.iter().find(|(known, _)| *known == name) {
            Some(&(_, bytes)) => with_header(Response::from_data(bytes), "Content-Type", content_type(name)),
            None => refusal(404, "there is no such file"),
        }
    }

    fn save(&self, id: usize, request: &mut Request) -> Result<Reply, Failure> {
        let body = std::io::BufReader::new(request.as_reader().take(Options::default().max_file_bytes as u64));
        let save = match serde_json::from_reader(body) {
            Ok(save) => save,
            Err(error) => return Ok(refusal(400, &format!("the request is not a save: {error}"))),
        };
        Ok(match self.files.save(id, &save)? {
            Saved::Revision(revision) => reply(200, &json!({"revision": revision})),
            Saved::ChangedOnDisk => refusal(409, "the file changed on disk"),
            Saved::NoSuchFile => refusal(404, "no such file was opened for editing"),
        })
    }
}

fn header<'r>(request: &'r Request, name: &'static str) -> Option<&'r str> {
    request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
}

fn with_header(reply: Reply, name: &'static str, value: &'static str) -> Reply {
    reply.with_header(Header::from_bytes(name, value).expect("these are ASCII"))
}

fn reply(status: u16, body: &Value) -> Reply {
    with_header(Response::from_data(body.to_string()).with_status_code(status), "Content-Type", "application/json")
}

fn refusal(status: u16, reason: &str) -> Reply {
    reply(status, &json!({"error": reason}))
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::TcpStream;
    use std::path::PathBuf;

    use super::*;
    use crate::config::Settings;
    use crate::run::Run;

    struct Fixture {
        listener: tiny_http::Server,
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
            let listener = tiny_http::Server::http("127.0.0.1:0").unwrap();
            let files = Files::of(Run::new(Settings::default(), std::slice::from_ref(&file), false)).unwrap();
            let server =
                Server::new(listener.server_addr().to_ip().unwrap().port(), &[("index.html", b"page")], files).unwrap();
            Self { listener, server, file, _folder: folder }
        }

        /// `HOST` and `TOKEN` in the headers stand for the right ones.
        fn ask(&self, line: &str, headers: &str, body: &Value) -> (u16, Value) {
            let headers = headers
                .replace("HOST", &format!("127.0.0.1:{}", self.server.port))
                .replace("TOKEN", &self.server.token);
            let (mut stream, body) = (TcpStream::connect(("127.0.0.1", self.server.port)).unwrap(), body.to_string());
            write!(
                stream,
                "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            )
            .unwrap();
            self.server.handle(self.listener.recv().unwrap());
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
    }
}
