//! Finds one concrete text in another, in linear time.

pub fn find(text: &[u32], part: &[u32]) -> Option<usize> {
    if part.is_empty() {
        return Some(0);
    }
    let starts = (text.len() + 1).checked_sub(part.len())?;
    let (mut from, mut compared, mut anchor) = (0, 0, 0);
    // Trying each start needs no table, and is the fastest way until near matches pile up.
    while compared <= 2 * (from + part.len()) {
        from += text[from + anchor..starts + anchor].iter().position(|&point| point == part[anchor])?;
        // The point that fails one start is the likeliest to fail the next.
        let Some(differs) = text[from..].iter().zip(part).position(|(a, b)| a != b) else { return Some(from) };
        (from, compared, anchor) = (from + 1, compared + differs, differs);
    }
    end_of_first(text[from..].iter().copied(), part).map(|end| from + end - part.len())
}

pub fn rfind(text: &[u32], part: &[u32]) -> Option<usize> {
    match part.len() {
        0 => Some(text.len()),
        1..=8 => text.windows(part.len()).rposition(|window| window == part),
        _ => {
            let reversed: Vec<_> = part.iter().rev().copied().collect();
            end_of_first(text.iter().rev().copied(), &reversed).map(|end| text.len() - end)
        }
    }
}

/// Where the first occurrence of a part that is not empty ends, by Knuth, Morris and Pratt.
fn end_of_first(mut text: impl Iterator<Item = u32>, part: &[u32]) -> Option<usize> {
    let extend = |borders: &[usize], mut matched: usize, point: u32| {
        while matched > 0 && part[matched] != point {
            matched = borders[matched - 1];
        }
        matched + usize::from(part[matched] == point)
    };
    // For each prefix, the length of the longest shorter one that also ends it.
    let mut borders = vec![0];
    for &point in &part[1..] {
        borders.push(extend(&borders, borders[borders.len() - 1], point));
    }
    let mut matched = 0;
    let last = text.position(|point| {
        matched = extend(&borders, matched, point);
        matched == part.len()
    });
    last.map(|last| last + 1)
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn a_search_agrees_with_trying_every_start() {
        let mut chance = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let mut some = |most| (0..chance.usize(1..most)).map(|_| u32::from(chance.u8(..5) == 0)).collect();
            let (text, part): (Vec<u32>, Vec<u32>) = (some(200), some(20));
            assert_eq!(find(&text, &part), text.windows(part.len()).position(|window| window == part));
        }
    }
}
