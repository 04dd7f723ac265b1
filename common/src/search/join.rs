//! The join: the second engine, which fills in the cipher letters in a fixed order.
//!
//! The name is from databases, where a join finds the rows that agree across several tables. Here
//! each word's candidates are a table. A *partial key* gives plain letters to the first few cipher
//! letters of the order, and may or may not be the start of a key. At each *level*, the words that
//! link the next cipher letter to those say what it can be, and every such option makes a longer
//! partial key:
//!
//! ```text
//! wx: at go if    xyy: off see too    xyz: aft oat ton    the order is x, y, z, w
//!
//! level   partial key    the words allow      options
//! x       (empty)                             o t
//! y       x=o            xyy: f    xyz: a     none, so it is dropped
//! y       x=t            xyy: o    xyz: o     o
//! z       x=t y=o        xyz: n               n
//! w       x=t y=o z=n    wx: a                a
//! ```
//!
//! The join tries many more options than backtracking would, as it never looks past the next
//! letter. But with the order fixed, a level asks the same questions of every partial key. So their
//! answers are tabled in advance, and the levels work like an assembly line, each on a batch of
//! partial keys at a time. An option then costs about one unit of work, where a guess costs from 16
//! units to several thousand.
//!
//! The join moves in short *steps*, so that it can wait for backtracking after any of them. Its
//! first steps *sift* out hopeless options, plan the order by *beam* searches, and build the
//! levels. That can cost more than backtracking needs for the whole search.

use super::level::{Level, PartialKey};
use super::lookup::{Tables, choose_lookups};
use super::node::{Conflict, Guess, Node};
use super::{plan::Plan, task::Task, work::Work};
use crate::letters::*;
use std::rc::Rc;

/// The first beam has this width, and each later one is this many times as wide as the last.
/// Smaller steps would stop nearer to the best width, and spend more on the beams before it.
const WIDENING: usize = 4;
/// A wider beam is tried only if the join is estimated at this many times that beam's price. Less
/// finds better orders, but for joins too short to repay the search.
const PAYBACK: f64 = 8.0;
/// A wider beam than this seldom finds a better order.
const WIDEST: usize = 256;
/// The price of seeing whether a level has a batch to move.
const VISIT: Work = 1.0;

pub enum Step {
    Searching,
    Found(Key),
    /// The join has given every key that there is, which may be none.
    Exhausted,
}

pub(super) struct Join {
    pub work: Work,
    task: Rc<Task>,
    /// What sifting has left of the task's root.
    sifted: Node,
    unsifted: Vec<Guess>,
    /// The width of a beam that is paid for, and has yet to run.
    next_width: Option<usize>,
    /// The cheapest plan so far.
    plan: Plan,
    tables: Tables,
    levels: Vec<Level>,
    /// The partial keys on their way from one level to the next, or out of the last.
    batch: Vec<PartialKey>,
}

impl Join {
    pub fn new(task: Rc<Task>) -> Join {
        Join {
            work: 0.0,
            sifted: task.root,
            unsifted: task.root.guesses(),
            task,
            next_width: None,
            plan: Plan::default(),
            tables: Tables::default(),
            levels: Vec::new(),
            batch: vec![PartialKey::default()],
        }
    }

    /// Estimates the join's whole cost. Until it has a plan, that is low, so it soon gets to plan.
    pub fn estimate(&self) -> Work {
        self.plan.cost.max(self.work)
    }

    /// Corrects the plan's cost, which can be out a hundredfold. If a level has tried 5 of its 20
    /// options, its count and those of all later levels are scaled by four.
    pub fn measure_progress(&mut self) {
        let (mut cost, mut scale) = (0.0, 1.0);
        for level in self.levels.iter().take_while(|level| level.tried > 0) {
            scale *= 1.0 + level.untried() as f64 / level.tried as f64;
            cost += scale * level.tried as f64;
        }
        if cost > 0.0 {
            self.plan.cost = cost;
        }
    }

    pub fn step(&mut self) -> Step {
        if let Some(guess) = self.unsifted.pop() {
            if self.sift(guess).is_err() {
                return Step::Exhausted;
            }
        } else if let Some(width) = self.next_width.take() {
            self.improve_plan(width);
        } else if self.levels.len() < self.plan.placed.size() {
            self.add_level();
        } else if let Some(complete) = self.batch.pop() {
            return self.check(&complete).map_or(Step::Searching, Step::Found);
        } else if self.levels.iter().all(Level::is_idle) {
            return Step::Exhausted;
        } else {
            self.advance();
        }
        Step::Searching
    }

    /// Crosses `guess` off if it meets a conflict as soon as it is made. The last call plans too.
    ///
    /// One `sky` among entries like `cat` makes k an option for every middle letter. But a letter
    /// in the middle of two words cannot be k, as both would have to be `sky`. Backtracking loses
    /// one guess to such an option, where the join would carry it a long way.
    fn sift(&mut self, guess: Guess) -> Result<(), Conflict> {
        let mut trial = self.sifted;
        if trial.is_in_doubt(guess) && self.task.assume(&mut trial, guess, &mut self.work).is_err()
        {
            self.sifted.cross_off(guess);
            // Settling a forced letter now spares every later trial from settling it again.
            self.task.forward_check(&mut self.sifted, &mut self.work)?;
        }
        if self.unsifted.is_empty() { self.begin_planning() } else { Ok(()) }
    }

    fn begin_planning(&mut self) -> Result<(), Conflict> {
        if self.task.can_reduce(&self.sifted) {
            self.task = Rc::new(self.task.reduced(self.sifted, &mut self.work)?);
            self.sifted = self.task.root;
        }
        self.pay_for_beam(WIDENING);
        Ok(())
    }

    /// A beam is a long step. Paying in advance lets backtracking do its share before the beam
    /// runs.
    fn pay_for_beam(&mut self, width: usize) {
        self.work += Plan::price(&self.task, width);
        self.next_width = Some(width);
    }

    fn improve_plan(&mut self, width: usize) {
        let plan = Plan::by_beam(&self.task, &self.sifted.domains, width);
        if self.plan.placed.is_empty() || plan.cost < self.plan.cost {
            self.plan = plan;
        }
        if width < WIDEST && PAYBACK * Plan::price(&self.task, width * WIDENING) < self.plan.cost {
            self.pay_for_beam(width * WIDENING);
        }
    }

    fn add_level(&mut self) {
        let depth = self.levels.len();
        let cipher = self.plan.order[depth];
        let placed = LetterSet::of_all(&self.plan.order[..depth]);
        let lookups = choose_lookups(&self.task, cipher, placed, &mut self.tables, &mut self.work);
        let mut level = Level::new(cipher, self.sifted.domains[cipher], lookups);
        // The batch starts with the empty partial key, which the first level takes.
        level.admit(&mut self.batch, &mut self.work);
        self.levels.push(level);
    }

    /// Moves a batch from each level to the next, unless the next has a full batch waiting already.
    /// Holding back bounds the memory, and lets a key through long before the first level is done.
    fn advance(&mut self) {
        for depth in 0..self.levels.len() {
            self.work += VISIT;
            let (level, later) = self.levels[depth..].split_at_mut(1);
            if !level[0].is_idle() && !later.first().map_or(false, Level::is_full) {
                level[0].extend_batch(&mut self.batch, &mut self.work);
                if let Some(next) = later.first_mut() {
                    next.admit(&mut self.batch, &mut self.work);
                }
            }
        }
    }

    /// Tests whether a partial key that has every letter is a key, as look-ups are approximate.
    fn check(&mut self, complete: &PartialKey) -> Option<Key> {
        let mut node = self.task.root;
        for cipher in node.open.iter() {
            node.domains[cipher] = LetterSet::of(complete.plain[cipher]);
        }
        self.task.forward_check(&mut node, &mut self.work).ok().map(|()| node.key())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::search::testing::{
        assert_finds_every_key, backtracked, joined, letter, node, planted, puzzle, set, task,
    };

    /// Takes a step that must not be the last.
    pub(in crate::search) fn step(join: &mut Join) -> Step {
        let step = join.step();
        assert!(!matches!(step, Step::Exhausted));
        step
    }

    /// The join, once it has got so far.
    fn stepped(task: Rc<Task>, is_far_enough: impl Fn(&Join) -> bool) -> Join {
        let mut join = Join::new(task);
        while !is_far_enough(&join) {
            step(&mut join);
        }
        join
    }

    fn sifted(task: Rc<Task>) -> Join {
        stepped(task, |join| join.unsifted.is_empty())
    }

    pub(in crate::search) fn prepared(task: Rc<Task>) -> Join {
        stepped(task, |join| join.levels.len() == join.task.root.open.size())
    }

    /// A join that skips sifting and planning.
    fn in_order(task: Rc<Task>, is_reversed: bool) -> Join {
        let mut order: Vec<Letter> = task.root.open.iter().collect();
        if is_reversed {
            order.reverse();
        }
        let mut join = Join { unsifted: Vec::new(), ..Join::new(task) };
        join.plan.order[..order.len()].copy_from_slice(&order);
        join.plan.placed = join.task.root.open;
        join
    }

    fn triples(words: usize) -> Rc<Task> {
        task(&planted(1, 26, &[(3, 1500, words)]))
    }

    #[test]
    fn it_finds_every_key_once_in_any_order() {
        assert_finds_every_key(|task| joined(Join::new(Rc::new(task))).0);
        for is_reversed in [false, true] {
            assert_finds_every_key(|task| joined(in_order(Rc::new(task), is_reversed)).0);
        }
    }

    #[test]
    fn over_many_batches_and_all_26_letters_it_agrees_with_backtracking() {
        for kinds in [
            &[(3, 900, 45)][..],
            &[(2, 300, 30), (4, 900, 12)],
            &[(2, 9, 1), (26, 2, 1)],
            &[(3, 2000, 1)],
            &[(7, 1500, 3)],
        ] {
            let task = task(&planted(1, 26, kinds));
            let expected = backtracked(&task).0;
            assert!(!expected.is_empty());
            assert_eq!(joined(Join::new(task)).0, expected);
        }
    }

    #[test]
    fn sifting_drops_an_option_that_two_words_cannot_both_use() {
        // Only "st" ends in a consonant, and the two words cannot both be "st".
        let task = task(&puzzle("ac bc", "pe qe re pi qi st"));
        assert_eq!(task.root.domains[letter('c')], set("eit"));
        assert_eq!(sifted(task).sifted.domains, node(&["pqr", "pqr", "ei"]).domains);
    }

    #[test]
    fn a_letter_that_sifting_settles_is_taken_out() {
        let task = task(&puzzle("abe cde", "pqz rsz spz tuy"));
        assert_eq!(task.root.open, set("abcde"));
        assert_eq!(sifted(task).task.root.open, set("abcd"));
    }

    #[test]
    fn a_beam_is_paid_for_before_it_runs() {
        let mut join = stepped(triples(20), |join| join.unsifted.len() == 1);
        let (work, price) = (join.work, Plan::price(&join.task, WIDENING));
        step(&mut join);
        assert!(join.plan.placed.is_empty());
        assert!((price..price + 100.0).contains(&(join.work - work)));
    }

    #[test]
    fn only_a_dear_plan_is_improved_and_not_for_ever() {
        let beams = |words| {
            let (mut join, mut beams) = (sifted(triples(words)), Vec::new());
            while let Some(width) = join.next_width {
                step(&mut join);
                beams.push((width, join.plan.cost));
            }
            beams
        };
        let (cheap, dear) = (beams(300), beams(20));
        assert_eq!(cheap.len(), 1);
        assert_eq!(dear.iter().map(|beam| beam.0).collect::<Vec<_>>(), [4, 16, 64, 256]);
        assert!(dear[3].1 < dear[0].1);
        assert_eq!(beams(8).len(), 4);
    }

    #[test]
    fn a_wider_beam_must_be_cheap_beside_the_plan() {
        for (multiple, next_width) in [(1.0, None), (1.01, Some(16))] {
            let mut join = sifted(triples(20));
            step(&mut join);
            join.plan.cost = PAYBACK * Plan::price(&join.task, 16) * multiple;
            join.next_width = None;
            join.improve_plan(4);
            assert_eq!(join.next_width, next_width);
        }
    }

    #[test]
    fn a_later_plan_that_is_no_better_is_not_taken() {
        let mut join = sifted(triples(20));
        join.plan = Plan::by_beam(&join.task, &join.sifted.domains, 16);
        join.plan.order.reverse();
        let order = join.plan.order;
        join.improve_plan(16);
        assert_eq!(join.plan.order, order);
    }

    #[test]
    fn it_costs_about_what_was_planned() {
        for (alphabet, kinds) in [
            (26, &[(3, 1500, 36)][..]),
            (26, &[(4, 1500, 14)]),
            (26, &[(2, 200, 10), (3, 1500, 24)]),
            (14, &[(3, 900, 45)]),
        ] {
            let join = prepared(task(&planted(2, alphabet, kinds)));
            let (planned, preparation) = (join.plan.cost, join.work);
            assert_eq!(join.estimate(), planned.max(preparation));
            let ratio = (joined(join).1 - preparation) / planned;
            // The plan leaves out the price of the look-ups, so it is a little low.
            assert!((1.0..4.0).contains(&ratio), "{kinds:?}: {ratio}");
        }
    }

    #[test]
    fn once_it_has_tried_options_it_estimates_its_cost_without_the_plan() {
        for wrong_cost in [1.0, 1e12] {
            let mut join = prepared(triples(36));
            join.plan.cost = wrong_cost;
            join.measure_progress();
            assert_eq!(join.plan.cost, wrong_cost);
            let halt = join.work + 100_000.0;
            while join.work < halt {
                step(&mut join);
            }
            join.measure_progress();
            let ratio = join.estimate() / joined(join).1;
            assert!((0.3..1.5).contains(&ratio), "{ratio}");
        }
    }

    #[test]
    fn the_options_to_come_are_scaled_by_every_level_before() {
        let mut join = prepared(task(&puzzle("x y z", "a b c d e")));
        for _ in 0..2 {
            join.advance();
            join.batch.clear();
        }
        join.measure_progress();
        // These words link no letters, so the sample is exact: 5 + 5 × 4 + 5 × 4 × 3.
        assert!((join.plan.cost - 85.0).abs() < 1e-9, "{}", join.plan.cost);
    }

    #[test]
    fn a_level_that_is_idle_or_held_back_costs_one_visit() {
        let mut held = prepared(task(&puzzle("x y z", "a b c d")));
        for level in &mut held.levels {
            level.admit(&mut vec![PartialKey::default(); 1000], &mut 0.0);
        }
        held.work = 0.0;
        held.advance();
        // Only the last level had room to send on a batch, at a unit of work for each partial key.
        assert_eq!((held.batch.len(), held.work), (256, VISIT * 3.0 + 256.0));

        let mut idle = prepared(triples(8));
        (idle.levels, idle.work) = (idle.levels.split_off(1), 0.0);
        idle.advance();
        assert_eq!(idle.work, VISIT * idle.levels.len() as Work);
    }

    #[test]
    fn a_key_comes_through_long_before_the_end() {
        let mut join = prepared(triples(8));
        let limit = join.work + join.plan.cost / 1000.0;
        while matches!(step(&mut join), Step::Searching) {
            assert!(join.work < limit);
        }
    }
}
