//! Knows keys and credential files by their names.

use super::material::is_program;
use crate::base::{path::SourcePath, text::words_of_name};

const EXTENSIONS: [&str; 11] =
    ["env", "jks", "kdbx", "key", "keystore", "keytab", "p12", "pfx", "ppk", "tfstate", "token"];
/// The starts of names.
const FILES: [&str; 16] = [
    "id_rsa",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
    "_netrc",
    "netrc",
    "htpasswd",
    "kubeconfig",
    "kaggle.json",
    "clouds.y",
    "rclone.conf",
    "s3cfg",
    "x509up_",
    "krb5cc_",
    "terraform.tfvars",
    "env.local",
];
const WORDS: [&str; 9] = [
    "secret",
    "secrets",
    "credential",
    "credentials",
    "creds",
    "password",
    "passwords",
    "passwd",
    "apikey",
];

pub fn is_credential(path: &SourcePath) -> bool {
    if path.is_note_or_deck() || path.is_media() {
        return false;
    }
    let words = words_of_name(path.stem());
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    // A program is named for its subject, as `password_cracker.cu` is. It may still be nothing but
    // secrets.
    if is_program(path) {
        return matches!(words[..], [.., "secrets" | "credentials" | "creds" | "openrc"]);
    }
    let name = path.name().to_lowercase();
    let mut folders = path.as_str().rsplit('/').skip(1);
    words.iter().any(|word| WORDS.contains(word))
        || matches!(words[..], [.., "token"] | [.., "api" | "access" | "private", "key" | "keys"])
        || path.has_extension(&EXTENSIONS)
        || name.contains(".env.")
        || (FILES.iter().any(|start| name.starts_with(start)) && !name.ends_with(".pub"))
        || folders.any(|folder| {
            ["secrets", "credentials"]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(folder))
        })
}
