//! Queries on the element trees that hayagriva renders, in which names, numbers and labels are
//! tagged.

use hayagriva::{Elem, ElemChild, ElemChildren, ElemMeta};

pub fn plain(children: &[ElemChild]) -> String {
    children.iter().map(|child| format!("{child:#}")).collect()
}

pub fn find<'a>(
    children: &'a [ElemChild],
    is_wanted: &impl Fn(&ElemMeta) -> bool,
) -> Option<&'a Elem> {
    children.iter().find_map(|child| match child {
        ElemChild::Elem(element) if element.meta.as_ref().is_some_and(is_wanted) => Some(element),
        ElemChild::Elem(element) => find(&element.children.0, is_wanted),
        _ => None,
    })
}

pub fn without(children: &[ElemChild], is_unwanted: &impl Fn(&ElemMeta) -> bool) -> Vec<ElemChild> {
    let kept = children.iter().filter_map(|child| match child {
        ElemChild::Elem(element) if element.meta.as_ref().is_some_and(is_unwanted) => None,
        ElemChild::Elem(Elem { children, display, meta }) => {
            let children = ElemChildren(without(&children.0, is_unwanted));
            Some(ElemChild::Elem(Elem { children, display: *display, meta: meta.clone() }))
        }
        other => Some(other.clone()),
    });
    kept.collect()
}
