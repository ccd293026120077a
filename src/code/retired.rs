//! Features that NVIDIA has retired, and what replaced them.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::{
    language::{Language, names_hip},
    token::{Token, TokenKind},
};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Retired {
    pub name: &'static str,
    pub replacement: &'static str,
    /// When it went, as in "removed in CUDA 12.0".
    pub note: &'static str,
    /// NVIDIA's documentation on it.
    pub url: &'static str,
    /// A regex without groups of its own, matched from the start of a word.
    pattern: &'static str,
}

const CUDA_12: &str = "https://docs.nvidia.com/cuda/archive/12.0.0/cuda-toolkit-release-notes/index.html";
const CUDA_13: &str = "https://docs.nvidia.com/cuda/archive/13.0.1/cuda-toolkit-release-notes/index.html";
const NSIGHT: &str = "https://docs.nvidia.com/cuda/profiler-users-guide/#migrating-to-nsight-tools";
const THREADS: &str =
    "https://docs.nvidia.com/cuda/archive/12.6.3/cuda-runtime-api/group__CUDART__THREAD__DEPRECATED.html";

const RETIRED: &[Retired] = &[
    Retired {
        name: "nvprof",
        replacement: "Nsight Systems (nsys) and Nsight Compute (ncu)",
        note: "removed in CUDA 13.0",
        url: NSIGHT,
        pattern: r"nvprof\b",
    },
    Retired {
        name: "nvvp",
        replacement: "Nsight Systems and Nsight Compute",
        note: "removed in CUDA 13.0",
        url: NSIGHT,
        pattern: r"(?:nvvp|NVVP|NVIDIA Visual Profiler)\b",
    },
    Retired {
        name: "cuda-memcheck",
        replacement: "compute-sanitizer",
        note: "removed in CUDA 12.0",
        url: CUDA_12,
        pattern: r"cuda-memcheck\b",
    },
    Retired {
        name: "cudaThreadSynchronize",
        replacement: "cudaDeviceSynchronize",
        note: "removed in CUDA 13.0",
        url: THREADS,
        pattern: r"cudaThreadSynchronize\b",
    },
    Retired {
        name: "cudaThreadExit",
        replacement: "cudaDeviceReset",
        note: "removed in CUDA 13.0",
        url: THREADS,
        pattern: r"cudaThreadExit\b",
    },
    Retired {
        name: "cudaThreadSetLimit, cudaThreadSetCacheConfig",
        replacement: "cudaDeviceSetLimit, cudaDeviceSetCacheConfig",
        note: "removed in CUDA 13.0",
        url: THREADS,
        pattern: r"cudaThread[GS]et(?:Limit|CacheConfig)\b",
    },
    Retired {
        name: "texture<…>, cudaBindTexture",
        replacement: "texture objects (cudaCreateTextureObject)",
        note: "removed in CUDA 12.0",
        url: CUDA_12,
        pattern: r"texture ?< ?\w[\w ]*[,>]|cuda(?:Bind|Unbind)Texture",
    },
    Retired {
        name: "surface<…>, cudaBindSurfaceToArray",
        replacement: "surface objects (cudaCreateSurfaceObject)",
        note: "removed in CUDA 12.0",
        url: CUDA_12,
        pattern: r"surface ?< ?void|cudaBindSurfaceToArray\b",
    },
    Retired {
        name: "sm_10 to sm_37",
        replacement: "sm_75 or later",
        note: "the last were removed in CUDA 12.0",
        url: CUDA_12,
        pattern: r"(?:sm|compute)_(?:1[0-3]|2[01]|3[0257])\b",
    },
    Retired {
        name: "sm_50 to sm_72",
        replacement: "sm_75 or later (or CUDA 12 for these GPUs)",
        note: "removed in CUDA 13.0",
        url: CUDA_13,
        pattern: r"(?:sm|compute)_(?:5[023]|6[012]|7[02])\b",
    },
    WARP_FUNCTIONS,
];

/// These live on in HIP.
const WARP_FUNCTIONS: Retired = Retired {
    name: "__shfl, __any, __all, __ballot",
    replacement: "__shfl_sync, __any_sync, __all_sync, __ballot_sync",
    note: "deprecated in CUDA 9.0, and not available from compute capability 7.0",
    url: "https://docs.nvidia.com/cuda/archive/12.6.3/cuda-c-programming-guide/index.html#warp-shuffle-functions",
    pattern: r"__(?:shfl|shfl_up|shfl_down|shfl_xor|any|all|ballot)\b",
};

/// One group for each feature.
static PATTERNS: LazyLock<Regex> = LazyLock::new(|| {
    let groups: Vec<String> = RETIRED.iter().map(|feature| format!("({})", feature.pattern)).collect();
    RegexBuilder::new(&format!(r"\b(?:{})", groups.join("|"))).unicode(false).build().expect("the patterns are valid")
});

/// The retired features that a text names, sorted and each once.
pub fn retired_in(text: &str) -> Vec<&'static Retired> {
    find(text, |_| true)
}

/// Like [`retired_in`], but comments do not count.
pub(super) fn in_code(code: &str, language: Language, tokens: &[Token]) -> Vec<&'static Retired> {
    let mut found = find(code, |at| {
        let token = tokens.get(tokens.partition_point(|token| token.range.end <= at));
        !token.is_some_and(|token| token.kind == TokenKind::Comment && token.range.contains(&at))
    });
    found.retain(|feature| **feature != WARP_FUNCTIONS || language != Language::HIP && !names_hip(code));
    found
}

fn find(text: &str, counts: impl Fn(usize) -> bool) -> Vec<&'static Retired> {
    let mut found = Vec::new();
    for mention in PATTERNS.find_iter(text.as_bytes()) {
        let groups = PATTERNS.captures(mention.as_bytes());
        let feature = groups.and_then(|groups| groups.iter().skip(1).position(|group| group.is_some()));
        found.extend(feature.map(|index| &RETIRED[index]).filter(|_| counts(mention.start())));
    }
    found.sort_unstable();
    found.dedup();
    found
}
