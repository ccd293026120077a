//! Cuts a sorted list into files, at places that stay where they are when the list changes.
//!
//! Filling each file to the brim would move every cut that follows an edit.

/// Gives runs of at most `max_bytes`, unless one item alone is larger. They are about three quarters
/// full.
///
/// Each item starts as a run, and joins the run before it if both fit. The items take their turns
/// by `rank`, a hash of their keys, so what lies far away has no say.
pub fn partition<T, R: Ord>(
    items: &[T],
    max_bytes: usize,
    bytes: impl Fn(&T) -> usize,
    rank: impl Fn(&T) -> R,
) -> Vec<&[T]> {
    let mut turns: Vec<(R, usize)> = items.iter().map(rank).zip(0..).skip(1).collect();
    turns.sort_unstable();

    // A run has its size at its first item, and each of its two ends knows the other.
    let mut sizes: Vec<usize> = items.iter().map(bytes).collect();
    let mut other_end: Vec<usize> = (0..items.len()).collect();
    for (_, start) in turns {
        let (first, last) = (other_end[start - 1], other_end[start]);
        if sizes[first] + sizes[start] <= max_bytes {
            sizes[first] += sizes[start];
            (other_end[first], other_end[last]) = (last, first);
        }
    }

    let (mut runs, mut start) = (Vec::new(), 0);
    while let Some(&last) = other_end.get(start) {
        runs.push(&items[start..=last]);
        start = last + 1;
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::slug::fingerprint;

    fn runs_of(items: &[usize]) -> Vec<&[usize]> {
        partition(items, 1000, |item| item % 97, |item| fingerprint(&item.to_le_bytes()))
    }

    #[test]
    fn runs_hold_all_items_and_fit() {
        let items: Vec<usize> = (0..5000).collect();
        let runs = runs_of(&items);
        assert_eq!(runs.concat(), items);
        assert!(
            runs.iter()
                .all(|run| run.iter().map(|item| item % 97).sum::<usize>() <= 1000)
        );
        assert!(runs.len() < 360, "{}", runs.len());
        assert!(runs_of(&[]).is_empty());
    }

    #[test]
    fn a_change_stays_local() {
        let items: Vec<usize> = (0..2000).collect();
        let before = runs_of(&items);
        for gone in (0..2000).step_by(50) {
            let fewer: Vec<usize> = items.iter().copied().filter(|item| *item != gone).collect();
            let changed = runs_of(&fewer).into_iter().filter(|run| !before.contains(run));
            assert!(changed.count() <= 5, "without {gone}");
        }
    }
}
