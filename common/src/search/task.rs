//! What an engine is given to search: a root, and rules in which no settled letter is left.
//!
//! A letter that is known should cost nothing. If every word ends in the same three known letters,
//! then words of five letters are really words of two, and the table of pairs can say all about
//! them. So a task is *reduced*: the rules are made anew, for the words without their settled
//! letters. That takes a few passes over the candidates, and comes again if the new rules settle
//! more.

use self::patterns::without_settled;
use super::node::{Conflict, Node};
use super::rules::Rules;
use super::work::Work;
use crate::group::Group;
use crate::puzzle::Puzzle;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Task {
    pub rules: Rc<Rules>,
    /// It has passed forward checking, and its open letters are the letters of the rules' words.
    pub root: Node,
}

impl Task {
    /// The task of solving `puzzle`. Both engines need it, so making it is the work of neither.
    pub fn new(puzzle: &Puzzle) -> Result<Task, Conflict> {
        let rules = Rules::new(puzzle);
        let root = rules.widest;
        Task::reduced(Rc::new(rules), root, &mut Work::default())
    }

    /// The task of searching `root`, which is a node that `rules` were applied to.
    pub fn reduced(
        mut rules: Rc<Rules>,
        mut root: Node,
        work: &mut Work,
    ) -> Result<Task, Conflict> {
        rules.forward_check(&mut root, work)?;
        while root.open != rules.widest.open {
            *work += rules.price_of_making();
            let groups = rules.groups.iter().map(|(group, _)| without_settled(group, &root));
            let groups: Vec<Group> = groups.flatten().collect();
            // The rules for a huge input are large. Unless an engine still uses the old ones, this
            // frees them before the new are made.
            drop(rules);
            rules = Rc::new(Rules::of(groups, root));
            root = rules.widest;
            rules.forward_check(&mut root, work)?;
        }
        Ok(Task { rules, root })
    }
}

mod patterns;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, puzzle, set, task};

    #[test]
    fn words_that_share_their_frame_become_pairs() {
        let task = task(&puzzle("pxyq pyzq", "sabt sbat sbct scat"));
        assert_eq!(task.root.open, set("xyz"));
        assert_eq!(task.root.domains[letter('q')], set("t"));
        assert!(task.rules.words.is_empty());
    }

    #[test]
    fn a_letter_that_the_shorter_words_settle_is_taken_out_too() {
        // With p settled on s, "abs" cannot be `xyz`, so x is c.
        let task = task(&puzzle("p xyz", "s abs asb cde ced"));
        assert_eq!(task.root.open, set("yz"));
        assert!(task.rules.words.is_empty());
        assert!(Task::new(&puzzle("p xyz", "s abs asb sab sba bas bsa")).is_err());
    }
}
