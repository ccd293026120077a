//! `serve` answers as GitHub Pages would.

pub mod client;

use std::net::TcpListener;

use client::Server;

use crate::support::{Site, assert_holds, assert_lacks};

#[test]
fn a_slide_is_drawn_on_demand_as_a_build_draws_it() {
    let site = Site::course(&[("a.pdf", &crate::decks::PLAIN_PDF)]);
    let built = site.build_cleanly().output();
    let server = Server::start(&site);
    let pictures = built
        .iter()
        .filter(|(path, _)| path.ends_with(".jpg") || path.ends_with(".png"));
    assert_eq!(pictures.clone().count(), 3);
    for (path, bytes) in pictures {
        assert_eq!(server.get(&format!("/{path}")).body, *bytes, "{path}");
    }
}

fn site() -> Site {
    Site::new(&[
        ("site.yaml", "base_url: https://example.org/archive/\nexclude: '**/answers.txt'\n"),
        ("content/courses/cuda/one.md", "# One\n"),
        ("content/courses/cuda/plan.md", "---\ndraft: true\n---\n# Secret plan\n"),
        ("content/courses/cuda/answers.txt", "Secret"),
        ("content/courses/cuda/.env", "Secret"),
        ("content/courses/cuda/Übung 100%.pdf", "0123456789"),
        ("content/courses/cuda/deck.html", "<h1>Deck</h1>"),
        ("content/records.bib", "@misc{key, title = {Title}, year = 2020, annote = {Secret}}"),
    ])
}

const PDF: &str = "/archive/courses/cuda/%C3%9Cbung%20100%25.pdf";

#[test]
fn the_site_is_mounted_under_its_sub_path_and_nothing_is_written() {
    let site = site();
    let server = Server::start(&site);
    assert_eq!(server.base, "/archive/");
    assert_holds(
        &server.get("/archive/courses/cuda/one/?q=1").text(),
        &["One", "/archive/.coursebook/preview.js"],
    );
    assert_eq!(server.get("/archive/.coursebook/preview.js").status, 200);
    assert_eq!(server.get("/courses/cuda/one/").status, 404);
    server.wait_to_print("Loaded");
    assert_eq!(site.root().read_dir().unwrap().count(), 2);
}

#[test]
fn a_page_follows_the_data_and_the_front_matter_that_its_liquid_reads() {
    let site = Site::course(&[
        ("_config.yml", "collections: {episodes: {output: true}}"),
        ("a.md", "---\n---\n{{ site.data.room.name }} {{ site.episodes | map: 'title' }}"),
        ("_data/room.yml", "name: Aula"),
        ("_episodes/b.md", "---\ntitle: Warps\n---\n"),
    ]);
    let server = Server::start(&site);
    server.wait_for("/courses/c/a/", "Aula Warps");
    site.write("content/courses/c/_data/room.yml", "name: Hall");
    server.wait_for("/courses/c/a/", "Hall Warps");
    site.write("content/courses/c/_episodes/b.md", "---\ntitle: Grids\n---\n");
    server.wait_for("/courses/c/a/", "Hall Grids");
}

#[test]
fn a_folder_redirects_to_its_slash() {
    let site = site();
    let server = Server::start(&site);
    for (from, to) in [
        ("/", "/archive/"),
        ("/archive", "/archive/"),
        ("/archive/courses?q=a", "/archive/courses/?q=a"),
    ] {
        assert_holds(&server.get(from).head, &["301", &format!("location: {to}\r\n")]);
    }
}

#[test]
fn a_page_is_found_without_its_extension() {
    let site = site();
    assert_holds(
        &Server::start(&site).get("/archive/courses/cuda/deck").text(),
        &["<h1>Deck</h1>", "preview.js"],
    );
}

#[test]
fn a_wrong_address_or_letter_case_gets_the_404_page() {
    let site = site();
    let server = Server::start(&site);
    site.build();
    for path in ["/archive/no/such/page/", "/archive/Courses/", "/Archive/", "/archive/%ff"] {
        let response = server.get(path);
        assert_eq!(
            (response.status, response.published()),
            (404, site.page("404.html").as_bytes()),
            "{path}"
        );
    }
}

#[test]
fn files_come_with_their_type() {
    let site = site();
    let server = Server::start(&site);
    let cases = [
        ("/archive/", "text/html; charset=utf-8"),
        ("/archive/records.json", "application/json"),
        (PDF, "application/pdf"),
    ];
    for (path, kind) in cases {
        assert_holds(&server.get(path).head, &["200", &format!("content-type: {kind}")]);
    }
}

#[test]
fn a_part_of_a_file_can_be_asked_for() {
    let site = site();
    let server = Server::start(&site);
    let range = |range| {
        server.request(&format!("GET {PDF} HTTP/1.1\r\nHost: localhost\r\nRange: bytes={range}"))
    };
    assert_holds(&range("2-4").head, &["206", "content-range: bytes 2-4/10"]);
    assert_eq!(
        (range("2-4").text(), range("-2").text(), range("50-").status),
        ("234".into(), "89".into(), 416)
    );
}

#[test]
fn head_has_no_body_and_post_is_refused() {
    let site = site();
    let server = Server::start(&site);
    let head = server.request("HEAD /archive/ HTTP/1.1\r\nHost: localhost");
    assert_eq!((head.status, head.body.len()), (200, 0));
    assert_eq!(server.request("POST /archive/ HTTP/1.1\r\nHost: localhost").status, 405);
}

#[test]
fn only_what_a_build_publishes_is_served() {
    let site = site();
    let server = Server::start(&site);
    let in_course = [
        "plan/",
        "plan.md",
        "answers.txt",
        ".env",
        "../../../site.yaml",
        "..%2f..%2f..%2fsite.yaml",
    ];
    let in_site = ["site.yaml", "content/records.bib", "%2e%2e/site.yaml"].map(String::from);
    for path in in_course
        .map(|path| format!("courses/cuda/{path}"))
        .iter()
        .chain(&in_site)
    {
        assert_eq!(server.get(&format!("/archive/{path}")).status, 404, "{path}");
    }
    assert_lacks(&server.get("/archive/records.bib").text(), &["Secret"]);
}

#[test]
fn drafts_are_served_when_asked_for() {
    let site = site();
    let server = Server::start_with(&site, &["--port", "0", "--drafts"]);
    assert_holds(&server.get("/archive/courses/cuda/plan/").text(), &["Secret plan"]);
}

#[test]
fn only_local_host_names_are_answered() {
    let site = site();
    let server = Server::start(&site);
    let status =
        |path, host| server.request(&format!("GET {path} HTTP/1.1\r\nHost: {host}")).status;
    for host in ["localhost:8000", "LOCALHOST", "docs.localhost", "127.0.0.1", "[::1]:8000"] {
        assert_eq!(status("/archive/", host), 200, "{host}");
    }
    for host in ["example.org", "localhost.example.org", "127.0.0.1.example.org"] {
        assert_eq!(
            [status("/archive/", host), status("/archive/.coursebook/status", host)],
            [403; 2],
            "{host}"
        );
    }
}

#[test]
fn a_second_preview_takes_the_next_port() {
    let site = site();
    let (first, second) = (Server::start_with(&site, &[]), Server::start_with(&site, &[]));
    assert_ne!(first.port, second.port);
    assert_eq!(second.get("/archive/").status, 200);
}

#[test]
fn a_port_that_was_asked_for_and_is_taken_is_an_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let run = site().run(&["serve", "--port", &port]);
    assert_eq!(run.status, 1);
    assert_holds(&run.stderr, &[&format!("error: port {port} is already in use")]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_preview_cleanly() {
    let site = site();
    let mut server = Server::start(&site);
    server.get("/archive/");
    let interrupt = format!("kill -INT {}", server.process.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &interrupt])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}
