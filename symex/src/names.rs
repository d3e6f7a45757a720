//! Interns identifiers, so that the engine compares names by address.

use hashbrown::HashTable;

use crate::value::{Name, Text, digest_of};

#[derive(Default)]
pub(crate) struct Interner(HashTable<Name>);

impl Interner {
    pub(crate) fn intern(&mut self, text: &Name) -> Name {
        let entry = self.0.entry(text.digest(), |known| known.points == text.points, |known| known.digest());
        entry.or_insert_with(|| text.clone()).get().clone()
    }

    pub(crate) fn name(&mut self, text: &str) -> Name {
        let points = || text.chars().map(u32::from);
        let known = self.0.find(digest_of(points()), |known| known.points.iter().copied().eq(points()));
        known.cloned().unwrap_or_else(|| self.intern(&Text::of(text)))
    }
}

macro_rules! names {
    ($($field:ident = $text:literal,)*) => {
        /// The names that the engine itself looks up.
        pub(crate) struct Names {
            $(pub(crate) $field: Name,)*
            /// The plain, reflected and in-place method of each [`goto::BinaryOp`].
            pub(crate) binary: [[Name; 3]; 13],
            /// The method of each [`goto::CompareOp`].
            pub(crate) compare: [Name; 6],
            /// The method of each [`goto::UnaryOp`].
            pub(crate) unary: [Name; 3],
        }

        impl Names {
            pub(crate) fn new(interner: &mut Interner) -> Self {
                Self {
                    $($field: interner.name($text),)*
                    binary: BINARY.map(|stem| ["", "r", "i"].map(|form| interner.name(&format!("__{form}{stem}__")))),
                    compare: ["__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"].map(|name| interner.name(name)),
                    unary: ["__pos__", "__neg__", "__invert__"].map(|name| interner.name(name)),
                }
            }
        }
    };
}

const BINARY: [&str; 13] =
    ["add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "lshift", "rshift", "and", "or", "xor"];

names! {
    bases = "__bases__",
    bool = "__bool__",
    bytearray_items = "bytearray items",
    bytearray_views = "bytearray views",
    call = "__call__",
    cause = "__cause__",
    class = "__class__",
    class_cell = "__classcell__",
    class_getitem = "__class_getitem__",
    contains = "__contains__",
    context = "__context__",
    del = "__del__",
    delattr = "__delattr__",
    delete = "__delete__",
    delitem = "__delitem__",
    doc = "__doc__",
    eq = "__eq__",
    func = "__func__",
    get = "__get__",
    getattr = "__getattr__",
    getattribute = "__getattribute__",
    getitem = "__getitem__",
    hash = "__hash__",
    index = "__index__",
    init = "__init__",
    init_subclass = "__init_subclass__",
    iter = "__iter__",
    len = "__len__",
    mro = "__mro__",
    name = "__name__",
    new = "__new__",
    next = "__next__",
    owner_class = "__objclass__",
    qualname = "__qualname__",
    receiver = "__self__",
    receiver_class = "__self_class__",
    set = "__set__",
    set_name = "__set_name__",
    setattr = "__setattr__",
    setitem = "__setitem__",
    slots = "__slots__",
    step = "__step__",
    suppress_context = "__suppress_context__",
    this_class = "__thisclass__",
    defaults = "__defaults__",
    keyword_defaults = "__kwdefaults__",
    abstract_ = "abstract",
    args = "args",
    changes = "changes",
    head = "head",
    items = "items",
    limit = "limit",
    store = "store",
    backward = "_backward",
    deque_changes = "_changes",
    deque_store = "_store",
    pattern_class = "Pattern",
    pattern = "pattern",
    handle = "_handle",
    flags = "flags",
    groups = "groups",
    shortest = "_shortest",
    overlap = "_overlap",
    group_names = "_names",
    match_class = "Match",
    re = "re",
    string = "string",
    pos = "pos",
    endpos = "endpos",
    matched_text = "_text",
    spans = "_spans",
    builtin = "builtin",
    fdel = "fdel",
    fget = "fget",
    fset = "fset",
    function = "function",
    raised = "raised",
    traceback = "__traceback__",
    dict = "__dict__",
    weakref = "__weakref__",
    super_name = "super",
    hashed_key = ".key",
    hashed_subject = ".subject",
    count = "_count",
    position = "_position",
    source = "_source",
    sources = "_sources",
    range_start = "_start",
    range_step = "_step",
    range_stop = "_stop",
    subject = "obj",
    plain_name = "name",
    assigned_class = ".class",
    assigned_dict = ".dict",
    bad_spread = ".bad spread",
    cleanups = ".cleanups",
    loose_cleanups = ".loose_cleanups",
    doubts_depth = ".doubts depth",
    model = ".model",
    site = ".site",
    stack = ".stack",
}
