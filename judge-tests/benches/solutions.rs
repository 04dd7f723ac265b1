//! Each solution from input bytes to output bytes, beside the plain reference where that finishes.

#[path = "../tests/suite/solutions.rs"]
mod solutions;

use common::{puzzle::Puzzle, word_by_word};
use criterion::{Criterion, criterion_group, criterion_main};
use judge_tests::random::Random;
use judge_tests::rules::{Draft, Generator};
use judge_tests::shift;
use judge_tests::substitution::{Substitution, families, generators, reference};
use solutions::{AGENT_X, KAOHSIUNG, SUBSTITUTION, solve};
use std::cell::LazyCell;
use std::time::{Duration, Instant};

const SEEDS: u64 = 25;
/// For the kinds that take long to make or to solve.
const FEW_SEEDS: u64 = 5;

fn bench(criterion: &mut Criterion, problem: &str, name: &str, input: &str) {
    criterion.bench_function(&format!("{problem}/{name}"), |bencher| {
        bencher.iter(|| solve(problem, input.as_bytes()).unwrap());
    });
}

fn shift_cipher(criterion: &mut Criterion) {
    let natural = |words, ciphers| {
        shift::input(&shift::generators::natural(&mut Random::new(1), words, ciphers))
    };
    let mut runs = shift::generators::runs(&mut Random::new(1), 100, 100);
    let typical = natural(60_000, 10);
    bench(criterion, KAOHSIUNG, "natural-10-ciphers", &typical);
    bench(criterion, KAOHSIUNG, "natural-10000-ciphers", &natural(60_000, 10_000));
    bench(criterion, KAOHSIUNG, "million-words", &natural(1_000_000, 10));
    bench(criterion, KAOHSIUNG, "runs", &shift::input(&runs));
    // Adjacent singles at the very end, so that every key is searched in full and fails.
    runs.text.iter_mut().for_each(|cipher| cipher.replace_range(cipher.len() - 3.., "abc"));
    bench(criterion, KAOHSIUNG, "runs-without-solutions", &shift::input(&runs));
    criterion.bench_function(&format!("{KAOHSIUNG}/natural-10-ciphers/reference"), |bencher| {
        bencher.iter(|| shift::reference::solve(&typical));
    });
}

fn natural_substitution(criterion: &mut Criterion) {
    for (problem, format) in
        [(AGENT_X, Substitution::AgentX), (SUBSTITUTION, Substitution::Olympiad)]
    {
        let draft = generators::natural(&mut Random::new(1), 1500, 1500);
        let input = format.input(&draft);
        bench(criterion, problem, "natural", &input);
        let message = input.lines().next().unwrap();
        criterion.bench_function(&format!("{problem}/natural/reference"), |bencher| {
            bencher.iter(|| reference::plaintexts(message, &draft.dictionary, 1, u64::MAX));
        });
    }
    let input = Substitution::Olympiad.input(&generators::natural(&mut Random::new(1), 1500, 1500));
    criterion.bench_function(&format!("{SUBSTITUTION}/natural/word-by-word"), |bencher| {
        bencher.iter(|| {
            let puzzle = Puzzle::read(input.as_bytes()).unwrap();
            puzzle.plaintext(&word_by_word::find_key(&puzzle).unwrap())
        });
    });
    for (name, words, letters) in
        [("natural-10x", 15_000, 15_000), ("million-words", 1_000_000, 200_000)]
    {
        let draft = generators::natural(&mut Random::new(1), words, letters);
        bench(criterion, SUBSTITUTION, name, &Substitution::Olympiad.input(&draft));
    }
}

/// The quickest of three runs, as an interruption would make an easy input look like the worst. A
/// run of over a second hardly notices one, and is not repeated.
fn time(input: &str) -> Duration {
    let run = || {
        let start = Instant::now();
        solve(SUBSTITUTION, input.as_bytes()).unwrap();
        start.elapsed()
    };
    let first = run();
    if first > Duration::from_secs(1) { first } else { first.min(run()).min(run()) }
}

/// Search time is heavy-tailed, so this times each of several seeds, and prints the median and the
/// worst of those times. Criterion's own report is of repeated runs on the median input.
fn bench_seeds(
    criterion: &mut Criterion,
    name: &str,
    seeds: u64,
    draft: impl Fn(&mut Random) -> Draft,
) {
    // Ranking is slow, so a kind that the command line filters out is never ranked.
    let median_input = LazyCell::new(|| {
        let inputs =
            (0..seeds).map(|seed| Substitution::Olympiad.input(&draft(&mut Random::new(seed))));
        let mut timed: Vec<(Duration, String)> =
            inputs.map(|input| (time(&input), input)).collect();
        timed.sort();
        let worst = timed[timed.len() - 1].0;
        let (median, input) = timed.swap_remove(timed.len() / 2);
        println!("\n{name}, {seeds} seeds: median {median:.2?}, worst {worst:.2?}");
        input
    });
    criterion.bench_function(&format!("{SUBSTITUTION}/{name}"), |bencher| {
        let input = median_input.as_bytes();
        bencher.iter(|| solve(SUBSTITUTION, input).unwrap());
    });
}

fn hard_substitution(criterion: &mut Criterion) {
    for kind in generators::HARD {
        bench_seeds(criterion, kind.name, SEEDS, |random| generators::barely_unique(random, kind));
    }
    let [_quick_syllables, classes @ ..] = families::UNEVEN;
    let listed = families::STRUCTURED.into_iter().chain(classes).chain(families::AFFIXED);
    let others = [
        families::MIXED,
        Generator { name: "unpinned-ring", draft: families::unpinned_ring },
        Generator { name: "syllables", draft: |random| families::syllables(random, 100) },
        Generator { name: "stray-syllables", draft: families::stray_syllables },
        Generator {
            name: "distinct-syllables",
            draft: |random| families::distinct_syllables(random, 100),
        },
        Generator { name: "long-triples", draft: |random| families::long_message(random, 3) },
        Generator { name: "spare-letter", draft: families::spare_letter },
        Generator { name: "spread-triples", draft: |random| families::spread_triples(random, 28) },
        Generator { name: "regular-pairs", draft: |random| families::regular_pairs(random, 4, 10) },
    ];
    for generator in listed.chain(families::SKEWED).chain(others) {
        bench_seeds(criterion, generator.name, SEEDS, generator.draft);
    }
    bench_seeds(criterion, "huge", FEW_SEEDS, families::huge);
    bench_seeds(criterion, "checksum", FEW_SEEDS, |random| families::checksum(random, 6, 4));
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = shift_cipher, natural_substitution, hard_substitution
}
criterion_main!(benches);
