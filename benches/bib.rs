//! Times the reading of a 1 MB bibliography against the `biblatex` crate:
//! `cargo bench --bench bib [-- FILE]`.
//!
//! Both go from text to titles, people and dates. A build reads a file once, so each reading has a
//! process of its own: in a loop, the time goes to recycling the memory of the reading before.
//! Readers take turns, and medians count.

use std::{
    env, fs,
    hint::black_box,
    process::Command,
    time::{Duration, Instant},
};

use coursebook::{base::file::SourceFile, formats::bib::Bibliography};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BYTES: usize = 1_000_000;
const RUNS: usize = 101;
/// Each with its number of threads, where 0 stands for all cores.
const READERS: [(&str, &str); 3] =
    [("biblatex", "1"), ("coursebook", "0"), ("coursebook, one thread", "1")];

fn main() {
    match env::var("READER") {
        Ok(reader) => read_once(&reader),
        Err(_) => compare(),
    }
}

fn compare() {
    let rounds: Vec<_> = (0..RUNS).map(|_| READERS.map(in_new_process)).collect();
    let (_, records) = rounds[0][0];
    assert!(rounds.iter().flatten().all(|(_, read)| *read == records));
    println!("{} bytes, {records} records", text().len());
    let median = |reader: usize| {
        let mut times: Vec<Duration> = rounds.iter().map(|round| round[reader].0).collect();
        *times.select_nth_unstable(RUNS / 2).1
    };
    for (index, (name, _)) in READERS.into_iter().enumerate() {
        println!(
            "{name:24}{:10.2?}{:6.1} times",
            median(index),
            median(0).div_duration_f64(median(index))
        );
    }
}

fn in_new_process((reader, threads): (&str, &str)) -> (Duration, usize) {
    let mut command = Command::new(env::current_exe().expect("the benchmark knows its own path"));
    command
        .args(env::args().skip(1))
        .env("READER", reader)
        .env("RAYON_NUM_THREADS", threads);
    serde_json::from_slice(&command.output().expect("the benchmark can be started").stdout)
        .expect("the reader succeeds")
}

fn read_once(reader: &str) {
    let files = [SourceFile::new("sample.bib", &text())];
    // From inside the pool, as in a build.
    let measured = rayon::scope(|_| {
        let start = Instant::now();
        if reader == "biblatex" {
            let entries =
                biblatex::Bibliography::parse(&files[0].text).expect("biblatex accepts the file");
            let read: Vec<_> = entries
                .iter()
                .map(|entry| (entry.title(), entry.author(), entry.date()))
                .collect();
            (start.elapsed(), black_box(read).len())
        } else {
            let records = Bibliography::read(&files, &mut Vec::new());
            (start.elapsed(), black_box(records).len())
        }
    });
    println!("{}", serde_json::json!(measured));
}

fn text() -> String {
    let path = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    path.map_or_else(sample, |path| fs::read_to_string(path).expect("the file is readable"))
}

/// Entries in the manner of three common producers.
fn sample() -> String {
    let mut text = String::from("@string{jpc = \"Journal of Parallel Examples\"}\n");
    for n in 0.. {
        if text.len() >= BYTES {
            break;
        }
        let year = 1990 + n % 35;
        text += &format!(
            r#"
@article{{paper{n},
  author = {{M{{\"u}}ster, Kim and Ada Example and de la Prueba, Jos{{\'e}} and Sample{n}, L. M.}},
  title = {{Tiling {{GPU}} Kernels for Stencil {n}: A Study of Shared Memory}},
  journal = jpc,
  volume = {{{n}}},
  pages = {{120--131}},
  year = {year},
  month = oct,
  doi = {{10.1000/example.{n}}},
  keywords = {{CUDA, stencils, shared memory}},
  abstract = {{We measure how the size of a tile changes the traffic to global memory in three stencil codes, and
    give a rule for choosing it. The rule needs only the size of the cache and the width of the stencil, and comes
    within a few percent of an exhaustive search on each of the devices that we tried.}},
}}

@inproceedings{{DBLP:conf/example/{n},
  author    = {{Lee Sample and
               Robin Muster}},
  title     = {{Overlapping Transfers with Streams, Part {n}}},
  booktitle = {{International Conference on Examples, {{ICE}} {year}}},
  pages     = {{1--10}},
  publisher = {{Example Press}},
  year      = {{{year}}},
  url       = {{https://example.org/papers/{n}}},
  timestamp = {{Fri, 25 Jul 2014 14:09:13 +0200}},
}}

@misc{{course{n},
  author = {{Example, Ada}},
  title = {{{{D}}irective-based {{GPU}} Programming}},
  date = {{{year}-10-26}},
  organization = {{Training Course, Bonn (Germany), 26 Oct {year} - 28 Oct {year}}},
  typ = {{PUB:(DE-HGF)17}},
}}
"#
        );
    }
    text
}
