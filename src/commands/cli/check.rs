//! `check`: all that a build would report, with no site written.

use coursebook::{Options, Site, base::text::count};

use super::{
    Failure,
    arguments::{self, ReportFormat},
    build::Invocation,
    terminal::{self, with_progress},
};
use crate::commands::publish::github;

pub fn check(arguments: arguments::Check) -> Result<(), Failure> {
    let mut invocation = Invocation::new(&arguments.site, arguments.strict);
    invocation.prints_json = arguments.format == ReportFormat::Json;
    let site = invocation.load(&Options::default())?;
    if arguments.files {
        list_files(&site);
    }
    let sizes = invocation.check(&site);
    invocation.diagnostics.extend(github::near_limit(&sizes));
    let mut compiled = String::new();
    if arguments.compile {
        let programs = with_progress("Compiling", None, |step| {
            site.compile(step, &mut invocation.diagnostics)
        });
        compiled = format!(" ({} compiled)", count(programs, "program"));
    }
    if arguments.accept {
        invocation.accept()?;
    }
    invocation.report()?;
    invocation.conclude("Checked", &site, &compiled);
    Ok(())
}

fn list_files(site: &Site) {
    let lines = site.files().map(|(path, fate)| match fate {
        Ok(address) => format!("{path}\t{address}\n"),
        Err(why) => format!("{path}\tleft out: {why}\n"),
    });
    terminal::data(&lines.collect::<String>());
}
