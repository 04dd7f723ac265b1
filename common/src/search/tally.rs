//! The keys found and the guesses left.

use crate::letters::Key;

#[derive(PartialEq)]
pub enum Stop {
    Finished,
    OutOfGuesses,
}

pub struct Tally {
    pub keys: Vec<Key>,
    wanted: usize,
    left: u64,
    /// Kept back for later turns.
    reserve: u64,
    /// What is left once a key is found.
    second_look: Option<u64>,
}

impl Tally {
    pub fn new(wanted: usize, left: u64, second_look: Option<u64>) -> Tally {
        Tally { keys: vec![], wanted, left, reserve: 0, second_look }
    }

    /// Runs a search afresh. It is `Ok` to go on if just this turn's guesses ran out.
    pub fn turn(
        &mut self,
        guesses: u64,
        run: impl FnOnce(&mut Tally) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let all = self.left + self.reserve;
        (self.left, self.reserve) = (all.min(guesses), all.saturating_sub(guesses));
        self.keys.clear();
        match run(self) {
            Err(Stop::OutOfGuesses) if self.reserve > 0 => Ok(()),
            outcome => outcome.and(Err(Stop::Finished)),
        }
    }

    pub fn spend(&mut self, guesses: u64) -> Result<(), Stop> {
        self.left = self.left.checked_sub(guesses).ok_or(Stop::OutOfGuesses)?;
        Ok(())
    }

    pub fn record(&mut self, key: Key) -> Result<(), Stop> {
        self.keys.push(key);
        if let Some(guesses) = self.second_look {
            (self.left, self.reserve) = (guesses, 0);
        }
        if self.keys.len() < self.wanted { Ok(()) } else { Err(Stop::Finished) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::letters::ByLetter;

    fn key() -> Key {
        Key(ByLetter::default())
    }

    #[test]
    fn turns_share_the_guesses_and_start_without_keys() {
        let mut tally = Tally::new(2, 10, None);
        assert!(tally.turn(3, |it| it.record(key()).and(it.spend(2)).and(it.spend(2))).is_ok());
        assert!(tally.turn(7, |it| it.spend(8)).is_ok());
        assert!(tally.keys.is_empty());
        assert!(tally.turn(99, |it| it.spend(9)) == Err(Stop::OutOfGuesses));
        assert!(tally.turn(99, |it| it.spend(8)) == Err(Stop::Finished));
    }

    #[test]
    fn the_second_look_is_the_last_turn() {
        for (guesses, stop) in [(5, Stop::Finished), (6, Stop::OutOfGuesses)] {
            let mut tally = Tally::new(2, 100, Some(5));
            assert!(tally.turn(1, |it| it.record(key()).and(it.spend(guesses))) == Err(stop));
            assert_eq!(tally.keys.len(), 1);
        }
    }
}
