//! `sub` on symbolic text in one pass, for a pattern that never matches nothing and a replacement with no groups.
//!
//! Each position gives the replacement, its own character or nothing. So no piece is a slice with the whole text's capacity.

use irep::TermId;

use super::{TooHard, program_of, symbolic, too_many_states};
use crate::Machine;
use crate::flow::Flow;
use crate::text::sym::{Sym, size};
use crate::value::Value;

pub fn regex_substitute(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (program, &Value::Int(longest @ 0..)) = (program_of(m, &arguments[0])?, &arguments[3]) else {
        return m.misused("regex_substitute", &arguments[3]);
    };
    let (text, new) = (Sym::of(m, &arguments[1]), Sym::of(m, &arguments[2]));
    let matches = symbolic::at_each_position(m, &program, &text).or_else(|TooHard| too_many_states(m))?;
    let (mut pieces, mut free_from, mut count) = (Vec::new(), size(m, 0), size(m, 0));
    for (position, found) in matches.into_iter().enumerate() {
        let (here, one) = (size(m, position), size(m, 1));
        let (is_present, is_free) = (text.has(m, position), m.terms.le(free_from, here));
        let is_kept = m.terms.and(is_present, is_free);
        let (matches, end) = found.unwrap_or((TermId::FALSE, here));
        let is_hit = m.terms.and(is_kept, matches);
        let own = Sym::fixed(m, vec![text.points[position]]).only_if(m, is_kept);
        pieces.push(Sym::choose(m, is_hit, &new, &own));
        let more = m.terms.add(count, one);
        (free_from, count) = (m.terms.ite(is_hit, end, free_from), m.terms.ite(is_hit, more, count));
    }
    let result = Sym::chain(m, &pieces, longest as usize).into_value(m, arguments[1].is_bytes());
    Ok(Value::tuple(vec![result, m.int_value(count)]))
}
