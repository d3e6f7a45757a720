//! A persistent map from small integers.

use std::rc::Rc;

const BITS: u32 = 4;
const WIDTH: usize = 1 << BITS;

/// Cloning takes constant time. A change copies only the nodes on its way that another map shares.
pub struct Trie<V> {
    root: Option<Node<V>>,
    /// The root's child for a key is `key >> shift`. It is 0 when the root is a leaf.
    shift: u32,
}

enum Node<V> {
    Branch(Rc<[Option<Node<V>>; WIDTH]>),
    Leaf(Rc<[Option<V>; WIDTH]>),
}

impl<V> Clone for Node<V> {
    fn clone(&self) -> Self {
        match self {
            Self::Branch(children) => Self::Branch(children.clone()),
            Self::Leaf(values) => Self::Leaf(values.clone()),
        }
    }
}

impl<V> Clone for Trie<V> {
    fn clone(&self) -> Self {
        Self { root: self.root.clone(), shift: self.shift }
    }
}

impl<V> Default for Trie<V> {
    fn default() -> Self {
        Self::new()
    }
}

#[inline]
fn digit(key: u32, shift: u32) -> usize {
    (key >> shift) as usize % WIDTH
}

impl<V> Trie<V> {
    pub const fn new() -> Self {
        Self { root: None, shift: 0 }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    #[inline]
    fn has_room_for(&self, key: u32) -> bool {
        ((key >> self.shift) as usize) < WIDTH
    }

    #[inline]
    pub fn get(&self, key: u32) -> Option<&V> {
        let mut node = self.root.as_ref().filter(|_| self.has_room_for(key))?;
        let mut shift = self.shift;
        loop {
            match node {
                Node::Branch(children) => node = children[digit(key, shift)].as_ref()?,
                Node::Leaf(values) => return values[digit(key, 0)].as_ref(),
            }
            shift -= BITS;
        }
    }

    pub fn ptr_eq(&self, other: &Self) -> bool {
        same_node(self.root.as_ref(), other.root.as_ref())
    }

    /// Visits, in key order, every key outside the subtrees that the two maps share. It may visit equal values too.
    pub fn differences(&self, other: &Self, mut visit: impl FnMut(u32, Option<&V>, Option<&V>)) {
        let shift = self.shift.max(other.shift);
        compare((self.root.as_ref(), self.shift), (other.root.as_ref(), other.shift), 0, shift, &mut visit);
    }

    /// Visits every entry in key order.
    pub fn for_each(&self, mut visit: impl FnMut(u32, &V)) {
        self.differences(&Self::new(), |key, value, _| value.into_iter().for_each(|value| visit(key, value)));
    }
}

impl<V: Clone> Trie<V> {
    #[inline]
    pub fn get_mut(&mut self, key: u32) -> Option<&mut V> {
        self.get(key)?;
        self.slot(key).as_mut()
    }

    pub fn insert(&mut self, key: u32, value: V) {
        while !self.has_room_for(key) {
            if let Some(root) = self.root.take() {
                let mut children = [const { None }; WIDTH];
                children[0] = Some(root);
                self.root = Some(Node::Branch(Rc::new(children)));
            }
            self.shift += BITS;
        }
        *self.slot(key) = Some(value);
    }

    pub fn remove(&mut self, key: u32) -> Option<V> {
        self.get(key)?;
        take(&mut self.root, key, self.shift)
    }

    #[inline]
    fn slot(&mut self, key: u32) -> &mut Option<V> {
        let (mut place, mut shift) = (&mut self.root, self.shift);
        loop {
            let node = place.get_or_insert_with(|| match shift {
                0 => Node::Leaf(Rc::new([const { None }; WIDTH])),
                _ => Node::Branch(Rc::new([const { None }; WIDTH])),
            });
            match node {
                Node::Branch(children) => place = &mut Rc::make_mut(children)[digit(key, shift)],
                Node::Leaf(values) => return &mut Rc::make_mut(values)[digit(key, 0)],
            }
            shift -= BITS;
        }
    }
}

/// Removes a value, and the nodes that this leaves empty.
fn take<V: Clone>(place: &mut Option<Node<V>>, key: u32, shift: u32) -> Option<V> {
    let (value, is_empty) = match place.as_mut()? {
        Node::Branch(children) => {
            let value = take(&mut Rc::make_mut(children)[digit(key, shift)], key, shift - BITS);
            (value, children.iter().all(Option::is_none))
        }
        Node::Leaf(values) => (Rc::make_mut(values)[digit(key, 0)].take(), values.iter().all(Option::is_none)),
    };
    if is_empty {
        *place = None;
    }
    value
}

fn same_node<V>(a: Option<&Node<V>>, b: Option<&Node<V>>) -> bool {
    match (a, b) {
        (None, None) => true,
        (Some(Node::Branch(a)), Some(Node::Branch(b))) => Rc::ptr_eq(a, b),
        (Some(Node::Leaf(a)), Some(Node::Leaf(b))) => Rc::ptr_eq(a, b),
        _ => false,
    }
}

/// A node with its own shift. A shorter trie's root stands for the first child of each level above it.
type Subtree<'a, V> = (Option<&'a Node<V>>, u32);

fn compare<V>(
    a: Subtree<'_, V>,
    b: Subtree<'_, V>,
    first_key: u32,
    shift: u32,
    visit: &mut impl FnMut(u32, Option<&V>, Option<&V>),
) {
    fn child<V>((node, own_shift): Subtree<'_, V>, shift: u32, position: usize) -> Subtree<'_, V> {
        match node {
            _ if own_shift < shift => (node.filter(|_| position == 0), own_shift),
            Some(Node::Branch(children)) => (children[position].as_ref(), shift - BITS),
            _ => (None, 0),
        }
    }
    fn value<V>(node: Option<&Node<V>>, position: usize) -> Option<&V> {
        if let Some(Node::Leaf(values)) = node { values[position].as_ref() } else { None }
    }
    if same_node(a.0, b.0) {
        return;
    }
    for position in 0..WIDTH {
        let key = first_key | (position as u32) << shift;
        if shift > 0 {
            compare(child(a, shift, position), child(b, shift, position), key, shift - BITS, visit);
        } else if let pair @ ((Some(_), _) | (_, Some(_))) = (value(a.0, position), value(b.0, position)) {
            visit(key, pair.0, pair.1);
        }
    }
}
