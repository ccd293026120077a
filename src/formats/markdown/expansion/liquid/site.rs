//! The variables that a generator provides: `site`, `page`, and what the macros plugin takes from `mkdocs.yml`.
//!
//! Here a page's `url` is the path of its file, since that is what our links are resolved from.

use std::rc::Rc;

use serde_json::{Map, Value as Json};

use super::{Language, render::Renderer, value::Value};
use crate::{
    base::path::SourcePath,
    files::settings::list_of,
    formats::{
        dialect::Dialect,
        markdown::expansion::{passage::Passage, variables},
    },
};

impl Renderer<'_, '_> {
    /// A variable that the template has not set.
    pub fn global(&mut self, name: &str, tag: Passage<'_>) -> Value {
        let dialect = self.out.input.dialect;
        match (self.language, name) {
            (Language::Liquid, "site") => Value::Site,
            (Language::Liquid, "page") => self.page.clone(),
            (Language::Liquid, "jekyll") => Value::table([("environment", "production".into())]),
            (Language::Liquid, _) => Value::Nil,
            (Language::Jinja, "page") => Value::table([
                ("title", self.page.member(&"title".into())),
                ("meta", self.page.clone()),
            ]),
            (Language::Jinja, _) => match self.page.member(&name.into()) {
                Value::Nil if name == "config" => {
                    self.recall(name, |_| dialect.setting("config").into())
                }
                Value::Nil => {
                    let all = self.recall("extra", |renderer| renderer.macro_variables(tag));
                    if name == "extra" { all } else { all.member(&name.into()) }
                }
                own => own,
            },
        }
    }

    pub fn site_member(&mut self, key: &str) -> Value {
        let dialect = self.out.input.dialect;
        let config = dialect.setting("config");
        let is_listed = list_of(&config["collections"])
            .iter()
            .any(|it| it == key || it.get(key).is_some());
        match key {
            "data" => Value::Data,
            "baseurl" if !config["url"].as_str().is_some_and(|url| self.out.ends_with(url)) => {
                "".into()
            }
            _ if is_listed || matches!(key, "posts" | "pages" | "html_pages") => {
                self.recall(key, |renderer| renderer.pages(key))
            }
            _ => self.recall(key, |_| (&config[key]).into()),
        }
    }

    /// `site.data.NAME`: a file of `_data`, or a folder of them.
    pub fn data(&mut self, name: &str, tag: Passage<'_>) -> Value {
        self.recall(&format!("data.{name}"), |renderer| {
            let dialect = renderer.out.input.dialect;
            renderer.read_data(&dialect.setting("data")[name], tag)
        })
    }

    /// `files` is a file's path, or a table of the same for a folder.
    fn read_data(&mut self, files: &Json, tag: Passage<'_>) -> Value {
        if let Json::Object(folder) = files {
            let members = folder
                .iter()
                .map(|(name, files)| (name.clone(), self.read_data(files, tag)));
            return Value::Table(Rc::new(members.collect()));
        }
        let Some(path) = files.as_str() else { return Value::Nil };
        Value::from(&*variables::read_data(path, &SourcePath::default(), tag, self.out))
    }

    /// What `extra` and the files under `include_yaml` define. Such a file may stand under a key.
    fn macro_variables(&mut self, tag: Passage<'_>) -> Value {
        let input = self.out.input;
        let mut all = input.dialect.setting("config")["extra"]
            .as_object()
            .cloned()
            .unwrap_or_default();
        for entry in list_of(&input.dialect.setting("macros")["include_yaml"]) {
            let keyed = entry.as_object().and_then(|table| table.iter().next());
            let path = keyed.map_or(entry, |(_, path)| path).as_str().unwrap_or_default();
            let values =
                variables::read_data(path, &variables::project_folder(input), tag, self.out);
            match (keyed, Json::clone(&values)) {
                (Some((key, _)), values) => all.extend([(key.clone(), values)]),
                (None, Json::Object(values)) => all.extend(values),
                (None, _) => {}
            }
        }
        (&Json::from(all)).into()
    }

    /// The front matter of the notes in a collection, or outside any. Those that are not published are not among them.
    fn pages(&self, collection: &str) -> Value {
        let input = self.out.input;
        let wanted = Some(collection).filter(|name| !name.ends_with("pages"));
        let notes = list_of(input.dialect.setting("notes"))
            .iter()
            .filter_map(Json::as_str);
        let mut pages = Vec::new();
        let root = input.dialect.root().cloned().unwrap_or_default();
        for path in notes
            .filter(|path| collection_of(path) == wanted)
            .map(|path| root.child(path))
        {
            if let Ok(own) = input.consult(path.clone()) {
                pages.push(Value::from(&page(&path, &own, input.dialect)));
            }
        }
        if collection == "posts" {
            pages.reverse();
        }
        Value::List(pages.into())
    }

    /// What the Carpentries' layout `reference` shows above the page's own text.
    pub fn write_key_points(&mut self, place: Passage<'_>) {
        for episode in self.site_member("episodes").items().iter() {
            let [title, url, points] =
                ["title", "url", "keypoints"].map(|key| episode.member(&key.into()));
            if !points.is_empty() {
                let list: String = points
                    .items()
                    .iter()
                    .map(|it| format!("- {}\n", it.to_string().replace('\n', " ")))
                    .collect();
                self.out
                    .write(&format!("::: keypoints [{title}]({url})\n{list}:::\n\n"), place);
            }
        }
    }

    fn recall(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Value) -> Value {
        if let Some(value) = self.known.get(name) {
            return value.clone();
        }
        let value = read(self);
        self.known.insert(name.to_owned(), value.clone());
        value
    }
}

/// A note's front matter, over the `defaults` that apply to it, with what Jekyll knows of its file.
pub fn page(file: &SourcePath, front_matter: &Json, dialect: &Dialect) -> Json {
    let path = dialect
        .root()
        .and_then(|root| file.below(root.as_str()))
        .unwrap_or(file.name());
    let collection = collection_of(path);
    let applies = |scope: &Json| {
        let folder = scope["path"]
            .as_str()
            .unwrap_or_default()
            .trim_start_matches(['.', '/']);
        path.starts_with(folder.split('*').next().unwrap_or_default())
            && scope["type"]
                .as_str()
                .is_none_or(|own| own == collection.unwrap_or("pages"))
    };
    let mut defaults: Vec<&Json> = list_of(&dialect.setting("config")["defaults"])
        .iter()
        .filter(|default| applies(&default["scope"]))
        .collect();
    // The narrowest scope wins.
    defaults.sort_by_key(|it| {
        (it["scope"]["path"].as_str().map_or(0, str::len), it["scope"]["type"].is_string())
    });
    let mut page = Map::new();
    page.insert("slug".to_owned(), file.stem().into());
    page.extend(
        defaults
            .iter()
            .filter_map(|default| default["values"].as_object())
            .flatten()
            .map(|(key, value)| (key.clone(), value.clone())),
    );
    page.extend(front_matter.as_object().cloned().unwrap_or_default());
    let depth = path.matches('/').count();
    // The Carpentries' way up to the root, which they count from a page's address rather than its file.
    if page
        .get("root")
        .and_then(Json::as_str)
        .is_some_and(|root| root.chars().all(|c| c == '.' || c == '/'))
    {
        page.insert(
            "root".to_owned(),
            if depth == 0 { ".".into() } else { vec![".."; depth].join("/").into() },
        );
    }
    let own = [
        ("url", url(path)),
        ("path", path.into()),
        ("relative_path", path.into()),
        ("name", file.name().into()),
    ];
    page.extend(own.map(|(key, value)| (key.to_owned(), value.into())));
    page.insert("collection".to_owned(), collection.into());
    page.into()
}

pub fn url(path: &str) -> String {
    format!("/{}", path.replace(' ', "%20"))
}

fn collection_of(path: &str) -> Option<&str> {
    path.rsplit_once('/')?
        .0
        .split('/')
        .find_map(|folder| folder.strip_prefix('_'))
}
