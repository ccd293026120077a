//! The real preview server in a child process, and enough of HTTP to talk to it over loopback.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use crate::support::Site;

/// Only ends a test that would otherwise hang. No test needs anything to happen within some time.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub process: Child,
    pub port: u16,
    /// The path that the server announced.
    pub base: String,
    printed: Arc<Mutex<String>>,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Server {
    pub fn start(site: &Site) -> Self {
        Self::start_with(site, &["--port", "0"])
    }

    pub fn start_with(site: &Site, arguments: &[&str]) -> Self {
        let mut command = site.command();
        let mut process = command
            .arg("serve")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let printed = Arc::<Mutex<String>>::default();
        let (lines, log) =
            (BufReader::new(process.stderr.take().unwrap()).lines(), Arc::clone(&printed));
        thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .for_each(|line| *log.lock().unwrap() += &(line + "\n"))
        });
        let mut announced = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut announced)
            .unwrap();
        let address = announced
            .split(' ')
            .find_map(|word| url::Url::parse(word).ok())
            .expect("no address was printed");
        assert_eq!(address.host_str(), Some("127.0.0.1"));
        Self { process, port: address.port().unwrap(), base: address.path().to_owned(), printed }
    }

    pub fn get(&self, path: &str) -> Response {
        self.request(&format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{}", self.port))
    }

    pub fn request(&self, head: &str) -> Response {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
            .write_all(format!("{head}\r\nConnection: close\r\n\r\n").as_bytes())
            .unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(memchr::memmem::find(&bytes, b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Response { status: head[9..12].parse().unwrap(), head, body }
    }

    /// What an open page is told.
    pub fn status(&self) -> serde_json::Value {
        serde_json::from_slice(&self.get("/.coursebook/status").body).unwrap()
    }

    /// The text of the overlay.
    pub fn faults(&self) -> String {
        let status = self.status();
        ["news", "text"]
            .map(|part| status["faults"][part].as_str().unwrap())
            .concat()
    }

    pub fn printed(&self) -> String {
        self.printed.lock().unwrap().clone()
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, condition: impl Fn() -> bool) {
        let started = Instant::now();
        while !condition() {
            assert!(started.elapsed() < PATIENCE, "never happened: {what}\n{}", self.printed());
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub fn wait_for(&self, path: &str, text: &str) {
        self.wait_until(&format!("{path} shows `{text}`"), || self.get(path).text().contains(text));
    }

    #[track_caller]
    pub fn wait_to_print(&self, text: &str) {
        self.wait_until(&format!("the terminal shows `{text}`"), || self.printed().contains(text));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Response {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    /// The body without the script that the preview adds to a page.
    pub fn published(&self) -> &[u8] {
        let script = memchr::memmem::rfind(&self.body, b"<script src=")
            .filter(|_| self.head.contains("text/html"));
        &self.body[..script.unwrap_or(self.body.len())]
    }
}
