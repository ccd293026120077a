//! Access tokens reach no output.

use serde_json::json;

use crate::{
    decks::{Pdf, pptx, shape, slide},
    support::{Site, assert_holds, assert_lacks},
};

/// Every token here has this in it.
const SECRET: &str = "ZQ7SECRET";

/// Tokens are put together here, so that no scanner finds one in this file.
fn token(prefix: &str, length: usize) -> String {
    let body = SECRET.chars().chain("KM3PW5".chars().cycle());
    prefix.chars().chain(body.take(length)).collect()
}

#[track_caller]
fn assert_published_nowhere(site: &Site) {
    for (path, bytes) in site.output() {
        let text = String::from_utf8_lossy(&bytes).replace('\0', "").to_uppercase();
        assert!(!text.contains(SECRET), "{path}");
    }
}

#[test]
fn tokens_of_well_known_shapes_are_left_out_with_a_warning() {
    let tokens = [
        token("ghp_", 36),
        token("github_pat_", 82),
        token("glpat-", 20),
        token("glpat-", 40) + ".01.0a1b2c3d4",
        token("hf_", 34),
        token("AKIA", 16),
        token("xoxb-1234567890-1234567890-", 24),
        token("sk-", 20) + &token("T3BlbkFJ", 20),
        token("sk-proj-", 156),
        token("sk-ant-api03-", 95),
        token("nvapi-", 64),
        token("AIza", 35),
        token("pypi-AgEIcHlwaS5vcmc", 150),
        token("npm_", 36),
    ];
    let script: String = tokens.iter().map(|token| format!("login '{token}'\r\n")).collect();
    let script = script + &token("AWS_SECRET_ACCESS_KEY=", 40);
    let note = format!("# One\n\nUse {}.\n\n```sh file=a.sh\n```\n", tokens[0].replace('_', r"\_"));
    let site = Site::course(&[("one.md", &note), ("a.sh", &script)]);
    let printed = site.build().stderr;
    assert_holds(&printed, &["access token", "a.sh:1", "one.md:3"]);
    assert_lacks(&printed, &[SECRET]);
    assert_published_nowhere(&site);
    let rest = "login ''\r\n".repeat(tokens.len()) + "AWS_SECRET_ACCESS_KEY=";
    assert_eq!(site.page("courses/c/a.sh"), rest);
}

#[test]
fn a_notebook_loses_its_tokens_however_json_writes_them() {
    let token = token("ghp_", 36);
    let traceback = [format!("\u{1b}[38;5;124m{token}\u{1b}[39m")];
    let outputs = json!([
        {"output_type": "stream", "name": "stdout", "text": format!("Token:\n{token}")},
        {"output_type": "error", "ename": "E", "evalue": "", "traceback": traceback},
    ]);
    let source = format!("key = \"{token}\"");
    let cell = json!({"cell_type": "code", "metadata": {}, "source": source, "outputs": outputs});
    let plain = json!({"nbformat": 4, "metadata": {}, "cells": [cell]}).to_string();
    let escaped = plain.replace("ghp_", r"\u0067hp\u005F").replace("KM", r"\u004bM");
    for notebook in [plain, escaped] {
        let site = Site::course(&[("a.ipynb", &notebook)]);
        assert_holds(&site.build().stderr, &["access token", "a.ipynb"]);
        assert_published_nowhere(&site);
        assert_holds(&site.page("courses/c/a.ipynb"), &[r#"key = \"\""#, r"Token:\n"]);
    }
}

#[test]
fn text_without_a_page_loses_its_secrets_and_nothing_else() {
    let files = |token: &str, password: &str| {
        let wide = format!("\u{feff}key {token} é");
        // The token lies across the end of the first piece that is read.
        let padding = "// padding\n".repeat(((1 << 20) + (4 << 10)) / 11);
        [
            ("a.html", format!("<p>{token}</p>").into_bytes()),
            ("a.svg", format!("<svg><text>{token}</text></svg>").into_bytes()),
            ("a.csv", [b"caf\xe9,", token.as_bytes(), b"\r\n"].concat()),
            ("a.dat", format!(r#""https:\/\/{password}example.org""#).into_bytes()),
            ("wide.log", wide.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("large.cu", format!("{padding}{token}\n{padding}{token}").into_bytes()),
        ]
    };
    let site = Site::new(&[("site.yaml", "include: [a.*, wide.log]")]);
    for (name, bytes) in files(&token("hf_", 34), &format!("ada:{SECRET}@")) {
        site.write(&format!("content/courses/c/{name}"), bytes);
    }
    let printed = site.build().stderr;
    assert_lacks(&printed, &[SECRET]);
    assert_published_nowhere(&site);
    let output = site.output();
    for (name, bytes) in files("", "") {
        assert_holds(&printed, &[name]);
        assert!(output[&format!("courses/c/{name}")] == bytes, "{name}");
    }
}

#[test]
fn a_deck_that_shows_a_token_is_kept_back() {
    let token = token("AKIA", 16);
    let site = Site::course(&[("one.md", "# One")]);
    let pdf = Pdf::of([slide("Cover", &[]), slide("Log in", &[&token])]);
    site.write("content/courses/c/a.pdf", pdf.bytes());
    let runs = token.replace("SEC", "</a:t></a:r><a:r><a:t>SEC");
    site.write("content/courses/c/img/b.pptx", pptx("", &[("", shape("body", &[&runs]))], &[]));
    assert_holds(&site.build().stderr, &["shows a password or an access token", "a.pdf", "b.pptx"]);
    assert_published_nowhere(&site);
    assert!(!site.publishes("courses/c/a.pdf") && !site.publishes("courses/c/img/b.pptx"));
}

#[test]
fn placeholders_and_lookalikes_stay() {
    let lines = [
        format!("ghp_{}", "X".repeat(36)),
        format!("hf_{}", "0".repeat(34)),
        format!("AKIA{}", "IOSFODNN7EXAMPLE"),
        format!("aws_secret_access_key = {}", "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY"),
        format!("glpat-{}", "paste-the-access-token-here"),
        format!("hf_{}", "computeTwoElectronIntegralsOfShell"),
        format!("ASIA{}", "KLMNPQRSTVWYACDE"),
        token("iVBORw0+AIza", 35) + "/ggg==",
        token("task-proj-", 50),
    ];
    let script = lines.join("\n");
    let site = Site::course(&[("a.sh", &script)]);
    assert_eq!(site.build_cleanly().page("courses/c/a.sh"), script);
}

#[test]
fn an_image_that_is_pinned_by_its_digest_has_no_password() {
    let image = "docker://ubuntu:22.04@sha256:0e5e4a57";
    let site = Site::course(&[("a.md", &format!("# A\n\n`{image}`"))]);
    assert_holds(&site.build_cleanly().main("courses/c/a/"), &[image]);
}

#[test]
fn a_password_in_every_footer_keeps_a_deck_back() {
    let footer = "BT /T 9 Tf 40 10 Td (At https://train:Kq7vTz91pw@hub.example.org) Tj ET";
    let site = Site::course(&[]);
    let pages = ["One", "Two", "Three"].map(|title| slide(title, &["Text"]) + footer);
    site.write("content/courses/c/a.pdf", Pdf::of(pages).bytes());
    assert_holds(&site.build().stderr, &["a.pdf"]);
    assert!(!site.publishes("courses/c/a.pdf"));
}
