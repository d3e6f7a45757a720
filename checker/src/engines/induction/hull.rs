//! The linear equalities that all of some points satisfy.

use irep::Whole;

/// Invariant: each row has a column of its own, after which it is zero, and in which every other row is.
#[derive(Clone)]
pub(super) struct Hull {
    /// The product of each with every point is zero.
    rows: Vec<Vec<Whole>>,
}

impl Hull {
    /// That of no points.
    pub fn new(columns: usize) -> Self {
        let unit = |row| (0..columns).map(|column| i64::from(column == row).into()).collect();
        Self { rows: (0..columns).map(unit).collect() }
    }

    pub fn rows(&self) -> &[Vec<Whole>] {
        &self.rows
    }

    /// Whether the earlier columns determine this one.
    pub fn determines(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row.iter().rposition(|it| !it.is_zero()) == Some(column))
    }

    pub fn add(&mut self, point: &[Whole]) {
        let product = |row: &[Whole]| row.iter().zip(point).fold(Whole::ZERO, |sum, (a, b)| &sum + &(a * b));
        let Some(first) = self.rows.iter().position(|row| !product(row).is_zero()) else { return };
        let pivot = self.rows.remove(first);
        let scale = product(&pivot);
        for row in &mut self.rows[first..] {
            let excess = product(row);
            if !excess.is_zero() {
                row.iter_mut().zip(&pivot).for_each(|(own, other)| *own = &(&*own * &scale) - &(other * &excess));
                let divisor = row.iter().fold(Whole::ZERO, |so_far, it| so_far.gcd(it));
                row.iter_mut().for_each(|own| *own = own.floor_div(&divisor));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_just_the_equalities_that_every_point_meets() {
        let mut hull = Hull::new(4);
        for x in [3, 5, 6] {
            hull.add(&[1, x, x * x, 2 * x + 1].map(Whole::from));
        }
        let [row] = hull.rows() else { panic!("one equality is left") };
        let sign = row[3].saturating_i64();
        assert_eq!(*row, [-sign, -2 * sign, 0, sign].map(Whole::from));
        assert!(hull.determines(3) && !hull.determines(2));
    }
}
