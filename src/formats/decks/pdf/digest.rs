//! Tells whether two pages look the same, without drawing either.
//!
//! A digest covers a page's instructions and all that they name. Objects count by their content
//! and not by their numbers, so a page keeps its digest when another page of its deck changes.

use foldhash::{HashMap, HashSet};
use hayro::hayro_syntax::{
    Pdf,
    object::{Array, Dict, MaybeRef, Name, ObjRef, Object, Stream},
    page::Page,
};
use xxhash_rust::xxh3::xxh3_64;

use super::raster;

/// Keys that lead back up the file, or that say nothing of how a thing looks.
const UNSEEN_KEYS: [&[u8]; 8] = [
    b"Parent",
    b"P",
    b"Metadata",
    b"PieceInfo",
    b"LastModified",
    b"StructParent",
    b"StructParents",
    b"PTEX.InfoDict",
];

pub struct PageDigest {
    pub whole: u64,
    /// One for each picture and each piece of a path on the page.
    pub shapes: HashSet<u64>,
}

pub struct Digester<'a> {
    pdf: &'a Pdf,
    /// Many pages name the same fonts and pictures.
    resources: HashMap<ObjRef, u64>,
    streams: HashMap<ObjRef, u64>,
}

impl<'a> Digester<'a> {
    pub fn new(pdf: &'a Pdf) -> Self {
        Self { pdf, resources: HashMap::default(), streams: HashMap::default() }
    }

    pub fn of_page(&mut self, page: &Page<'a>) -> PageDigest {
        let frame = (raster::STYLE, page.intersected_crop_box(), page.rotation());
        let mut parts = vec![
            xxh3_64(format!("{frame:?}").as_bytes()),
            xxh3_64(page.page_stream().unwrap_or_default()),
        ];
        parts.extend(self.surroundings(page).into_iter().map(|object| self.of(object)));

        let (mut shapes, mut named) = (HashSet::default(), HashMap::default());
        let mut instructions = page.operations();
        let mut shape = Vec::new();
        while let Some(instruction) = instructions.next() {
            shape.clear();
            for operand in instruction.operands() {
                match operand {
                    Object::Number(number) => shape.push(number.as_f64().to_bits()),
                    Object::Name(name) => {
                        let digest = *named.entry(name.to_vec()).or_insert_with(|| {
                            parts.push(self.of_named(name, page));
                            parts[parts.len() - 1]
                        });
                        shape.push(digest);
                    }
                    _ => {}
                }
            }
            if matches!(&**instruction.operator, b"m" | b"l" | b"c" | b"re" | b"Do") {
                shapes.insert(combined(&shape));
            }
        }
        PageDigest { whole: combined(&parts), shapes }
    }

    /// What may change a page's look without being named in its instructions.
    fn surroundings(&self, page: &Page<'a>) -> Vec<MaybeRef<Object<'a>>> {
        let catalog: Dict = self.pdf.xref().get(self.pdf.xref().root_id()).unwrap_or_default();
        let color_spaces = page.resources().color_spaces.clone();
        let mut objects = vec![MaybeRef::NotRef(Object::Dict(color_spaces))];
        objects.extend(catalog.get_raw("OCProperties"));
        objects.extend(page.raw().get_raw("Group"));
        let annotations: Array = page.raw().get("Annots").unwrap_or_default();
        for shown in annotations.filter_iter::<Dict>().filter(|it| it.contains_key("AP")) {
            objects.extend(["AP", "AS", "F", "Rect"].iter().filter_map(|key| shown.get_raw(key)));
        }
        objects
    }

    fn of_named(&mut self, name: &Name, page: &Page<'a>) -> u64 {
        let own = page.resources();
        let kinds = [
            &own.x_objects,
            &own.fonts,
            &own.ext_g_states,
            &own.patterns,
            &own.shadings,
            &own.properties,
        ];
        let borrows_resources = own.get_x_object(name).is_some_and(|it| is_bare_form(&it));
        let mut parts = Vec::new();
        for kind in kinds {
            if borrows_resources {
                parts.extend(kind.entries().map(|(_, object)| self.of(object)));
            }
            parts.extend(kind.get_raw(name).map(|object| self.of(object)));
        }
        combined(&parts)
    }

    fn of(&mut self, object: MaybeRef<Object<'a>>) -> u64 {
        let Some(reference) = object.as_obj_ref() else { return self.walk(object) };
        if let Some(known) = self.resources.get(&reference) {
            return *known;
        }
        let digest = self.walk(object);
        self.resources.insert(reference, digest);
        digest
    }

    /// Covers all that can be reached from an object. Objects may refer to each other in a circle.
    fn walk(&mut self, start: MaybeRef<Object<'a>>) -> u64 {
        let (mut waiting, mut seen, mut parts) = (vec![start], HashMap::default(), Vec::new());
        while let Some(next) = waiting.pop() {
            let object = match next {
                MaybeRef::NotRef(object) => Some(object),
                MaybeRef::Ref(reference) if seen.contains_key(&reference) => {
                    parts.push(seen[&reference]);
                    continue;
                }
                MaybeRef::Ref(reference) => {
                    seen.insert(reference, parts.len() as u64);
                    self.pdf.xref().get::<Object>(reference.into())
                }
            };
            let before = waiting.len();
            parts.push(object.map_or(0, |object| self.open(object, &mut waiting)));
            parts.push((waiting.len() - before) as u64);
        }
        combined(&parts)
    }

    /// The digest of an object's own part. What it holds is added to `waiting`.
    fn open(&mut self, object: Object<'a>, waiting: &mut Vec<MaybeRef<Object<'a>>>) -> u64 {
        match object {
            Object::Null(_) => 0,
            Object::Boolean(flag) => 1 + u64::from(flag),
            Object::Number(number) => number.as_f64().to_bits(),
            Object::String(text) => xxh3_64(&text),
            Object::Name(name) => xxh3_64(&name),
            Object::Array(items) => {
                waiting.extend(items.raw_iter());
                0
            }
            Object::Dict(entries) => {
                // In a font's table of glyphs, `P` is a letter.
                let is_node = entries.contains_key("Type") || entries.contains_key("Subtype");
                for (key, value) in entries.entries() {
                    if !is_node || !UNSEEN_KEYS.contains(&&*key) {
                        waiting.extend([MaybeRef::NotRef(Object::Name(key)), value]);
                    }
                }
                0
            }
            Object::Stream(stream) => {
                waiting.push(MaybeRef::NotRef(Object::Dict(stream.dict().clone())));
                let known = self.streams.entry(stream.obj_id().into());
                *known.or_insert_with(|| xxh3_64(&stream.raw_data()))
            }
        }
    }
}

/// A form without resources of its own may use any of its page's.
fn is_bare_form(object: &Stream) -> bool {
    object.dict().contains_key("BBox") && !object.dict().contains_key("Resources")
}

fn combined(parts: &[u64]) -> u64 {
    xxh3_64(&Vec::from_iter(parts.iter().flat_map(|part| part.to_le_bytes())))
}
