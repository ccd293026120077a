//! Gives roles their meaning, which is the same in every syntax.

use std::{mem, ops::Range};

use super::directives::is_domain;
use crate::{
    base::diagnostic::Diagnostic,
    formats::{
        dialect::Dialect,
        document::{
            CrossReference, CrossReferenceKind as Kind,
            cross_reference::split_target,
            raw::RawTag,
            tree::{Citation, Element, InlineRole, Mention, Node, walk_mut},
        },
        math::Display,
        references::Form,
    },
};

#[derive(Clone, Copy)]
enum RoleMeaning {
    CrossReference(Kind),
    Citation(Form),
    /// With the address that has `%s` for its text, and the like for what is shown.
    Link(&'static str, &'static str),
    /// A link to a file itself, where a plain link leads to its page.
    Download,
    Formula,
    Code,
    /// The name of a function or the like, whose description Sphinx would link to.
    Object,
    Abbreviation,
    /// With the name of its HTML element.
    Styled(&'static str),
    /// What a user clicks on.
    Control,
    Plain,
    Icon,
}

impl RoleMeaning {
    fn of(name: &str) -> Option<Self> {
        let family = name.split([':', '-']).next().unwrap_or(name);
        Some(match name.strip_prefix("std:").unwrap_or(name) {
            "ref" | "prf:ref" => Self::CrossReference(Kind::Label),
            "numref" => Self::CrossReference(Kind::Number),
            "eq" | "math:numref" => Self::CrossReference(Kind::Equation),
            "term" => Self::CrossReference(Kind::Term),
            "doc" => Self::CrossReference(Kind::Note),
            "any" => Self::CrossReference(Kind::Any),
            "cite:t" | "cite:ts" | "cite:ct" | "cite:cts" | "footcite:t" => {
                Self::Citation(Form::InText)
            }
            "cite:year" | "cite:yearpar" => Self::Citation(Form::SuppressAuthor),
            _ if matches!(family, "cite" | "footcite") => Self::Citation(Form::Normal),
            "download" => Self::Download,
            "bdg-link" => Self::Link("%s", "%s"),
            "doi" => Self::Link("https://doi.org/%s", "doi:%s"),
            "pep" => Self::Link("https://peps.python.org/pep-%s/", "PEP %s"),
            "rfc" => Self::Link("https://www.rfc-editor.org/rfc/rfc%s", "RFC %s"),
            "math" => Self::Formula,
            "code" | "literal" | "file" | "samp" | "command" | "program" | "makevar" | "regexp"
            | "mimetype" | "manpage" => Self::Code,
            "func" | "meth" | "class" | "mod" | "attr" | "obj" | "data" | "const" | "exc"
            | "option" | "envvar" | "confval" | "keyword" | "token" => Self::Object,
            _ if name.contains(':') && is_domain(family) => Self::Object,
            "abbr" | "abbreviation" => Self::Abbreviation,
            "kbd" => Self::Styled("kbd"),
            "sub" | "subscript" => Self::Styled("sub"),
            "sup" | "superscript" => Self::Styled("sup"),
            "emphasis" | "dfn" => Self::Styled("em"),
            "title-reference" | "title" | "t" => Self::Styled("cite"),
            "strong" => Self::Styled("strong"),
            "del" | "strike" => Self::Styled("del"),
            "guilabel" | "menuselection" => Self::Control,
            _ if family == "bdg" => Self::Control,
            "index" | "span" => Self::Plain,
            "octicon" | "fa" | "fas" | "fab" | "far" => Self::Icon,
            _ if family == "material" => Self::Icon,
            _ => return None,
        })
    }
}

pub fn is_known_role(name: &str) -> bool {
    RoleMeaning::of(name).is_some()
}

pub fn interpret(nodes: &mut [Node<'_>], dialect: &Dialect) {
    walk_mut(nodes, &mut |node| {
        if let Element::Role(role) = &mut node.element {
            *node = node_for(mem::take(&mut **role), dialect, node.range.clone());
        }
    });
}

fn node_for<'a>(
    InlineRole { name, text }: InlineRole,
    dialect: &Dialect,
    range: Range<usize>,
) -> Node<'a> {
    let leaf = |element| Node::new(element, range.clone());
    let tagged = |name: &str, attributes, text: &str| {
        let tag = Element::Raw(Box::new(RawTag { name: name.to_owned(), attributes }));
        leaf(tag).with_children(vec![leaf(Element::Text(text.to_owned().into()))])
    };
    let (title, target) = split_target(&text);
    let link = |address: &str, caption: &str| {
        let caption = title.map_or_else(|| caption.replace("%s", target), str::to_owned);
        Node::link(&address.replace("%s", target), &caption, range.clone())
    };
    if let Some(role) = dialect.setup().link_roles.get(&name) {
        return link(&role.address, &role.caption);
    }
    match RoleMeaning::of(&name.to_lowercase()) {
        // A leading `!` asks for no link.
        Some(RoleMeaning::CrossReference(_)) if text.starts_with('!') => {
            leaf(Element::Text(text[1..].to_owned().into()))
        }
        Some(RoleMeaning::CrossReference(kind)) => {
            leaf(Element::CrossReference(Box::new(CrossReference::parse(kind, &text))))
        }
        Some(RoleMeaning::Citation(form)) => {
            leaf(Element::Citation(Box::new(citation(&text, form))))
        }
        Some(RoleMeaning::Link(address, caption)) => link(address, caption),
        Some(RoleMeaning::Download) => tagged(
            "a",
            vec![("href".into(), target.to_owned()), ("download".into(), String::new())],
            title.unwrap_or(target),
        ),
        Some(RoleMeaning::Formula) => leaf(Element::Formula(text.into(), Display::Inline)),
        Some(RoleMeaning::Code) => leaf(Element::Code(text.into())),
        // A template's arguments are no target.
        Some(RoleMeaning::Object)
            if name.starts_with("cpp:") && text.ends_with('>') && !text.contains(" <") =>
        {
            leaf(Element::Code(text.replace("\\<", "<").into()))
        }
        Some(RoleMeaning::Object) => {
            let name = target
                .strip_prefix('~')
                .and_then(|path| path.rsplit(['.', ':']).next())
                .unwrap_or(target);
            leaf(Element::Code(
                title.unwrap_or(name.trim_start_matches(['!', '.'])).to_owned().into(),
            ))
        }
        Some(RoleMeaning::Abbreviation) => {
            match text.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
                Some((short, long)) => {
                    tagged("abbr", vec![("title".into(), long.to_owned())], short.trim_end())
                }
                None => tagged("abbr", Vec::new(), &text),
            }
        }
        Some(RoleMeaning::Styled(name)) => tagged(name, Vec::new(), &text),
        Some(RoleMeaning::Control) => {
            tagged("b", Vec::new(), &without_accelerators(&text).replace("-->", "‣"))
        }
        Some(RoleMeaning::Plain) => leaf(Element::Text(
            title.filter(|_| name == "index").unwrap_or(&text).to_owned().into(),
        )),
        Some(RoleMeaning::Icon) => leaf(Element::Anchor),
        None => {
            let fault = Diagnostic::unrendered(format_args!("the role `{name}`"))
                .hint("its text is shown as it is");
            leaf(Element::Anchor).with_children(vec![
                leaf(Element::Text(text.into())),
                leaf(Element::Fault(Box::new(fault))),
            ])
        }
    }
}

/// Keys with commas between them, each with optional text in braces before and after it.
fn citation(text: &str, form: Form) -> Citation {
    let mut mentions = Vec::new();
    let mut rest = text;
    while !rest.trim().is_empty() {
        let prefix = take_braced(&mut rest);
        let key;
        (key, rest) = rest.split_at(rest.find([',', '{']).unwrap_or(rest.len()));
        let suffix = take_braced(&mut rest);
        rest = rest.strip_prefix([',', '{']).unwrap_or(rest);
        if !key.trim().is_empty() {
            mentions.push(Mention { key: key.trim().to_owned(), prefix, suffix, form });
        }
    }
    Citation { mentions, typed: format!("[{text}]") }
}

fn take_braced(rest: &mut &str) -> String {
    let Some(opened) = rest.trim_start().strip_prefix('{') else { return String::new() };
    let inside;
    (inside, *rest) = opened.split_once('}').unwrap_or((opened, ""));
    inside.to_owned()
}

/// In `&Cancel`, the sign marks the key that presses the button.
fn without_accelerators(text: &str) -> String {
    let mut parts = text.split('&');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        plain.extend([if part.starts_with(char::is_alphanumeric) { "" } else { "&" }, part]);
    }
    plain
}
