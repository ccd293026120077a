//! Liquid, as Jekyll reads it, and as much of Jinja as looks like it, for the macros plugin of
//! MkDocs.
//!
//! The `liquid` crate rejects a whole page for an undefined variable or an unknown tag, both of
//! which Jekyll's courses are full of. It also tells no positions, and its steps cannot be bounded.

mod conditions;
mod evaluate;
mod expression;
mod filters;
mod render;
mod scholar;
mod site;
mod tags;
mod template;
mod value;

use render::Renderer;

use super::{comments, rewriter::Rewriter, traced::TracedText};
use crate::formats::dialect::KeyOrder;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Engine {
    Liquid,
    Jinja,
}

/// GitHub Pages renders notes that have no front matter too, apart from these.
const REPOSITORY_FILES: [&str; 6] =
    ["README", "LICENSE", "LICENCE", "COPYING", "CODE_OF_CONDUCT", "CONTRIBUTING"];

pub fn expand(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    let input = out.input;
    if input.dialect.is_notebook {
        return out.copy(text);
    }
    let page = site::page(&input.file.path, &input.front_matter, input.dialect);
    let stem = input.file.path.stem().to_uppercase();
    let is_index = || stem == "README" && !input.exists("index.md", &[input.file.path.parent()]);
    let is_repository_file =
        input.start == 0 && REPOSITORY_FILES.contains(&stem.as_str()) && !is_index();
    if is_repository_file || page["render_with_liquid"] == false {
        return comments::strip_liquid(text, out);
    }
    let is_reference = page["layout"] == "reference";
    let order = KeyOrder::of(&input.file.text[..input.start], &input.front_matter);
    let mut renderer = Renderer::new(Engine::Liquid, value::Object::in_order(&page, &order), out);
    if is_reference {
        renderer.write_key_points(text.before(0));
    }
    renderer.render(text);
}

pub fn expand_macros(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    let Some(macros) = &out.input.dialect.setup().macros else { return out.copy(text) };
    let page = &out.input.front_matter;
    let by_default = !macros.is_opt_in && page["ignore_macros"] != true;
    if page["render_macros"].as_bool().unwrap_or(by_default) {
        Renderer::new(Engine::Jinja, page.into(), out).render(text);
    } else {
        out.copy(text);
    }
}
