//! Which words are the calls, types and constants of GPU and parallel APIs.
//!
//! They are known by their shape, so that calls newer than this program are found too.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::{grammar::Grammar, token::TokenKind};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ApiName {
    pub family: Family,
    /// Such as `cudaMalloc` or `acc parallel loop`, spelt as in C.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    Cuda,
    Hip,
    Intrinsic,
    OpenAcc,
    OpenMp,
    Mpi,
    Nccl,
    Nvshmem,
    /// cuBLAS, rocFFT, NVTX and their like.
    Library,
}

impl Family {
    /// In lower case, and fit for an address.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cuda => "cuda",
            Self::Hip => "hip",
            Self::Intrinsic => "intrinsic",
            Self::OpenAcc => "openacc",
            Self::OpenMp => "openmp",
            Self::Mpi => "mpi",
            Self::Nccl => "nccl",
            Self::Nvshmem => "nvshmem",
            Self::Library => "library",
        }
    }
}

/// The first match wins. Unless a prefix ends in `_`, a capital or `_` must follow it.
const PREFIXES: &[(Family, &[&str])] = &[
    (Family::Cuda, &["cuda", "cu"]),
    (Family::Hip, &["hip"]),
    (Family::Mpi, &["MPI_", "MPIX_"]),
    (Family::Nccl, &["nccl"]),
    (Family::Nvshmem, &["nvshmem_", "nvshmemx_"]),
    (Family::OpenAcc, &["acc_"]),
    (Family::OpenMp, &["omp_"]),
    (Family::Library, &["cublas", "cudnn", "cufft", "curand", "cusolver", "cusparse", "cutensor"]),
    (
        Family::Library,
        &[
            "nvml",
            "nvrtc",
            "nvtx",
            "hipblas",
            "hipfft",
            "hiprand",
            "hiprtc",
            "hipsolver",
            "hipsparse",
        ],
    ),
    (Family::Library, &["rocblas", "rocfft", "rocrand", "rocsolver", "rocsparse", "roctx"]),
];

/// How CUDA's and HIP's calls go on after the prefix. This tells them from a course's own
/// `cudaCheckErrors`.
const RUNTIME_TOPICS: &[&str] = &[
    "Array",
    "Bind",
    "Checkpoint",
    "Choose",
    "Configure",
    "Coredump",
    "Create",
    "Ctx",
    "D3D",
    "Destroy",
    "Dev",
    "Driver",
    "Drv",
    "EGL",
    "Event",
    "Execution",
    "Ext",
    "Flush",
    "Free",
    "Func",
    "GL",
    "Get",
    "Graph",
    "Green",
    "Grid",
    "Host",
    "Import",
    "Init",
    "Ipc",
    "Kernel",
    "Launch",
    "Library",
    "Link",
    "Logs",
    "Malloc",
    "Mem",
    "Mipmapped",
    "Module",
    "Multicast",
    "Occupancy",
    "Param",
    "Peek",
    "Pointer",
    "Profiler",
    "Runtime",
    "Set",
    "Signal",
    "Stream",
    "Surf",
    "Tensor",
    "Tex",
    "Thread",
    "Trigger",
    "Unbind",
    "User",
    "Wait",
];

/// Likewise for OpenACC's routines, as `acc_` also begins names for accumulators and accelerations.
const OPENACC_TOPICS: &[&str] = &[
    "async",
    "attach",
    "copy",
    "create",
    "delete",
    "detach",
    "deviceptr",
    "free",
    "get_",
    "hostptr",
    "init",
    "is_",
    "malloc",
    "map_",
    "memcpy",
    "on_",
    "present",
    "set_",
    "shutdown",
    "unmap_",
    "update_",
    "wait",
];

const ATOMICS: &[&str] =
    &["Add", "And", "CAS", "Dec", "Exch", "Inc", "Max", "Min", "Or", "Sub", "Xor"];
const TEXTURE_FETCHES: &[&str] =
    &["tex1D", "tex2D", "tex3D", "texCubemap", "surf1D", "surf2D", "surf3D"];

/// Words with two leading underscores that belong to the host's compiler.
const HOST_BUILTINS: &[&str] = &[
    "asm",
    "assert",
    "atomic",
    "attribute",
    "builtin",
    "cpuid",
    "declspec",
    "has_",
    "is_",
    "pragma",
    "rdtsc",
    "sync_",
    "typeof",
    "uuidof",
];

/// Fortran ignores letter case, so this gives the usual runtime calls their spelling back.
const SPELLINGS: &str = "DeviceCanAccessPeer DeviceDisablePeerAccess DeviceEnablePeerAccess DeviceGetAttribute \
    DeviceReset DeviceSetCacheConfig DeviceSetLimit DeviceSynchronize DriverGetVersion EventCreate \
    EventCreateWithFlags EventDestroy EventElapsedTime EventQuery EventRecord EventSynchronize Free FreeAsync FreeHost \
    FuncSetCacheConfig GetDevice GetDeviceCount GetDeviceProperties GetErrorString GetLastError HostAlloc HostFree \
    HostGetDevicePointer HostMalloc HostRegister HostUnregister Malloc MallocAsync MallocHost MallocManaged \
    MallocPitch MemAdvise MemGetInfo MemPrefetchAsync Memcpy Memcpy2D Memcpy2DAsync MemcpyAsync MemcpyFromSymbol \
    MemcpyPeer MemcpyPeerAsync MemcpyToSymbol Memset MemsetAsync PeekAtLastError ProfilerStart ProfilerStop \
    RuntimeGetVersion SetDevice SetDeviceFlags StreamCreate StreamCreateWithFlags StreamDestroy StreamQuery \
    StreamSynchronize StreamWaitEvent ThreadExit ThreadSynchronize";

/// How to show a word of an API, and for a call its name in the index. `before` and `after` are the
/// code around it.
pub(super) fn classify(
    before: &str,
    word: &str,
    after: &str,
    grammar: Grammar,
) -> Option<(TokenKind, Option<ApiName>)> {
    if grammar.is_fortran() {
        let name = spelt_as_in_c(word);
        let before = before.trim_end_matches([' ', '\t']).as_bytes();
        let is_subroutine = before
            .last_chunk::<4>()
            .is_some_and(|last| last.eq_ignore_ascii_case(b"call"));
        // Nearly all of MPI is subroutines, so `mpi_status(1)` is an array.
        let may_be_function = !name.starts_with("MPI_") || name.starts_with("MPI_Wti");
        return classify_name(
            &name,
            is_subroutine || may_be_function && opens_arguments(after),
            after,
            true,
        );
    }
    classify_name(word, opens_arguments(after), after, grammar == Grammar::C)
}

fn classify_name(
    word: &str,
    is_call: bool,
    after: &str,
    has_intrinsics: bool,
) -> Option<(TokenKind, Option<ApiName>)> {
    let indexed = |family| Some((TokenKind::Call, Some(ApiName { family, name: word.to_owned() })));
    if is_call && has_intrinsics && is_intrinsic(word) {
        return indexed(Family::Intrinsic);
    }
    if word.len() < "cuInit".len() {
        return None;
    }
    if word.ends_with("_t") {
        return Some((TokenKind::Type, None));
    }
    let (family, rest) = split_prefix(word)?;
    match family {
        _ if is_call => is_function(family, rest).then_some(family).and_then(indexed),
        Family::OpenAcc | Family::OpenMp => None,
        _ if rest.starts_with('_') => None,
        _ if declares(after) => Some((TokenKind::Type, None)),
        _ => Some((TokenKind::Number, None)),
    }
}

fn split_prefix(word: &str) -> Option<(Family, &str)> {
    // Every word of every listing comes here, and its first letters rule out nearly all.
    static STARTS: LazyLock<HashSet<&[u8]>> = LazyLock::new(|| {
        let all = PREFIXES.iter().flat_map(|(_, prefixes)| *prefixes);
        all.map(|prefix| &prefix.as_bytes()[..2]).collect()
    });
    STARTS.get(word.as_bytes().get(..2)?)?;
    PREFIXES.iter().find_map(|(family, prefixes)| {
        let fits = |prefix: &&str| {
            let rest = word.strip_prefix(*prefix)?;
            (prefix.ends_with('_')
                || rest.starts_with(|c: char| c.is_ascii_uppercase() || c == '_'))
            .then_some(rest)
        };
        Some((*family, prefixes.iter().find_map(fits)?))
    })
}

fn is_function(family: Family, rest: &str) -> bool {
    let is_error_check = || {
        ["Check", "check", "Assert", "Safe", "Errchk"]
            .iter()
            .any(|word| rest.contains(word))
    };
    match family {
        Family::Cuda | Family::Hip => starts_with_any(rest, RUNTIME_TOPICS),
        Family::OpenAcc => starts_with_any(rest, OPENACC_TOPICS),
        // Macros such as `MPI_CALL` have no small letters.
        _ => rest.contains(|c: char| c.is_ascii_lowercase()) && !is_error_check(),
    }
}

fn is_intrinsic(word: &str) -> bool {
    if let Some(name) = word.strip_prefix("__") {
        let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase())
            && !name.contains(char::is_uppercase);
        is_plain && !name.ends_with('_') && !starts_with_any(name, HOST_BUILTINS)
    } else if let Some(operation) = word.strip_prefix("atomic") {
        ATOMICS.contains(&operation.trim_end_matches("_block").trim_end_matches("_system"))
    } else {
        starts_with_any(word, TEXTURE_FETCHES)
    }
}

/// Whether arguments follow, perhaps after a template's, as in `tex2D<float>(…)`.
fn opens_arguments(after: &str) -> bool {
    let after = match after.strip_prefix('<') {
        Some(template) => {
            template.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || " _:,*".contains(c))
        }
        None => return after.trim_ascii_start().starts_with('('),
    };
    after.starts_with(">(")
}

/// Whether the name of a variable follows.
fn declares(after: &str) -> bool {
    after
        .trim_start_matches([' ', '*', '&'])
        .starts_with(|c: char| c.is_ascii_alphabetic())
        && !after.starts_with(" &&")
}

pub(super) fn spelt_as_in_c(word: &str) -> String {
    let lower = word.to_ascii_lowercase();
    let respelt = |prefix: &str, spellings: &mut dyn Iterator<Item = &str>| {
        let rest = lower.strip_prefix(prefix)?;
        spellings
            .filter(|known| known.eq_ignore_ascii_case(rest))
            .map(|known| format!("{prefix}{known}"))
            .next()
    };
    if let Some((initial, rest)) =
        lower.strip_prefix("mpi_").and_then(|name| name.split_at_checked(1))
    {
        format!("MPI_{}{rest}", initial.to_ascii_uppercase())
    } else if starts_with_any(&lower, &["syncthreads", "syncwarp", "threadfence"]) {
        format!("__{lower}")
    } else if starts_with_any(&lower, &["acc_", "omp_", "nvshmem", "__"]) {
        lower
    } else {
        respelt("cuda", &mut SPELLINGS.split(' '))
            .or_else(|| respelt("hip", &mut SPELLINGS.split(' ')))
            .or_else(|| respelt("atomic", &mut ATOMICS.iter().copied()))
            .unwrap_or_else(|| word.to_owned())
    }
}

fn starts_with_any(word: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| word.starts_with(prefix))
}
