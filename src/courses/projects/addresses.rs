//! The addresses at which a course's own generator published a note.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{
    file::project_folder,
    jekyll::Post,
    project::{Generator, Project},
};
use crate::{
    base::{date::Date, path::SourcePath},
    files::settings::list_of,
};

/// The form of a project's addresses, where its generator offers a choice.
#[derive(Debug, Default)]
pub struct Permalinks {
    /// `intro/` rather than `intro.html`.
    pub are_folders: bool,
    /// A pattern with placeholders such as `:title`, or the name of one.
    pub of_posts: Option<String>,
    pub of_collections: BTreeMap<String, String>,
}

impl Project {
    /// Where that generator copied a file that is no note, from the root of its site. `None` if it
    /// made up a name.
    pub fn former_path(&self, file: &SourcePath) -> Option<String> {
        let in_root = file.below(self.root.as_str());
        let path = match self.generator {
            Some(Generator::Myst) => None,
            Some(Generator::Sphinx | Generator::JupyterBook) => {
                in_root.filter(|path| path.starts_with("_static/"))
            }
            Some(Generator::Workbench) => Some(in_root?.split_once('/')?.1),
            Some(Generator::Hugo) => {
                in_root.or(file.below(project_folder(&self.file).child("static").as_str()))
            }
            _ => in_root,
        };
        path.map(str::to_owned)
    }

    /// From the root of that generator's site. `keys` is the note's front matter.
    pub fn former_addresses(
        &self,
        note: &SourcePath,
        keys: &BTreeMap<String, Value>,
    ) -> Vec<String> {
        let Some(path) = note.without_extension().below(self.root.as_str()).map(str::to_owned)
        else {
            return Vec::new();
        };
        let key = |name: &str| keys.get(name).and_then(Value::as_str);
        let permalinks = &self.permalinks;
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let is_index = note.index_rank().is_some() || name == "index";
        let as_folder = format!("{}/", if is_index { folder } else { &path });
        let as_file = if is_index { as_folder.clone() } else { format!("{path}.html") };
        match self.generator {
            // Sphinx has a builder for either form, and so has Pages for a bare folder, by way of
            // Jekyll.
            None | Some(Generator::Sphinx) => vec![format!("{path}.html"), as_folder],
            Some(Generator::JupyterBook | Generator::Quarto) => vec![format!("{path}.html")],
            Some(Generator::MdBook | Generator::GitBook) => vec![as_file],
            Some(Generator::MkDocs) if !permalinks.are_folders => vec![as_file],
            Some(Generator::MkDocs) => vec![as_folder],
            Some(Generator::Workbench) if name == "README" => Vec::new(),
            Some(Generator::Workbench) => {
                vec![format!("{name}.html"), format!("instructor/{name}.html")]
            }
            Some(Generator::Myst) => {
                let slug =
                    name.trim_start_matches(|c: char| c.is_ascii_digit() || "-_".contains(c));
                vec![format!("{}/", slug.to_lowercase().replace(['_', ' '], "-"))]
            }
            Some(Generator::Hugo) => {
                let page = SourcePath::new(as_folder.trim_end_matches('/'));
                let named = key("slug")
                    .map_or(as_folder.clone(), |slug| format!("{}/{slug}/", page.parent()));
                vec![
                    key("url")
                        .map_or_else(|| named.to_lowercase().replace(' ', "-"), str::to_owned),
                ]
            }
            Some(Generator::Jekyll) => {
                let page = if permalinks.are_folders { as_folder } else { as_file };
                let of_post = || Some(post_address(&Post::at(note)?, &path, keys, permalinks));
                vec![
                    key("permalink")
                        .map(str::to_owned)
                        .or_else(of_post)
                        .or_else(|| in_collection(&path, permalinks))
                        .unwrap_or(page),
                ]
            }
        }
    }
}

/// A Jekyll collection's documents follow its `permalink`.
fn in_collection(path: &str, permalinks: &Permalinks) -> Option<String> {
    let (collection, rest) = path.strip_prefix('_')?.split_once('/')?;
    let name = rest.rsplit('/').next()?;
    let pattern = permalinks
        .of_collections
        .get(collection)
        .map_or("/:collection/:path:output_ext", String::as_str);
    let values = [
        (":collection", collection),
        (":path", rest),
        (":name", name),
        (":title", name),
        (":slug", name),
        (":output_ext", ".html"),
    ];
    Some(filled(pattern, &values))
}

/// A post follows the site's `permalink`. The folders above `_posts` are categories too.
fn post_address(
    post: &Post<'_>,
    path: &str,
    keys: &BTreeMap<String, Value>,
    permalinks: &Permalinks,
) -> String {
    let pattern = match permalinks.of_posts.as_deref().unwrap_or("date") {
        "date" => "/:categories/:year/:month/:day/:title:output_ext",
        "pretty" => "/:categories/:year/:month/:day/:title/",
        "none" => "/:categories/:title:output_ext",
        own => own,
    };
    let stated = ["category", "categories"]
        .into_iter()
        .filter_map(|key| keys.get(key))
        .flat_map(list_of)
        .filter_map(Value::as_str);
    let folders = path.split('/').take_while(|folder| *folder != "_posts");
    let categories = Vec::from_iter(folders.chain(stated.flat_map(str::split_whitespace)))
        .join("/")
        .to_lowercase();
    let date = keys
        .get("date")
        .and_then(Value::as_str)
        .and_then(Date::parse)
        .unwrap_or(post.date);
    let [month, day] = [date.month, date.day].map(|part| format!("{:02}", part.unwrap_or(1)));
    let title = keys.get("slug").and_then(Value::as_str).unwrap_or(post.title);
    let year = date.year.to_string();
    let values = [
        (":categories", &*categories),
        (":year", &year),
        (":month", &month),
        (":day", &day),
        (":title", title),
        (":slug", title),
        (":output_ext", ".html"),
    ];
    filled(pattern, &values)
}

fn filled(pattern: &str, values: &[(&str, &str)]) -> String {
    values
        .iter()
        .fold(pattern.to_owned(), |address, (placeholder, value)| {
            address.replace(placeholder, value)
        })
}
