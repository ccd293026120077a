//! The text of a paragraph on one line, with its formulas and symbols.

use super::xml::XmlElement;
use crate::formats::decks::scripts::{Script, as_operand};

/// Office stores a symbol font's character at this offset in the private use area.
const SYMBOL_AREA: u32 = 0xf000;

/// Runs of characters, each with the code of its first.
const SYMBOL: [(u32, &str); 10] = [
    (0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅"),
    (0x41, "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ"),
    (0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ"),
    (0xa3, "≤⁄∞"),
    (0xab, "↔←↑→↓°±″≥×∝∂•÷≠≡≈"),
    (0xce, "∈∉∠∇"),
    (0xd5, "∏√⋅"),
    (0xdb, "⇔⇐⇑⇒⇓"),
    (0xe5, "∑"),
    (0xf2, "∫"),
];
/// Mostly what PowerPoint makes of `-->`, `<=>` and `:)` as they are typed.
const WINGDINGS: [(u32, &str); 5] =
    [(0x4a, "☺😐☹"), (0xdf, "←→↑↓"), (0xe7, "⇐⇒"), (0xf3, "⇔"), (0xfb, "✗✓")];

pub fn text_of(element: &XmlElement) -> String {
    let mut text = String::new();
    add(element, &mut text);
    text
}

fn add(element: &XmlElement, text: &mut String) {
    let part = |name: &str| element.child(name).map(text_of).unwrap_or_default();
    let list = |name: &str, gap: &str| {
        Vec::from_iter(element.all(name).into_iter().map(text_of)).join(gap)
    };
    match element.name.as_str() {
        "t" => text.push_str(&element.text),
        "br" => text.push('\n'),
        "r" => add_run(element, text),
        "Fallback" => {}
        // The rest is Office's markup for formulas.
        "f" => *text += &format!("{}/{}", as_operand(&part("num")), as_operand(&part("den"))),
        "rad" => {
            *text += &format!("{}√{}", Script::Raised.written(&part("deg")), as_operand(&part("e")))
        }
        "sup" => *text += &Script::Raised.written(&content_of(element)),
        "sub" => *text += &Script::Lowered.written(&content_of(element)),
        "d" => {
            let sign = |name: &str, usual| sign_of(element, name).unwrap_or(usual);
            *text += sign("begChr", "(");
            *text += &list("e", sign("sepChr", "|"));
            *text += sign("endChr", ")");
        }
        "m" if element.child("mr").is_some() => *text += &list("mr", "; "),
        "mr" | "eqArr" => *text += &list("e", ", "),
        "nary" => {
            *text += sign_of(element, "chr").unwrap_or("∫");
            *text += &["sub", "sup"].map(part).concat();
            *text += &format!(" {}", part("e"));
        }
        _ => add_children(element, text),
    }
}

/// One exponent may be stored as several runs.
fn add_children(element: &XmlElement, text: &mut String) {
    for runs in element.children.chunk_by(|a, b| script_of(a) == script_of(b)) {
        match script_of(&runs[0]) {
            Some(script) => {
                let own: String = runs.iter().map(text_of).collect();
                let (shifted, blanks) = own.split_at(own.trim_end().len());
                script.push(shifted, text);
                text.push_str(blanks);
            }
            None => runs.iter().for_each(|child| add(child, text)),
        }
    }
}

fn script_of(run: &XmlElement) -> Option<Script> {
    let shift = run.child("rPr")?.number("baseline")?;
    (shift != 0.0).then_some(if shift > 0.0 { Script::Raised } else { Script::Lowered })
}

fn content_of(element: &XmlElement) -> String {
    element.children.iter().map(text_of).collect()
}

/// A sign that the properties of a formula's part name. They are its first child.
fn sign_of<'a>(element: &'a XmlElement, name: &str) -> Option<&'a str> {
    element.children.first()?.child(name)?.prefixed_attribute("val")
}

fn add_run(run: &XmlElement, text: &mut String) {
    let font = run.first("sym").and_then(|font| font.attribute("typeface"));
    text.extend(content_of(run).chars().map(|c| symbol(c, font).unwrap_or(c)));
}

fn symbol(stored: char, font: Option<&str>) -> Option<char> {
    let code = u32::from(stored).checked_sub(SYMBOL_AREA)?;
    let table: &[(u32, &str)] = match font? {
        "Symbol" => &SYMBOL,
        "Wingdings" => &WINGDINGS,
        _ => return None,
    };
    table
        .iter()
        .find_map(|(first, run)| run.chars().nth(code.checked_sub(*first)? as usize))
}
