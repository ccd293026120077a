//! The `config.yaml` of a Carpentries lesson. It belongs to another tool, so what is wrong in it is not reported.

use std::collections::BTreeMap;

use crate::{
    base::path::SourcePath,
    settings::Settings,
    sources::{Entry, Sources},
};

pub struct Config {
    pub title: Option<String>,
    /// The pages that it lists, each part's followed by the part's folder.
    pub order: Vec<SourcePath>,
}

pub fn read(sources: &Sources) -> BTreeMap<SourcePath, Config> {
    let configs = sources.listed().filter(|entry| entry.path.name() == "config.yaml");
    configs.filter_map(|entry| Some((entry.path.parent(), parse(entry, sources)?))).collect()
}

fn parse(entry: &Entry, sources: &Sources) -> Option<Config> {
    let (file, mut unreported) = (sources.folder.text(entry).ok()?, Vec::new());
    let mut settings = Settings::of_file(&file, &mut unreported).ok()?;
    settings.peek("episodes")?;
    let mut order = Vec::new();
    for part in ["episodes", "learners", "instructors", "profiles"] {
        let folder = entry.path.parent().join(part)?;
        order.extend(settings.texts(part).iter().filter_map(|name| folder.join(name)));
        order.push(folder);
    }
    Some(Config { title: settings.text("title"), order })
}
