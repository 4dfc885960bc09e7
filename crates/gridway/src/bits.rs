//! Words as sets of small numbers.

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn set(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
