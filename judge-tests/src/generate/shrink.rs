//! Shrinks a draft by deleting ever shorter runs of its entries, and then of their characters,
//! until no deletion leaves it failing. A pass makes about two tries for each part that stays.

use crate::generate::draft::Draft;

/// Runs this short are tried at every offset, since the words in a cipher fall anywhere.
const SHORT_RUN: usize = 8;

/// Each draft for which `fails` holds is smaller than the last. An error from it ends the work.
pub fn shrink<E>(
    mut draft: Draft,
    mut fails: impl FnMut(&Draft) -> Result<bool, E>,
) -> Result<(), E> {
    type Part = fn(&mut Draft) -> &mut Vec<String>;
    let parts: [Part; 2] = [|draft| &mut draft.text, |draft| &mut draft.dictionary];
    loop {
        let before = draft.clone();
        for part in parts {
            let mut trial = draft.clone();
            *part(&mut draft) = delete_runs(part(&mut trial).clone(), 1, |entries| {
                *part(&mut trial) = entries.to_vec();
                fails(&trial)
            })?;
        }
        for part in parts {
            for index in 0..part(&mut draft).len() {
                let mut trial = draft.clone();
                let characters = part(&mut draft)[index].chars().collect();
                let kept = delete_runs(characters, SHORT_RUN, |characters| {
                    part(&mut trial)[index] = characters.iter().collect();
                    fails(&trial)
                })?;
                part(&mut draft)[index] = kept.into_iter().collect();
            }
        }
        if draft == before {
            return Ok(());
        }
    }
}

fn delete_runs<T: Clone, E>(
    mut items: Vec<T>,
    short_run: usize,
    mut fails: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    let mut length = items.len();
    while length > 0 {
        let is_short = length <= short_run;
        let mut start = 0;
        while start < items.len() {
            let rest = [&items[..start], &items[items.len().min(start + length)..]].concat();
            if fails(&rest)? {
                items = rest;
            } else {
                start += if is_short { 1 } else { length };
            }
        }
        length = if is_short { length - 1 } else { (length / 2).max(short_run) };
    }
    Ok(items)
}
