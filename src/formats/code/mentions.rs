//! What a slide uses. It mixes prose with scraps of code, so no grammar can read it.

use super::{
    ApiName, Family, Language, Retired,
    api::{classify, spelt_as_in_c},
    grammar::Grammar,
    highlight::Highlighted,
    retired,
};
use crate::base::text::is_listed;

/// Prose names a call without its brackets. A name with one of these parts is a call, not a type.
const VERBS: &str = "Add Advise Alloc Bcast Begin Broadcast Create Destroy Disable Enable End Free Gather Get Init \
    Instantiate Launch Malloc Memcpy Memset Prefetch Print Query Record Recv Reduce Register Reset Send Set Start Stop \
    Sync Time Update Wait";
/// The names of constants have verbs too, as `cudaMemcpyHostToDevice` does.
const CONSTANT_PARTS: &str = "ToHost ToDevice Attr Default Kind Mode Flag Portable Mapped Combined Timing Blocking \
    AdviseSet AdviseUnset Params Type Result Error";
const MPI_TYPES: &str =
    "Aint Comm Count Datatype Errhandler File Group Info Message Offset Op Request Status Win";

/// The API names in a slide's text. A name comes once for each time that it is used.
pub fn api_names_in(text: &str) -> impl Iterator<Item = ApiName> {
    text.lines()
        .flat_map(|line| [calls(line), directives(line)])
        .flatten()
}

/// Unlike [`retired::retired_in`], this knows that a text on HIP may use what CUDA has retired.
pub fn retired_in_text(text: &str) -> Vec<&'static Retired> {
    retired::in_code(text, Language::TEXT, &[])
}

fn calls(line: &str) -> Vec<ApiName> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut names = Vec::new();
    let mut rest = line.trim_start_matches(|c| !is_in_word(c));
    while !rest.is_empty() {
        let (word, after) = rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
        let before = line[..line.len() - rest.len()].trim_end();
        rest = after.trim_start_matches(|c| !is_in_word(c));
        let is_fortran = before
            .as_bytes()
            .last_chunk::<4>()
            .is_some_and(|last| last.eq_ignore_ascii_case(b"call"));
        let word = if is_fortran && after.starts_with('(') { &spelt_as_in_c(word) } else { word };
        let as_call = || classify("", word, "(", Grammar::C)?.1;
        // In prose, a space and a bracket start an aside. `MPI_Comm_*` stands for many names.
        if !word.ends_with('_') && !after.starts_with('*') {
            names.extend(as_call().filter(|name| after.starts_with('(') || reads_as_call(name)));
        }
    }
    names
}

fn reads_as_call(ApiName { family, name }: &ApiName) -> bool {
    let has_any = |parts: &str, name: &str| parts.split(' ').any(|part| name.contains(part));
    match family {
        Family::Mpi => name
            .split_once('_')
            .is_some_and(|(_, rest)| !is_listed(MPI_TYPES, rest)),
        Family::Nvshmem | Family::OpenAcc => true,
        Family::OpenMp => has_any("_get_ _set_ _target_", name),
        Family::Intrinsic => has_any("atomic sync threadfence", name),
        Family::Cuda | Family::Hip | Family::Nccl | Family::Library => {
            let is_getter = name.contains("Get") || name.contains("With");
            has_any(VERBS, name) && (is_getter || !has_any(CONSTANT_PARTS, name))
        }
    }
}

fn directives(line: &str) -> Vec<ApiName> {
    let (start, language) = match (line.find("#pragma"), line.find("!$")) {
        (Some(start), _) => (start, Language::CPP),
        (None, Some(start)) => (start, Language::FORTRAN),
        (None, None) => return Vec::new(),
    };
    Highlighted::new(&line[start..], language).usage.api
}
