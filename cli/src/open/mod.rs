//! `specwright open`: the editor on loopback, with a few files that it may save.

mod files;
mod http;
mod server;
mod site;

use std::net::{Ipv4Addr, TcpListener};

use self::files::Files;
use self::server::Server;
use crate::args::OpenArgs;
use crate::config::Settings;
use crate::output::print;
use crate::run::Run;
use crate::{Failure, Status, disk, note};

pub fn serve(args: &OpenArgs) -> Result<Status, Failure> {
    if site::FILES.is_empty() {
        return Err("this build has no editor. Use the binary of a release archive, or install again with `--features editor`, which needs Node.js".into());
    }
    if args.paths.iter().any(|path| disk::is_stdin(path)) {
        return Err("`open` saves back to its files, so it cannot take standard input".into());
    }
    let run = Run::new(Settings::resolve(&args.judging, &args.paths)?, &args.paths, false);
    if run.trouble != Status::Clean {
        return Ok(run.trouble);
    }
    let port = args.port.unwrap_or_default();
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| format!("cannot listen on port {port}: {error}"))?;
    let port = listener.local_addr()?.port();
    let server = Server::new(port, site::FILES, Files::of(run)?)?;

    let url = server.url();
    print(|out| writeln!(out, "Specwright is at {url}\nPress Ctrl-C to stop."))?;
    if !args.no_browser && ::open::that_detached(&url).is_err() {
        note("No browser could be started; open that URL yourself.");
    }
    server.serve(listener.incoming().flatten());
    Ok(Status::Clean)
}
