//! Limits on a site's own style: hayagriva recurses through it, and expands its macros for each
//! reference.

use foldhash::HashMap;
use hayagriva::citationberg::{
    IndependentStyle, LayoutRenderingElement as Element, NamesChild, TextTarget,
};

const MAX_NESTING: usize = 50;
const MAX_MACRO_CALLS: usize = 1_000_000;

/// Comes before parsing, as the XML reader recurses too.
pub fn check_nesting(xml: &str) -> Result<(), String> {
    let mut depth = 0usize;
    for (tag, _) in xml.split('<').skip(1).filter_map(|rest| rest.split_once('>')) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_NESTING {
            return Err(format!("this style nests deeper than the limit of {MAX_NESTING}"));
        }
    }
    Ok(())
}

/// Refuses macros that would overflow the stack or never finish.
pub fn check_macros(csl: &mut IndependentStyle) -> Result<(), String> {
    let mut calls: HashMap<Option<String>, Vec<String>> = HashMap::default();
    for (owner, elements) in bodies(csl) {
        let callees = calls.entry(owner.cloned()).or_default();
        visit(elements, &mut |element| {
            if let Element::Text(text) = element
                && let TextTarget::Macro { name } = &text.target
            {
                callees.push(name.clone());
            }
        });
    }
    // Sort keys call macros too, so each is taken as a start.
    let mut pending: Vec<_> = calls.keys().map(|caller| (caller.clone(), 0)).collect();
    pending.sort();
    for _ in 0..MAX_MACRO_CALLS {
        let Some((caller, depth)) = pending.pop() else { return Ok(()) };
        if let Some(name) = caller.as_ref().filter(|_| depth > MAX_NESTING) {
            return Err(format!(
                "the macro `{name}` calls itself, or macros nest deeper than the limit of {MAX_NESTING}"
            ));
        }
        pending.extend(
            calls
                .get(&caller)
                .into_iter()
                .flatten()
                .map(|callee| (Some(callee.clone()), depth + 1)),
        );
    }
    Err(format!("this style's macros expand to more than the limit of {MAX_MACRO_CALLS} calls"))
}

/// Each macro with its name, and the two layouts with none.
pub fn bodies(
    csl: &mut IndependentStyle,
) -> impl Iterator<Item = (Option<&String>, &mut Vec<Element>)> {
    let layouts = csl
        .bibliography
        .iter_mut()
        .map(|list| &mut list.layout)
        .chain([&mut csl.citation.layout]);
    let macros = csl
        .macros
        .iter_mut()
        .map(|definition| (Some(&definition.name), &mut definition.children));
    macros.chain(layouts.map(|layout| (None, &mut layout.elements)))
}

/// Calls `step` on each element, at any depth.
pub fn visit(elements: &mut [Element], step: &mut impl FnMut(&mut Element)) {
    for element in elements {
        step(element);
        match element {
            Element::Group(group) => visit(&mut group.children, step),
            Element::Choose(choose) => {
                let branches = choose
                    .else_if
                    .iter_mut()
                    .chain([&mut choose.if_])
                    .map(|branch| &mut branch.children);
                let otherwise = choose.otherwise.iter_mut().map(|branch| &mut branch.children);
                branches.chain(otherwise).for_each(|children| visit(children, step));
            }
            Element::Names(names) => {
                for child in &mut names.children {
                    if let NamesChild::Substitute(substitute) = child {
                        visit(&mut substitute.children, step);
                    }
                }
            }
            _ => {}
        }
    }
}
