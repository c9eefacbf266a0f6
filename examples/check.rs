//! Checks a corpus on all cores: `cargo run --example check -- data/sample.txt`.

use ninefold::corpus::{Check, Corpus, Error};

fn main() -> Result<(), Error> {
    let path = std::env::args().nth(1).unwrap_or("data/sample.txt".into());
    let corpus = Corpus::file(path).with_progress(|so_far| eprintln!("{} records", so_far.records()));
    for row in corpus.check(Check::new()) {
        let row = row?; // Leaving the loop stops the threads.
        if let Some(problem) = row.problem() {
            println!("line {}: {problem}: {}", row.line(), row.detail());
        }
    }
    Ok(())
}
