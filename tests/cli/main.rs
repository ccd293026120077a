//! Tests that run the real command on sites of their own.

mod archive;
mod citations;
mod code;
mod compile;
mod deploy;
mod dialects;
mod exports;
mod init;
mod links;
mod markdown;
mod notebooks;
mod output;
mod pages;
mod privacy;
mod rebuild;
mod records;
mod safeguards;
mod search;
mod serve;
mod settings;
mod structure;
mod support;
mod theme;
mod usage;
