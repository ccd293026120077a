//! The commands and their options. The comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{
    Args, Parser,
    builder::{Styles, styling::AnsiColor},
};
use url::Url;

const STYLES: Styles = Styles::styled()
    .header(AnsiColor::Green.on_default().bold())
    .usage(AnsiColor::Green.on_default().bold())
    .literal(AnsiColor::Cyan.on_default().bold())
    .placeholder(AnsiColor::Cyan.on_default());

const AFTER_HELP: &str = "\
To start:
  coursebook init my-archive && cd my-archive
  coursebook add https://github.com/OWNER/COURSE
  coursebook serve --open

Exit status: 0 done, 1 faults in the site, 2 wrong usage.";

/// Turns BibTeX records, Markdown lecture notes and CUDA code into a static training archive
#[derive(Parser)]
#[command(version, styles = STYLES, after_help = AFTER_HELP)]
pub enum Command {
    /// Start a new site
    Init(Init),
    /// Copy a git repository into the site in this folder, as a course
    Add(Add),
    /// Move added courses to their newest commit, and redirect the pages that go
    Update(Update),
    /// Write the site to a folder
    Build(Build),
    /// Report the site's faults, and write nothing
    Check(Check),
    /// Say what was decided about a course or a file, why, and how to change it
    Explain(Explain),
    /// Preview the site in a browser, which reloads as you edit
    Serve(Serve),
    /// Build the site and push it to the branch that GitHub Pages serves
    Deploy(Deploy),
    /// Print the text of a deck as JSON; a build runs this for each of its decks
    #[command(hide = true)]
    ReadDeck(ReadDeck),
}

#[derive(Args)]
pub struct Add {
    /// The repository, as for `git clone`
    pub url: String,
    /// The course's folder under content/courses/ [default: the repository's name]
    #[arg(long)]
    pub name: Option<String>,
    /// A branch to follow, or a tag or commit to start from [default: the default branch]
    #[arg(long)]
    pub rev: Option<String>,
    /// Take only this folder of the repository
    #[arg(long, value_name = "PATH")]
    pub folder: Option<String>,
    /// Copy the tags that match, such as 'v*', as editions, now and at each update
    #[arg(long, value_name = "PATTERN")]
    pub editions: Option<String>,
}

#[derive(Args)]
pub struct Update {
    /// The courses to update [default: all that were added]
    #[arg(value_name = "NAME")]
    pub names: Vec<String>,
    /// A branch to follow from now on, or a tag or commit to move to
    #[arg(long)]
    pub rev: Option<String>,
    /// Keep the outgoing version as NAME@EDITION
    #[arg(long, value_name = "EDITION")]
    pub keep: Option<String>,
}

#[derive(Args)]
pub struct Build {
    /// The site's folder
    #[arg(default_value = ".")]
    pub site: PathBuf,
    /// The folder to write to [default: SITE/public]
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// The address that the site will have, in place of `base_url` in site.yaml
    #[arg(long, value_name = "URL", value_parser = base_url)]
    pub base_url: Option<Url>,
    /// Include drafts
    #[arg(long)]
    pub drafts: bool,
    /// Write a copy that works from a disk, without a web server
    #[arg(long)]
    pub offline: bool,
    /// Treat warnings as errors
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub struct Check {
    /// The site's folder
    #[arg(default_value = ".")]
    pub site: PathBuf,
    /// Treat warnings as errors
    #[arg(long)]
    pub strict: bool,
    /// Run the commands under `compile` in site.yaml on the programs that lessons include
    #[arg(long)]
    pub compile: bool,
    /// List every file, with its address or the reason why it is left out
    #[arg(long)]
    pub files: bool,
    /// Write today's warnings to accepted-warnings.txt, so that only new ones are shown
    #[arg(long)]
    pub accept: bool,
    /// With `json`, diagnostics go to standard output, for programs
    #[arg(long, value_enum, default_value_t, conflicts_with = "files")]
    pub format: ReportFormat,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ReportFormat {
    #[default]
    Text,
    Json,
}

#[derive(Args)]
pub struct Explain {
    /// A folder or file under content/, or its path from content/courses/, such as a course's name
    pub path: PathBuf,
}

#[derive(Args)]
pub struct Serve {
    /// The site's folder
    #[arg(default_value = ".")]
    pub site: PathBuf,
    /// The address to listen on; 0.0.0.0 shows the preview to your whole network
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1")]
    pub host: String,
    /// The port to listen on [default: 8000, or the next free one]
    #[arg(short, long, value_name = "N")]
    pub port: Option<u16>,
    /// Open the preview in your browser
    #[arg(long)]
    pub open: bool,
    /// Include drafts
    #[arg(long)]
    pub drafts: bool,
    /// Look for changes twice a second, where the file system announces none (NFS, WSL, shared
    /// folders)
    #[arg(long)]
    pub poll: bool,
}

#[derive(Args)]
pub struct Deploy {
    /// The site's folder
    #[arg(default_value = ".")]
    pub site: PathBuf,
    /// The git remote to push to
    #[arg(long, value_name = "NAME", default_value = "origin")]
    pub remote: String,
    /// The branch that holds the published site
    #[arg(long, value_name = "NAME", default_value = "gh-pages")]
    pub branch: String,
    /// The address that the site will have [default: `base_url` in site.yaml, the one given before,
    /// or GitHub's]
    #[arg(long, value_name = "URL", value_parser = base_url)]
    pub base_url: Option<Url>,
    /// Replace the files of a branch that Coursebook did not make; its history and CNAME stay
    #[arg(long)]
    pub take_over: bool,
    /// Let this course or edition leave the live site; may be given several times
    #[arg(long, value_name = "NAME")]
    pub remove: Vec<String>,
    /// Deploy a site without courses, although the branch has some
    #[arg(long)]
    pub remove_all_courses: bool,
}

#[derive(Args)]
pub struct Init {
    /// The folder for the new site
    pub dir: PathBuf,
}

#[derive(Args)]
pub struct ReadDeck {
    /// A PDF or PowerPoint file
    pub file: PathBuf,
    /// Print these of its pictures, in place of its text
    #[arg(long, value_name = "JSON")]
    pub draw: Option<String>,
    /// Print what to keep of a PowerPoint file, in place of its text
    #[arg(long)]
    pub copy: bool,
}

fn base_url(text: &str) -> Result<Url, &'static str> {
    let is_folder_on_the_web = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.query().is_none()
            && url.fragment().is_none()
    };
    let url = Url::parse(&format!("{}/", text.trim().trim_end_matches('/')));
    url.ok()
        .filter(is_folder_on_the_web)
        .ok_or("expected a web address, such as https://example.github.io/archive/")
}
