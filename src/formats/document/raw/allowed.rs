//! The elements, attributes and styles that raw HTML may have. None runs code, or takes anything
//! out of the text's flow.

use crate::base::text::is_listed;

const ELEMENTS: &str = "a abbr acronym address area article aside audio b bdi bdo big blockquote br button caption center \
    cite code col colgroup data dd del details dfn div dl dt em embed fieldset figcaption figure font footer h1 h2 h3 h4 \
    h5 h6 header hgroup hr i iframe img input ins kbd label legend li map mark menu meter nav nobr object ol optgroup \
    option output p picture pre progress q rp rt ruby s samp section select small source span strike strong sub summary \
    sup table tbody td tfoot th thead time tr track tt u ul var video wbr";
const SVG_ELEMENTS: &str = "svg circle clippath defs desc ellipse g image line lineargradient marker mask metadata path \
    pattern polygon polyline radialgradient rect stop switch symbol text textpath tspan use filter feblend fecolormatrix \
    fecomposite fedropshadow feflood fegaussianblur femerge femergenode feoffset";
const MATH_ELEMENTS: &str = "math annotation menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom \
    mprescripts mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover semantics";

const ATTRIBUTES: &str = "abbr align allow allowfullscreen alt autoplay background bgcolor border cellpadding cellspacing \
    checked cite class clear color cols colspan controls coords data datetime decoding default dir disabled download face \
    for frameborder headers height hidden high href hreflang hspace id kind label lang loading loop low marginheight \
    marginwidth max media min muted name noshade nowrap open optimum placeholder playsinline poster preload readonly \
    referrerpolicy rel reversed role rowspan rules sandbox scope scrolling selected shape size sizes span src srclang \
    srcset start style summary tabindex target title translate type usemap valign value vspace width";
const SVG_ATTRIBUTES: &str = "clip-path clip-rule cx cy d dominant-baseline dx dy filter fx fy gradienttransform \
    gradientunits in in2 markerheight markerunits markerwidth mask mode offset opacity operator orient patterntransform \
    patternunits points preserveaspectratio r refx refy result rx ry stddeviation text-anchor transform values version \
    viewbox x x1 x2 xlink:href xml:space y y1 y2";
const MATH_ATTRIBUTES: &str = "accent accentunder columnalign columnspan depth display displaystyle encoding fence form \
    largeop linethickness lspace mathsize mathvariant maxsize minsize movablelimits notation rspace scriptlevel \
    separator stretchy symmetric";
const ATTRIBUTE_FAMILIES: [&str; 9] =
    ["aria-", "data-", "fill", "stroke", "stop-", "flood-", "font-", "marker-", "xmlns"];

const PROPERTIES: &str = "aspect-ratio caption-side clear direction display float gap letter-spacing line-height \
    object-fit object-position opacity row-gap table-layout text-align text-anchor text-decoration text-transform \
    vertical-align white-space width word-break word-wrap";
const PROPERTY_FAMILIES: [&str; 14] = [
    "align-",
    "border",
    "column",
    "fill",
    "flex",
    "font",
    "grid",
    "justify-",
    "list-style",
    "margin",
    "overflow",
    "padding",
    "stop-",
    "stroke",
];
/// Elements that scale or scroll what they hold. In others, text would flow out of a fixed height.
const SIZED: &str = "img video iframe embed object svg hr";

pub fn is_element(name: &str) -> bool {
    [ELEMENTS, SVG_ELEMENTS, MATH_ELEMENTS]
        .iter()
        .any(|names| is_listed(names, name))
}

pub fn is_attribute(name: &str) -> bool {
    let is_plain = name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-_:".contains(&byte));
    [ATTRIBUTES, SVG_ATTRIBUTES, MATH_ATTRIBUTES]
        .iter()
        .any(|names| is_listed(names, name))
        || is_plain && ATTRIBUTE_FAMILIES.iter().any(|family| name.starts_with(family))
}

/// What is left of an element's `style`. Colours are also given as variables, from which the theme
/// derives dark ones.
pub fn style(element: &str, written: &str) -> String {
    let mut kept = Vec::new();
    for (property, value) in written
        .split(';')
        .filter_map(|declaration| declaration.split_once(':'))
    {
        let property = property.trim().to_ascii_lowercase();
        let value = value.trim().trim_end_matches("!important").trim_end();
        if !is_contained(&property, value) {
            continue;
        }
        kept.push(match property.as_str() {
            // It was chosen for whatever the text was placed over.
            "color" if written.contains("absolute") && !written.contains("background") => continue,
            "color" => format!("color:{value};--color:{value}"),
            "background" | "background-color" if is_color(value) => {
                format!("background:{value};--background:{value}")
            }
            "height" | "max-height" if value.ends_with('%') || value == "0" => continue,
            "height" | "max-height"
                if is_listed(SIZED, element) || written.contains("overflow") =>
            {
                format!("{property}:{value}")
            }
            "height" | "min-height" => format!("min-height:{value}"),
            "max-width" => format!("max-width:min({value},100%)"),
            name if is_listed(PROPERTIES, name)
                || PROPERTY_FAMILIES.iter().any(|family| name.starts_with(family)) =>
            {
                format!("{property}:{value}")
            }
            _ => continue,
        });
    }
    kept.join(";")
}

/// `false` for what loads a file, hides its meaning, or reaches out of its own box.
fn is_contained(property: &str, value: &str) -> bool {
    let is_negative = value
        .split([' ', '('])
        .any(|word| word.starts_with('-') && !word.starts_with("--"));
    // A padding in percent reserves the place of a positioned video.
    let reserves_place =
        matches!(property, "padding-top" | "padding-bottom") && value.ends_with('%');
    let lower = value.to_ascii_lowercase().replace("url(#", "");
    let is_obscure = ["url(", "image-set(", "calc(", "\\", "/*"]
        .iter()
        .any(|sign| lower.contains(sign));
    let is_name = property.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let reaches_out = is_negative && property.starts_with("margin");
    is_name && !value.is_empty() && !is_obscure && !reserves_place && !reaches_out
}

fn is_color(value: &str) -> bool {
    ["rgb", "hsl", "oklch", "var("]
        .iter()
        .any(|function| value.starts_with(function))
        || !value.contains([' ', '('])
}
