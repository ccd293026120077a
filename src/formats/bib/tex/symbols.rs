//! The characters that commands stand for.

use crate::formats::math;

/// The combining mark of an accent command.
pub fn accent(name: &str) -> Option<char> {
    Some(match name {
        "`" | "grave" => '\u{300}',
        "'" | "acute" => '\u{301}',
        "^" | "hat" | "widehat" => '\u{302}',
        "~" | "tilde" | "widetilde" => '\u{303}',
        "=" | "bar" | "overline" => '\u{304}',
        "u" | "breve" => '\u{306}',
        "." | "dot" => '\u{307}',
        "\"" | "ddot" => '\u{308}',
        "h" => '\u{309}',
        "r" => '\u{30a}',
        "H" => '\u{30b}',
        "v" | "check" => '\u{30c}',
        "d" => '\u{323}',
        "textcommabelow" | "cb" => '\u{326}',
        "c" => '\u{327}',
        "k" => '\u{328}',
        "b" => '\u{331}',
        "t" => '\u{361}',
        "vec" => '\u{20d7}',
        _ => return None,
    })
}

/// Letters and signs of text mode. Most have a name with `text` in front as well.
#[rustfmt::skip]
pub fn symbol(name: &str) -> Option<&'static str> {
    Some(match name {
        "ss" => "ß", "SS" => "SS", "ae" => "æ", "AE" => "Æ", "oe" => "œ", "OE" => "Œ", "aa" => "å", "AA" => "Å",
        "o" => "ø", "O" => "Ø", "l" => "ł", "L" => "Ł", "i" => "ı", "j" => "ȷ", "dh" => "ð", "DH" => "Ð",
        "dj" => "đ", "DJ" => "Đ", "th" => "þ", "TH" => "Þ", "ng" => "ŋ", "NG" => "Ŋ",
        "\\" | " " | ";" | ":" | "newline" | "linebreak" | "space" | "quad" | "qquad" | "enspace" | "addspace" => " ",
        "," | "thinspace" => "\u{202f}", "nobreakspace" => "\u{a0}", "item" => " • ",
        "textbackslash" | "backslash" => "\\", "mathsemicolon" => ";", "mathplus" => "+", "addcomma" => ",",
        "glqq" => "„", "grqq" => "“", "glq" => "‚", "grq" => "‘", "flqq" => "«", "frqq" => "»", "lq" => "‘", "rq" => "’",
        "S" => "§", "P" => "¶", "dag" => "†", "ddag" => "‡", "pounds" => "£", "dots" | "ldots" => "…",
        "cprime" => "ʹ", "textbar" => "|", "textmu" => "µ", "textperiodcentered" => "·", "textdiv" => "÷",
        _ => match name.strip_prefix("text").unwrap_or(name) {
            "endash" => "–", "emdash" => "—", "hyphen" => "-", "minus" => "−", "slash" => "/", "ellipsis" => "…",
            "quoteleft" => "‘", "quoteright" => "’", "quotedblleft" => "“", "quotedblright" => "”",
            "quotesingle" => "'", "quotedbl" => "\"", "quotedblbase" => "„", "quotesinglbase" => "‚",
            "guillemotleft" | "guillemetleft" => "«", "guillemotright" | "guillemetright" => "»",
            "guilsinglleft" => "‹", "guilsinglright" => "›", "exclamdown" => "¡", "questiondown" => "¿",
            "less" => "<", "greater" => ">", "braceleft" | "lbrace" => "{", "braceright" | "rbrace" => "}",
            "underscore" => "_", "asciitilde" | "tildelow" => "~", "asciicircum" => "^", "asciigrave" => "`",
            "asciiacute" => "´", "ampersand" => "&", "dollar" => "$", "percent" => "%", "numbersign" => "#",
            "asteriskcentered" => "*", "bullet" => "•", "dagger" => "†", "daggerdbl" => "‡", "section" => "§",
            "paragraph" => "¶", "registered" | "circledR" => "®", "trademark" => "™", "copyright" => "©",
            "degree" => "°", "celsius" => "℃", "perthousand" => "‰", "numero" => "№", "ordfeminine" => "ª",
            "ordmasculine" => "º", "euro" => "€", "sterling" => "£", "yen" => "¥", "cent" => "¢",
            "onehalf" => "½", "onequarter" => "¼", "threequarters" => "¾", "twosuperior" => "²", "threesuperior" => "³",
            _ => return None,
        },
    })
}

/// ADS writes journals as commands.
#[rustfmt::skip]
pub fn journal(name: &str) -> Option<&'static str> {
    Some(match name {
        "aap" => "Astron. Astrophys.", "aaps" => "Astron. Astrophys. Suppl. Ser.", "aj" => "Astron. J.",
        "apj" => "Astrophys. J.", "apjl" => "Astrophys. J. Lett.", "apjs" => "Astrophys. J. Suppl. Ser.",
        "apss" => "Astrophys. Space Sci.", "araa" => "Annu. Rev. Astron. Astrophys.", "ao" => "Appl. Opt.",
        "icarus" => "Icarus", "jcap" => "J. Cosmol. Astropart. Phys.", "jcp" => "J. Chem. Phys.",
        "mnras" => "Mon. Not. R. Astron. Soc.", "nat" => "Nature", "pasa" => "Publ. Astron. Soc. Aust.",
        "pasj" => "Publ. Astron. Soc. Jpn.", "pasp" => "Publ. Astron. Soc. Pac.", "physrep" => "Phys. Rep.",
        "pra" => "Phys. Rev. A", "prb" => "Phys. Rev. B", "prc" => "Phys. Rev. C", "prd" => "Phys. Rev. D",
        "pre" => "Phys. Rev. E", "prl" => "Phys. Rev. Lett.", "procspie" => "Proc. SPIE", "ssr" => "Space Sci. Rev.",
        _ => return None,
    })
}

/// Greek letters, operators and the like. The formula converter knows them all, so we ask it.
pub fn math_symbol(name: &str) -> Option<String> {
    let name = name.strip_prefix("text").unwrap_or(name);
    let mathml = math::to_mathml(&format!("\\{name}"), math::Display::Inline).ok()?;
    let text: String = mathml
        .as_str()
        .split('<')
        .filter_map(|part| Some(part.split_once('>')?.1))
        .collect();
    let invisible = |c| matches!(c, '\u{2061}'..='\u{2064}' | '\u{fe00}'..='\u{fe0f}');
    Some(html_escape::decode_html_entities(&text).replace(invisible, ""))
        .filter(|text| !text.is_empty())
}

/// `text` in Unicode's raised or lowered characters, if it has them all.
pub fn scripted(text: &str, raised: bool) -> Option<String> {
    let (normal, scripted) = if raised {
        (
            "0123456789+-−=()abcdefghijklmnoprstuvwxyzT∘*∗′†‡®™",
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ°**′†‡®™",
        )
    } else {
        ("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")
    };
    let script = |c| {
        normal
            .chars()
            .zip(scripted.chars())
            .find(|(normal, _)| *normal == c)
            .map(|(_, scripted)| scripted)
    };
    text.chars().filter(|&c| c != ' ').map(script).collect()
}
