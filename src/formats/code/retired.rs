//! Features that NVIDIA has retired.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::{
    language::{Language, names_hip},
    token::{CodeToken, TokenKind},
};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Retired {
    pub name: &'static str,
    /// Under `retired` in `words.yaml`, which says what replaced it and when.
    pub key: &'static str,
    /// NVIDIA's documentation on it.
    pub url: &'static str,
    /// A regex without groups of its own, matched from the start of a word.
    pattern: &'static str,
}

const CUDA_12: &str =
    "https://docs.nvidia.com/cuda/archive/12.0.0/cuda-toolkit-release-notes/index.html";
const CUDA_13: &str =
    "https://docs.nvidia.com/cuda/archive/13.0.1/cuda-toolkit-release-notes/index.html";
const NSIGHT: &str = "https://docs.nvidia.com/cuda/profiler-users-guide/#migrating-to-nsight-tools";
const THREADS: &str = "https://docs.nvidia.com/cuda/archive/12.6.3/cuda-runtime-api/group__CUDART__THREAD__DEPRECATED.html";

const RETIRED: &[Retired] = &[
    Retired { key: "nvprof", name: "nvprof", url: NSIGHT, pattern: r"nvprof\b" },
    Retired {
        key: "nvvp",
        name: "nvvp",
        url: NSIGHT,
        pattern: r"(?:nvvp|NVVP|NVIDIA Visual Profiler)\b",
    },
    Retired { key: "memcheck", name: "cuda-memcheck", url: CUDA_12, pattern: r"cuda-memcheck\b" },
    Retired {
        key: "thread_synchronize",
        name: "cudaThreadSynchronize",
        url: THREADS,
        pattern: r"cudaThreadSynchronize\b",
    },
    Retired {
        key: "thread_exit",
        name: "cudaThreadExit",
        url: THREADS,
        pattern: r"cudaThreadExit\b",
    },
    Retired {
        key: "thread_limits",
        name: "cudaThreadSetLimit, cudaThreadSetCacheConfig",
        url: THREADS,
        pattern: r"cudaThread[GS]et(?:Limit|CacheConfig)\b",
    },
    Retired {
        key: "textures",
        name: "texture<…>, cudaBindTexture",
        url: CUDA_12,
        pattern: r"texture ?< ?\w[\w ]*[,>]|cuda(?:Bind|Unbind)Texture",
    },
    Retired {
        key: "surfaces",
        name: "surface<…>, cudaBindSurfaceToArray",
        url: CUDA_12,
        pattern: r"surface ?< ?void|cudaBindSurfaceToArray\b",
    },
    UP_TO_KEPLER,
    UP_TO_VOLTA,
    WARP_FUNCTIONS,
];

const UP_TO_KEPLER: Retired = Retired {
    key: "sm_37",
    name: "sm_10–sm_37",
    url: CUDA_12,
    pattern: r"(?:sm|compute)_(?:1[0-3]|2[01]|3[0257])\b",
};

const UP_TO_VOLTA: Retired = Retired {
    key: "sm_72",
    name: "sm_50–sm_72",
    url: CUDA_13,
    pattern: r"(?:sm|compute)_(?:5[023]|6[012]|7[02])\b",
};

static CURRENT_ARCHITECTURE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\b(?:sm|compute)_(?:75|[89]\d|1\d\d)[af]?\b").expect("the pattern is valid")
});

/// HIP still has the feature, so HIP code gets no notice.
const WARP_FUNCTIONS: Retired = Retired {
    key: "warp_functions",
    name: "__shfl, __any, __all, __ballot",
    url: "https://docs.nvidia.com/cuda/archive/12.6.3/cuda-c-programming-guide/index.html#warp-shuffle-functions",
    pattern: r"__(?:shfl|shfl_up|shfl_down|shfl_xor|any|all|ballot)\b",
};

/// All features' patterns in one, with a capture group for each.
static PATTERNS: LazyLock<Regex> = LazyLock::new(|| {
    let groups: Vec<String> = RETIRED
        .iter()
        .map(|feature| format!("({})", feature.pattern))
        .collect();
    RegexBuilder::new(&format!(r"\b(?:{})", groups.join("|")))
        .unicode(false)
        .build()
        .expect("the patterns are valid")
});

/// The retired features that a text names, sorted and each once.
pub fn retired_in(text: &str) -> Vec<&'static Retired> {
    find(text, |_| true)
}

/// Like [`retired_in`], but comments do not count.
pub(super) fn in_code(
    code: &str,
    language: Language,
    tokens: &[CodeToken],
) -> Vec<&'static Retired> {
    let mut found = find(code, |at| {
        let token = tokens.get(tokens.partition_point(|token| token.range.end <= at));
        !token.is_some_and(|token| token.kind == TokenKind::Comment && token.range.contains(&at))
    });
    found.retain(|feature| {
        **feature != WARP_FUNCTIONS || language != Language::HIP && !names_hip(code)
    });
    found
}

fn find(text: &str, counts: impl Fn(usize) -> bool) -> Vec<&'static Retired> {
    let mut found = Vec::new();
    for mention in PATTERNS.find_iter(text.as_bytes()) {
        let groups = PATTERNS.captures(mention.as_bytes());
        let feature =
            groups.and_then(|groups| groups.iter().skip(1).position(|group| group.is_some()));
        found.extend(
            feature
                .map(|index| &RETIRED[index])
                .filter(|_| counts(mention.start())),
        );
    }
    found.sort_unstable();
    found.dedup();
    // A Makefile may list every architecture that there has been, so only the newest one counts.
    if found.contains(&&UP_TO_VOLTA) {
        found.retain(|feature| **feature != UP_TO_KEPLER);
    }
    if let Some(old) = found.iter().position(|it| [UP_TO_KEPLER, UP_TO_VOLTA].contains(it))
        && CURRENT_ARCHITECTURE
            .find_iter(text.as_bytes())
            .any(|mention| counts(mention.start()))
    {
        found.remove(old);
    }
    found
}
