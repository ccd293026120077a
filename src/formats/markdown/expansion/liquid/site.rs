//! The variables that a generator provides: `site`, `page`, and what the macros plugin takes from
//! `mkdocs.yml`.
//!
//! Here a page's `url` is the path of its file, since that is what our links are resolved from.

use std::{mem, rc::Rc};

use serde_json::{Map, Value as Json};

use super::{Engine, render::Renderer, value::Object};
use crate::{
    base::{diagnostic::Diagnostic, path::SourcePath},
    formats::{
        dialect::{DataFiles, Dialect, LiquidSite, Setup},
        markdown::expansion::{comments, traced::TracedText, variables},
    },
};

impl Renderer<'_, '_> {
    /// A variable that the template has not set.
    pub fn global(&mut self, name: &str, tag: TracedText<'_>) -> Object {
        let dialect = self.out.input.dialect;
        match (self.engine, name) {
            (Engine::Liquid, "site") => Object::Site,
            (Engine::Liquid, "page") => self.page.clone(),
            (Engine::Liquid, "jekyll") => Object::table([("environment", "production".into())]),
            (Engine::Liquid, _) => Object::Nil,
            (Engine::Jinja, "page") => Object::table([
                ("title", self.page.member(&"title".into())),
                ("meta", self.page.clone()),
            ]),
            (Engine::Jinja, _) => match self.page.member(&name.into()) {
                Object::Nil if name == "config" => {
                    self.recall(name, |_| (&dialect.setup().variables).into())
                }
                Object::Nil => {
                    let all = self.recall("extra", |renderer| renderer.macro_variables(tag));
                    let value = if name == "extra" { all } else { all.member(&name.into()) };
                    let has_script =
                        dialect.setup().macros.as_ref().is_some_and(|it| it.has_script);
                    self.guesses += usize::from(has_script && matches!(value, Object::Nil));
                    value
                }
                own => own,
            },
        }
    }

    pub fn site_member(&mut self, key: &str) -> Object {
        let Setup { site, variables, .. } = self.out.input.dialect.setup();
        let is_listed = site.collections.contains(key);
        self.guesses += usize::from(key == "time");
        match key {
            "data" => Object::Data,
            "baseurl" if !site.url.as_ref().is_some_and(|url| self.out.ends_with(url)) => "".into(),
            _ if is_listed || matches!(key, "posts" | "pages" | "html_pages") => {
                self.recall(key, |renderer| renderer.pages(key))
            }
            _ => self.recall(key, |_| Object::in_order(&variables[key], site.key_order.under(key))),
        }
    }

    /// `site.data.NAME`: a file of `_data`, or a folder of them.
    pub fn data(&mut self, name: &str, tag: TracedText<'_>) -> Object {
        self.recall(&format!("data.{name}"), |renderer| {
            let files = renderer.out.input.dialect.setup().site.data.get(name);
            files.map_or(Object::Nil, |files| renderer.read_data(files, tag))
        })
    }

    fn read_data(&mut self, files: &DataFiles, tag: TracedText<'_>) -> Object {
        match files {
            DataFiles::Folder(folder) => {
                let members = folder
                    .iter()
                    .map(|(name, files)| (name.clone(), self.read_data(files, tag)));
                Object::Table(Rc::new(members.collect()))
            }
            DataFiles::File(path) => {
                let data =
                    variables::read_data(path.as_str(), &SourcePath::default(), tag, self.out);
                Object::in_order(&data.values, &data.order)
            }
        }
    }

    /// What `extra` and the files under `include_yaml` define. Such a file may stand under a key.
    fn macro_variables(&mut self, tag: TracedText<'_>) -> Object {
        let setup = self.out.input.dialect.setup();
        let Some(macros) = &setup.macros else { return Object::Nil };
        let mut all = macros.variables.clone();
        for (key, path) in &macros.files {
            let values = variables::read_data(path, &setup.project_folder, tag, self.out);
            match (key, values.values.clone()) {
                (Some(key), values) => all.extend([(key.clone(), values)]),
                (None, Json::Object(values)) => all.extend(values),
                (None, _) => {}
            }
        }
        (&Json::from(all)).into()
    }

    /// The front matter of the notes in a collection, or outside any. Those that are not published
    /// are not among them.
    fn pages(&self, collection: &str) -> Object {
        let input = self.out.input;
        let wanted = Some(collection).filter(|name| !name.ends_with("pages"));
        let notes = input.dialect.setup().site.notes.iter();
        let mut pages = Vec::new();
        let root = input.dialect.root().cloned().unwrap_or_default();
        for path in notes
            .filter(|path| LiquidSite::collection_of(path) == wanted)
            .map(|path| root.child(path))
        {
            if let Some(page) = self.other_page(&path) {
                input.spend(page.weight());
                pages.push(page);
            }
        }
        if collection == "posts" {
            pages.reverse();
        }
        Object::List(pages.into())
    }

    fn other_page(&self, path: &SourcePath) -> Option<Object> {
        let input = self.out.input;
        let own = input.consult(path.clone()).ok()?;
        let mut page = Object::in_order(&page(path, &own.values, input.dialect), &own.order);
        if let Object::Table(members) = &mut page
            && path.has_extension(&["md", "markdown"])
        {
            Rc::make_mut(members).insert("content".to_owned(), Object::Content(path.clone()));
        }
        Some(page)
    }

    /// Renders the text of another page as blocks of this one. It cannot hold a third page's.
    pub fn write_content(&mut self, path: &SourcePath, tag: TracedText<'_>) {
        let input = self.out.input;
        if self.is_in_other_page || *path == input.file.path {
            return;
        }
        if input.file.path.is_web_page() {
            return self
                .out
                .report(Diagnostic::unrendered("a page's `content` within HTML"), tag);
        }
        let Some(page) = self.other_page(path) else { return };
        let Some(text) = self.out.include(path.as_str(), &[SourcePath::default()], tag) else {
            return;
        };
        input.keep_as_page();
        self.out.write("\n\n", tag);
        if page.member(&"render_with_liquid".into()) == Object::Bool(false) {
            comments::strip_liquid(text, self.out);
        } else {
            let own = mem::replace(&mut self.page, page);
            self.is_in_other_page = true;
            self.render(text);
            (self.page, self.is_in_other_page) = (own, false);
        }
        self.out.write("\n\n", tag);
    }

    /// What the Carpentries' layout `reference` shows above the page's own text.
    pub fn write_key_points(&mut self, place: TracedText<'_>) {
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

    fn recall(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Object) -> Object {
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
    let collection = LiquidSite::collection_of(path);
    let mut page = Map::new();
    page.insert("slug".to_owned(), file.stem().into());
    page.extend(dialect.setup().site.defaults_of(path));
    page.extend(front_matter.as_object().cloned().unwrap_or_default());
    let depth = path.matches('/').count();
    // The Carpentries' way up to the root, which they count from a page's address rather than its
    // file.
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
