//! The names of OpenACC and OpenMP directives, in C and in Fortran.

use super::{ApiName, Family};

/// Each word that may begin a directive's name, and after a colon the words that may follow it
/// there.
const OPENACC: &str = "atomic cache data declare enter:data exit:data host_data init kernels:loop loop parallel:loop \
    routine serial:loop set shutdown update wait";
const OPENMP: &str = "allocate assume atomic barrier cancel cancellation:point critical \
    declare:target,simd,reduction,mapper,variant depobj dispatch distribute:parallel,simd do:simd enter:data exit:data \
    flush for:simd interop loop masked:taskloop master:taskloop metadirective ordered \
    parallel:for,do,loop,sections,workshare,masked,master requires scan scope section sections simd single \
    target:data,enter,exit,update,teams,parallel,simd,loop task taskgroup taskloop:simd taskwait taskyield \
    teams:distribute,loop threadprivate tile unroll workshare";

/// The length of `#pragma acc parallel loop` or the like at the start of `directive`, and the name
/// in it. An `end` directive and a continuation line have no name.
pub(super) fn head(directive: &str) -> (usize, Option<ApiName>) {
    let directive = directive.to_ascii_lowercase();
    let sentinel = |(model, family, names): (&'static str, Family, &'static str)| {
        Some((directive.find(model)? + model.len(), model, family, names))
    };
    let models = [("acc", Family::OpenAcc, OPENACC), ("omp", Family::OpenMp, OPENMP)];
    let Some((mut length, model, family, names)) = models.into_iter().filter_map(sentinel).min()
    else {
        return (directive.len(), None);
    };
    let followers = |word: &str| {
        let mut entries = names
            .split(' ')
            .map(|entry| entry.split_once(':').unwrap_or((entry, "")));
        entries
            .find(|(first, _)| *first == word)
            .map(|(_, followers)| followers)
    };
    let mut name = vec![model];
    loop {
        let rest = directive[length..].trim_start_matches([' ', '\t', '\\', '\n']);
        let word = rest
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .next()
            .unwrap_or_default();
        let belongs = match name[..] {
            [_] => word == "end" || followers(word).is_some(),
            [_, "end"] => followers(word).is_some(),
            [.., last] => followers(last)
                .is_some_and(|followers| followers.split(',').any(|next| next == word)),
            [] => false,
        };
        if word.is_empty() || !belongs {
            let is_named = name.get(1).is_some_and(|first| *first != "end");
            return (length, is_named.then(|| ApiName { family, name: name.join(" ") }));
        }
        length = directive.len() - rest.len() + word.len();
        name.push(word);
    }
}
