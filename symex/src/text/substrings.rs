//! Finds one concrete text in another, in linear time.

pub fn find(text: &[u32], part: &[u32]) -> Option<usize> {
    let Some((&first, rest)) = part.split_first() else { return Some(0) };
    let starts = &text[..text.len().checked_sub(rest.len())?];
    let (mut from, mut compared) = (0, 0);
    // Trying each start needs no table, and is the fastest way until near matches pile up.
    while compared <= 2 * (from + part.len()) {
        from += starts[from..].iter().position(|&point| point == first)? + 1;
        let matched = text[from..].iter().zip(rest).take_while(|(a, b)| a == b).count();
        if matched == rest.len() {
            return Some(from - 1);
        }
        compared += matched;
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
