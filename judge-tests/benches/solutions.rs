//! Each solution from input bytes to output bytes, beside the plain reference where that finishes.

#[path = "../tests/suite/solutions.rs"]
mod solutions;

use criterion::{Criterion, criterion_group, criterion_main};
use judge_tests::random::Random;
use judge_tests::shift;
use judge_tests::substitution::{Substitution, generators, reference};
use solutions::{AGENT_X, KAOHSIUNG, SUBSTITUTION, solve};
use std::time::{Duration, Instant};

/// Search time is heavy-tailed, so each hard kind is drawn this often.
const HARD_SEEDS: u64 = 25;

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
    for (name, words, letters) in
        [("natural-10x", 15_000, 15_000), ("million-words", 1_000_000, 200_000)]
    {
        let draft = generators::natural(&mut Random::new(1), words, letters);
        bench(criterion, SUBSTITUTION, name, &Substitution::Olympiad.input(&draft));
    }
}

fn hard_substitution(criterion: &mut Criterion) {
    for kind in generators::HARD {
        let draft = |seed| generators::barely_unique(&mut Random::new(seed), kind);
        let mut inputs: Vec<String> =
            (0..HARD_SEEDS).map(|seed| Substitution::Olympiad.input(&draft(seed))).collect();
        inputs.sort_by_cached_key(|input| {
            let start = Instant::now();
            solve(SUBSTITUTION, input.as_bytes()).unwrap();
            start.elapsed()
        });
        for (rank, index) in [("median", inputs.len() / 2), ("worst", inputs.len() - 1)] {
            bench(criterion, SUBSTITUTION, &format!("{}/{rank}", kind.name), &inputs[index]);
        }
    }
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
