//! `deploy`: build, commit, push.

use std::fs;

use coursebook::{
    Options, Site,
    base::output::{Content, Output},
};

use super::{
    Failure, arguments,
    build::Invocation,
    terminal::{self, with_progress},
};
use crate::commands::publish::{
    Deployment, Remote, RemoteBranch, Removals, Spool, github, lost_lessons,
};

pub fn deploy(arguments: arguments::Deploy) -> Result<(), Failure> {
    let mut invocation = Invocation::new(&arguments.site, false);
    let mut site =
        invocation.load(&Options { base_url: arguments.base_url.clone(), drafts: false })?;

    // Git may ask for a password, so no progress bar is drawn while it talks to the remote.
    let remote = Remote::find(&arguments.site, &arguments.remote)?;
    terminal::status("Fetching", format_args!("{}/{}", arguments.remote, arguments.branch));
    let branch = RemoteBranch::fetch(remote, &arguments.branch, arguments.take_over)?;
    let mut is_address_given = arguments.base_url.is_some();
    if site.base_url().is_none()
        && let Some(address) = branch.address(cname(&site))
    {
        is_address_given = branch.remembered_address().as_ref() == Some(&address);
        site = invocation.load(&Options { base_url: Some(address), drafts: false })?;
    }
    let spool = Spool::new()?;
    let slides =
        invocation.draw_slides(&mut site, &branch, |path, content| spool.put(path, content));
    let mut output: Output = slides.drawn.into_iter().collect::<Result<_, _>>()?;
    output.extend(invocation.render(&site, |path, content| (path, content)));
    let deployment = Deployment::new(&site, &output, branch.sizes_of(slides.kept)?);
    invocation.diagnostics.extend(github::check_limits(&deployment));
    let removals = Removals { names: &arguments.remove, all: arguments.remove_all_courses };
    invocation.diagnostics.extend(removals.check(&branch, &deployment)?);
    invocation.report()?;
    // A course that goes as a whole has been let go by name.
    let mut last = branch.last_lessons();
    last.retain(|address, _| {
        address
            .split('/')
            .nth(1)
            .is_some_and(|it| deployment.courses.contains(it))
    });
    for lines in lost_lessons(&last, &site) {
        terminal::alert("Lost", lines);
    }
    invocation.conclude("Built", &site, "");

    let address = site
        .base_url()
        .map(|address| format!(", for {address}"))
        .unwrap_or_default();
    let remember = site.base_url().filter(|_| is_address_given);
    let commit = with_progress("Committing", Some(output.len()), |step| {
        branch.commit(&deployment, remember, step)
    })?;
    let Some(commit) = commit else {
        terminal::result("Unchanged", format_args!("{branch} already holds this site{address}"));
        return Ok(());
    };
    terminal::status("Pushing", &branch);
    branch.push(&commit)?;
    terminal::result("Deployed", format_args!("to {branch}{address}"));
    if site.base_url().is_none() {
        terminal::status(
            "Note",
            "the site's address is not known: set `base_url` in site.yaml for a sitemap and a feed",
        );
    }
    if branch.is_new() {
        let name = &arguments.branch;
        terminal::status(
            "Next",
            format_args!(
                "on GitHub, under Settings > Pages, choose the branch `{name}` as the source"
            ),
        );
    }
    Ok(())
}

/// The text of `content/CNAME`.
fn cname(site: &Site) -> Option<String> {
    match site.file("CNAME")?.ok()? {
        Content::File(path) => fs::read_to_string(path).ok(),
        Content::Bytes(bytes) => String::from_utf8(bytes).ok(),
    }
}
