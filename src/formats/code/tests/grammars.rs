//! Expectations are written as the code itself, with each token as `‹class:text›`.

use crate::{
    base::html::Html,
    formats::code::{Fence, Listing, retired_in},
};

fn listing(label: &str, code: &str) -> Listing {
    Listing::inline(&Fence::parse(label).unwrap(), code)
}

#[track_caller]
fn assert_marks(label: &str, marked: &str) {
    let code = regex::Regex::new("‹.:|›").unwrap().replace_all(marked, "");
    let mut html = Html::default();
    listing(label, &code).write(&mut html, None);
    let body = html
        .as_str()
        .split_once("<code>")
        .unwrap()
        .1
        .trim_end_matches("</code></pre></figure>");
    let body = regex::Regex::new("<span class=(.)>")
        .unwrap()
        .replace_all(body, "‹$1:")
        .replace("</span>", "›");
    assert_eq!(html_escape::decode_html_entities(&body), marked);
}

fn api(label: &str, code: &str) -> Vec<String> {
    listing(label, code)
        .usage
        .api
        .iter()
        .map(|api| format!("{} {}", api.family.name(), api.name))
        .collect()
}

fn retired(label: &str, code: &str) -> Vec<&'static str> {
    listing(label, code)
        .usage
        .retired
        .iter()
        .map(|feature| feature.name)
        .collect()
}

#[test]
fn cuda_is_known_under_every_label_of_the_c_family() {
    for label in ["c", "C++", "cuda", "hip", ""] {
        assert_marks(
            label,
            "‹g:__global__› ‹t:void› k(‹t:float4› *a) { ‹f:__ldg›(a + ‹g:threadIdx›.x); }\n",
        );
    }
    assert_marks(
        "c",
        "‹t:cudaEvent_t› e; ‹t:cudaDeviceProp› p; ‹f:cudaMemcpy›(a, b, n, ‹n:cudaMemcpyDefault›);",
    );
}

#[test]
fn launch_brackets_are_told_from_templates() {
    assert_marks("cpp", "A<B<C<T>>> a; k<T>‹g:<<<›n, size<T>‹g:>>>›(a);");
}

#[test]
fn quotes_and_comments_do_not_confuse_each_other() {
    assert_marks(
        "cpp",
        "‹s:'\"'› ‹s:\"// \\\" /*\"› ‹c:/* it's›\n‹c:\" */› ‹n:1'000'000› - ‹n:.5e-3f› ‹c:// \"›\nx",
    );
    assert_marks("cpp", "‹s:R\"ptx(a)\"›\n‹s:int)ptx\"› ‹t:int›");
}

#[test]
fn directives_are_shown_with_their_clauses() {
    assert_marks(
        "c",
        "‹p:#include› ‹s:<a.h>›\n ‹p:# define› NAME(line) #line\n‹p:#pragma unroll 4 ›‹c:// so›",
    );
    assert_marks("c", "‹p:#pragma acc parallel loop› ‹k:copy›(a[‹n:0›:n]) \\\n  ‹k:async›\nasync");
    assert_marks(
        "f90",
        "‹p:!$OMP parallel do› &\n‹p:!$omp›& ‹k:private›(i) ‹c:! so›\n‹p:!$acc end data›",
    );
}

#[test]
fn fortran_is_known_in_both_forms() {
    assert_marks(
        "fortran",
        "‹g:attributes(global)› ‹k:SUBROUTINE› k\n‹t:real›, ‹g:device› :: device ‹c:! 'a›",
    );
    assert_marks(
        "fortran",
        "‹k:if› (‹n:1›‹k:.eq.›‹g:blockIdx›%x) ‹k:call› k‹g:<<<›‹n:1›, n‹g:>>>›(‹s:'!'›, ‹n:1.d0›)",
    );
    assert_marks(
        "fortran",
        "‹c:C     call it›\n‹p:C$ACC KERNELS›\n      ‹k:CALL› F(A,\n     ‹p:&› B)",
    );
}

#[test]
fn job_scripts_keep_directives_apart_from_comments() {
    assert_marks(
        "",
        "‹p:#SBATCH -N 2 ›‹c:# nodes›\n‹c:##SBATCH -N 4›\n‹f:srun› a#b ‹v:$#› ‹s:\"x ›‹v:${A}›‹s:\"›",
    );
    assert_marks("sh", "‹k:if› a; ‹k:then› ‹k:echo› $((1 << n)) done --time; ‹k:fi›\ndon't\nisn't");
    assert_marks("sh", "cat ‹s:<<'EOF'› >a\n‹s:# if›\n‹s:EOF›\n‹k:exit›");
}

#[test]
fn a_transcript_keeps_prompts_and_output_apart_from_commands() {
    for label in ["console", "bash", ""] {
        assert_marks(
            label,
            "‹r:$ ›‹f:nvcc› a.cu \\\n  -o a\n‹o:it's done\n›‹r:[me@login ~]$ ›./a\n‹r:me@n1:~> ›ls",
        );
    }
    assert_marks("console", "‹f:nvcc› a.cu\n./a\n");
}

#[test]
fn the_prompts_of_clusters_are_known() {
    let prompts = [
        "sh-4.2$",
        "-bash-4.2$",
        "sh-5.1#",
        "login1.frontera$",
        "login1.stampede2(1001)$",
        "b-an01 [~/slurm]$",
        "[13:21:26] ada@uan04:~ >",
        "(base) (gpu) ada@n1:~/run$",
        "laptop:course ada$",
        "ada@laptop course %",
        "/scratch/ada$",
        "Singularity lolcow.sif:~>",
        r"PS C:\Users\ada>",
        "sftp>",
        "$>",
        "❯",
    ];
    for (prompt, label) in prompts.into_iter().zip(["console", "bash", ""].into_iter().cycle()) {
        assert_marks(label, &format!("‹r:{prompt} ›./a\n‹o:done\n›‹r:{prompt} ›./b"));
    }
    assert_marks("console", "‹r:[ada@n1 ~]$›./a\n‹o:50% done\n›‹o:4.50$ an hour\n›‹o:a -> b\n›");
}

#[test]
fn a_script_that_a_command_printed_is_output() {
    assert_marks(
        "console",
        "‹c:#Look›\n‹r:$ ›./show\n‹o:#!/bin/bash\n›‹o:# Load\n›‹o:./a\n›‹o:#SBATCH -n 1\n›\
         ‹c:# Now run›\n‹c:# it›\n\n‹r:$ ›./job",
    );
}

#[test]
fn the_other_grammars_mark_what_matters() {
    assert_marks(
        "py",
        "‹p:@cuda.jit›\n‹k:def› f(): ‹s:'''a›\n‹s:# '''›; a @ b % ‹n:2› ‹c:# c›\n‹p:!nvcc› a",
    );
    assert_marks("python", "%%writefile a.cu\n‹g:__device__› ‹t:int› a;");
    assert_marks(
        "make",
        "‹v:CC› ?= nvcc\n‹t:all›: $(‹f:patsubst› %.c,%.o,‹v:$(A)›)\n\t‹v:$(CC)› ‹v:$<› ‹c:# c›",
    );
    assert_marks("cmake", "‹k:IF›(A)\n  ‹f:set›(B ‹s:\"›‹v:${C}›‹s:#\"› ‹n:ON›) ‹c:#[[ a›\n‹c:]]›");
    assert_marks(
        "ptx",
        "‹k:.reg› ‹t:.b32› ‹v:%r›;\n‹v:@%p› ‹f:mov.u32› ‹v:%r›, ‹g:%tid.x›; ‹c:/* c */›",
    );
    assert_marks("yaml", "‹k:key›: ‹n:1› ‹c:# c›\n");
}

#[test]
fn yaml_tells_keys_from_text_that_looks_like_them() {
    assert_marks(
        "yml",
        "‹p:---›\n‹k:a b›: ‹s:it's 1 http://x#y› ‹c:# c: d›\n‹k:on›:\n  - ‹s:22.04.1›\n  - ‹k:n›: ‹n:true›\n",
    );
    assert_marks(
        "yml",
        "‹k:a›: ‹v:&x› [‹n:1›, ‹s:b c›, {‹k:k›: ‹s:'it''s'›}]\n‹k:b›: ‹s:\"# \\\"\"›\n",
    );
    assert_marks("yml", "‹k:run›: |\n‹s:  a: 1›\n\n‹s:  # b›\n‹k:next›: ‹n:2›\n");
    assert_marks("yml", "  - ‹k:run›: >-\n‹s:      a: 1›\n    ‹k:next›: ‹n:2›\n");
}

#[test]
fn json_and_toml_tell_keys_from_values() {
    assert_marks("json", "{‹k:\"a\"›: [‹s:\"b\\\": //\"›, ‹n:1e-3›, ‹n:null›]} ‹c:// c›");
    assert_marks(
        "toml",
        "‹t:[[a.b]]›\n‹k:c-d› = { ‹k:e› = ‹s:'#'› } ‹c:# c›\n‹k:f› = ‹s:\"\"\"›\n‹s:g = 1\"\"\"›\n‹k:h› = ‹n:true›",
    );
}

#[test]
fn a_quote_or_a_slash_is_read_by_its_place() {
    assert_marks(
        "rust",
        "‹p:#[test]› ‹k:fn› ‹f:f›<‹v:'a›>(c: ‹t:char›) { ‹f:dbg!›(‹s:'\"'›, ‹s:r#\"a\"b\"#›, ‹n:0›..‹n:9›) }",
    );
    assert_marks("rust", "‹c:/* a /* b */ c */› ‹k:let› cudaThing = my_size_t;");
    assert_marks("js", "‹k:const› a = b / c / d, e = ‹s:/[/\"]/g›, f = ‹s:`//`›; ‹c:// c›");
    assert_marks(
        "julia",
        "‹p:@cuda› a' * b' + ‹s:'#'› * ‹g:threadIdx›().x ‹c:#= a›\n‹c:=#› ‹k:end›",
    );
    assert_marks(
        "r",
        "a ‹k:<-› ‹f:read.csv›(‹s:'#'›) ‹k:%>%› b; ‹k:if›(‹n:TRUE›) ‹n:1L› ‹c:# it's›",
    );
}

#[test]
fn other_languages_have_borrowed_grammars() {
    assert_marks("lua", "‹k:return› ‹n:1› ‹c:-- c›");
}

#[test]
fn output_without_a_label_stays_plain() {
    assert_marks("", "a.cu(3): error: bad\n  __global__ void k() {\n");
    assert_marks("", "==12== Profiling result:\n 80% cudaMalloc(void**, int);\n");
    assert_marks("", "Time in cudaMemcpy (ms): 12 for 3 calls\n");
    assert_marks("mermaid", "#include <a.h>");
}

#[test]
fn nested_make_functions_take_no_time() {
    let nested = format!("A = {}x{}\n", "$(call ".repeat(200), ")".repeat(200));
    assert_marks("make", &nested.replace("call", "‹f:call›").replace('A', "‹v:A›"));
}

#[test]
fn a_very_long_line_stays_plain_and_its_neighbours_do_not() {
    assert_marks("c", &format!("‹t:int› a[] = {{\n{}\n}}; ‹t:int› b;", "1, ".repeat(10_000)));
}

#[test]
fn calls_and_directives_are_indexed_but_lookalikes_are_not() {
    let code = "#define cudaMallocOrDie(p) cuInit(0)\n#pragma omp target teams distribute parallel for simd nowait\n\
        #pragma acc atomic update\nint cudaDeviceInit(int n) {\n  if (hipFree(p)) { tex2D<float>(t, 0, 0); }\n\
        cudaCheckErrors(\"cudaFree(p)\"); MPI_CALL(MPI_Send(a)); acc_sum(1); __builtin_expect(1); // ncclSend()\n}";
    let expected = [
        "cuda cuInit",
        "hip hipFree",
        "intrinsic tex2D",
        "openacc acc atomic",
        "openmp omp target teams distribute parallel for simd",
        "mpi MPI_Send",
    ];
    assert_eq!(api("c", code), expected);
}

#[test]
fn fortran_calls_are_indexed_as_c_spells_them() {
    let code = "CALL MPI_SEND(mpi_status(1))\ncall mpi_finalize\ni = CUDAMEMCPY(a)\ncall SyncThreads()\n!$acc end data";
    assert_eq!(
        api("f90", code),
        ["cuda cudaMemcpy", "intrinsic __syncthreads", "mpi MPI_Finalize", "mpi MPI_Send"]
    );
}

#[test]
fn retired_features_are_told_from_their_successors() {
    assert_eq!(retired("cuda", "texture<float, 2> t; // nvprof"), ["texture<…>, cudaBindTexture"]);
    assert_eq!(retired("make", "A = -arch=sm_35 # not sm_100"), ["sm_10–sm_37"]);
    assert_eq!(retired("cpp", "__shfl_down(a, 1);"), ["__shfl, __any, __all, __ballot"]);
    assert!(retired("cpp", "__shfl_down(a, 1); hipFree(a);").is_empty());
    assert!(
        retired_in("__shfl_down_sync, __all__, sm_120, sm_75, cudaThreadExchangeStreamCaptureMode")
            .is_empty()
    );
}
