//! Writes small PDF and PowerPoint files.

use std::{
    io::{Cursor, Write},
    sync::LazyLock,
};

use zip::{ZipWriter, write::SimpleFileOptions};

/// Each page is its drawing instructions. `/T` is a proportional font, and `/C` one for code.
pub struct Pdf {
    pub pages: Vec<String>,
    pub size: (u32, u32),
    pub title: &'static str,
    /// More entries for the catalog, for each page's resources and for the trailer.
    pub catalog: String,
    pub resources: String,
    pub trailer: String,
    /// More objects, numbered from [`Pdf::FIRST_OWN_OBJECT`].
    pub objects: Vec<Vec<u8>>,
}

impl Pdf {
    pub const FIRST_OWN_OBJECT: usize = 4;

    pub fn of(pages: impl IntoIterator<Item = String>) -> Self {
        let (catalog, resources, trailer, objects) = Default::default();
        Self {
            pages: pages.into_iter().collect(),
            size: (720, 540),
            title: "",
            catalog,
            resources,
            trailer,
            objects,
        }
    }

    pub fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let Self { size: (width, height), title, catalog, resources, trailer, .. } = self;
        let first_page = Self::FIRST_OWN_OBJECT + self.objects.len();
        let count = self.pages.len();
        let kids: Vec<String> = (0..count)
            .map(|index| format!("{} 0 R", first_page + 2 * index))
            .collect();
        let font =
            |name| format!("<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>");
        let fonts = format!("/Font<</T{}/C{}>>", font("Helvetica"), font("Courier"));
        let inherited = format!("/MediaBox[0 0 {width} {height}]/Resources<<{fonts}{resources}>>");
        let mut objects: Vec<Vec<u8>> = vec![
            format!("<</Type/Catalog/Pages 2 0 R{catalog}>>").into(),
            format!("<</Type/Pages/Count {count}/Kids[{}]{inherited}>>", kids.join(" ")).into(),
            format!("<</Title({title})>>").into(),
        ];
        objects.extend(self.objects.iter().cloned());
        for page in &self.pages {
            objects.push(
                format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.len() + 2).into(),
            );
            objects.push(stream("", page.as_bytes()));
        }
        let mut file = b"%PDF-1.4\n".to_vec();
        let mut table = format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1);
        for (object, number) in objects.iter().zip(1..) {
            table += &format!("{:010} 00000 n \n", file.len());
            file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
        }
        let (size, start) = (objects.len() + 1, file.len());
        write!(file, "{table}trailer\n<</Size {size}/Root 1 0 R/Info 3 0 R{trailer}>>\nstartxref\n{start}\n%%EOF\n")
            .unwrap();
        file
    }
}

/// For the tests of other subjects, which need some deck that can be read.
pub static PLAIN_PDF: LazyLock<String> = LazyLock::new(|| {
    String::from_utf8(Pdf::of([slide("Slides", &[]), slide("End", &[])]).bytes()).unwrap()
});

pub fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<</Length {}{entries}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"]
        .concat()
}

/// `y` counts from the bottom of the page.
pub fn text(font: &str, size: u32, (x, y): (usize, usize), text: &str) -> String {
    let text = text.replace('(', "\\(").replace(')', "\\)").replace('•', "\\225");
    format!("BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET\n")
}

/// A line that ends in `;` is set as code.
pub fn slide(title: &str, lines: &[&str]) -> String {
    let line = |(index, line): (usize, &&str)| {
        text(if line.ends_with(';') { "C" } else { "T" }, 18, (50, 400 - 26 * index), line)
    };
    text("T", 32, (40, 480), title) + &lines.iter().enumerate().map(line).collect::<String>()
}

/// Slides are given as the attributes of their root and the XML of their shapes. Their files are
/// named in reverse.
pub fn pptx(title: &str, slides: &[(&str, String)], more: &[(&str, &str)]) -> Vec<u8> {
    let (mut ids, mut relations, mut parts) = (String::new(), String::new(), Vec::new());
    for (index, (attributes, shapes)) in slides.iter().enumerate() {
        let name = format!("slides/slide{}.xml", slides.len() - index);
        ids += &format!(r#"<p:sldId id="{}" r:id="rId{index}"/>"#, 256 + index);
        relations += &format!(r#"<Relationship Id="rId{index}" Type="x/slide" Target="{name}"/>"#);
        let slide =
            format!("<p:sld {attributes}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:sld>");
        parts.push((format!("ppt/{name}"), slide));
    }
    let list = format!(r#"<p:sldIdLst>{ids}</p:sldIdLst><p:sldSz cx="1000" cy="1000"/>"#);
    parts.extend([
        ("ppt/presentation.xml".into(), format!("<p:presentation>{list}</p:presentation>")),
        (
            "ppt/_rels/presentation.xml.rels".into(),
            format!("<Relationships>{relations}</Relationships>"),
        ),
        (
            "docProps/core.xml".into(),
            format!("<cp:coreProperties><dc:title>{title}</dc:title></cp:coreProperties>"),
        ),
    ]);
    zip(parts
        .iter()
        .map(|(name, xml)| (name.as_str(), xml.as_str()))
        .chain(more.iter().copied()))
}

pub fn zip<'a>(members: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in members {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A placeholder of a type such as `title` or `body`.
pub fn shape(kind: &str, paragraphs: &[&str]) -> String {
    let body: String = paragraphs
        .iter()
        .map(|text| format!("<a:p><a:r><a:t>{text}</a:t></a:r></a:p>"))
        .collect();
    let about =
        format!(r#"<p:nvSpPr><p:cNvPr id="1"/><p:nvPr><p:ph type="{kind}"/></p:nvPr></p:nvSpPr>"#);
    format!("<p:sp>{about}<p:txBody>{body}</p:txBody></p:sp>")
}
