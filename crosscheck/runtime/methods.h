// The methods of lists, tuples, dicts and sets. `a[0]` is the receiver.

// Gives the position of the first equal item, or -1.
RUNTIME int index_of(Value container, Value item) {
    for (int at = 0; at < container->length; at++) {
        if (truth(same_or_equal(container->items[at], item))) return at;
    }
    return -1;
}

// Removes an item if it is there, and otherwise raises `error` unless that is NULL.
RUNTIME Value remove_item(Value container, Value item, Value error) {
    if (container->kind == SET) NEED(contains(container, item, false));
    return remove_at(container, index_of(container, item)) || !error ? None : fail(error);
}

// `pop` and `insert` take a machine word.
RUNTIME bool overflows_word(Value index) {
    return index->kind == INT && width_of(index) > 64 && index->number != (int64_t)index->number;
}

MEMBER(append, 2, 2, ON(LIST)) { return append(a[0], a[1]); }
MEMBER(extend, 2, 2, ON(LIST)) { return extend(a[0], a[1]) ? None : NULL; }
MEMBER(reverse, 1, 1, ON(LIST)) { return reverse_items(a[0]), None; }
MEMBER(add, 2, 2, ON(SET)) { return add_member(a[0], a[1]); }
MEMBER(discard, 2, 2, ON(SET)) { return remove_item(a[0], a[1], NULL); }
MEMBER(keys, 1, 1, ON(DICT)) { return view(a[0], KEY_PART); }
MEMBER(values, 1, 1, ON(DICT)) { return view(a[0], VALUE_PART); }
MEMBER(items, 1, 1, ON(DICT)) { return view(a[0], BOTH_PARTS); }
MEMBER(clear, 1, 1, ON(LIST) | ON(DICT) | ON(SET)) { return a[0]->length = 0, a[0]->width++, None; }

MEMBER(copy, 1, 1, ON(LIST) | ON(DICT) | ON(SET)) {
    Value copy = build(a[0]->kind, a[0]->length, a[0]->items);
    copy->is_input = a[0]->is_input;
    return copy;
}

MEMBER(remove, 2, 2, ON(LIST) | ON(SET)) {
    return remove_item(a[0], a[1], a[0]->kind == SET ? &builtin_KeyError : &builtin_ValueError);
}

MEMBER(update, 2, 2, ON(DICT) | ON(SET)) { return (a[0]->kind == SET ? add_members : merge)(a[0], a[1]) ? None : NULL; }

MEMBER(get, 2, 3, ON(DICT)) {
    NEED(hashable(a[1]));
    Value found = find(a[0], a[1]);
    return found ? found : count > 2 ? a[2] : None;
}

MEMBER(setdefault, 2, 3, ON(DICT)) {
    NEED(hashable(a[1]));
    Value found = find(a[0], a[1]);
    if (!found) add_entry(a[0], a[1], found = count > 2 ? a[2] : None);
    return found;
}

MEMBER(pop, 1, 3, ON(LIST) | ON(DICT)) {
    if (count == (a[0]->kind == DICT ? 1 : 3)) return RAISE(TypeError);
    // An empty dict does not hash the key.
    if (a[0]->kind == DICT) return !a[0]->length || hashable(a[1]) ? take(a[0], a[1], count > 2 ? a[2] : NULL) : NULL;
    if (count > 1 && overflows_word(a[1])) return RAISE(OverflowError);
    return remove_at(a[0], position(a[0], count > 1 ? a[1] : integer(-1)));
}

MEMBER(insert, 3, 3, ON(LIST)) {
    if (!is_integer(a[1])) return mismatch(a[1], "an index of this kind");
    if (overflows_word(a[1])) return RAISE(OverflowError);
    int length = a[0]->length, place = slice_end(a[1], length, 0, length, 0);
    append(a[0], a[2]);
    for (int at = length; at > place; at--) a[0]->items[at] = a[0]->items[at - 1];
    return a[0]->items[place] = a[2], None;
}

MEMBER(index, 2, 2, ON(LIST) | ON(TUPLE)) {
    int at = index_of(a[0], a[1]);
    return at < 0 ? RAISE(ValueError) : integer(at);
}

MEMBER(count, 2, 2, ON(LIST) | ON(TUPLE)) {
    Value total = integer(0);
    for (int at = 0; at < a[0]->length; at++) total = add(total, same_or_equal(a[0]->items[at], a[1]), false);
    return total;
}

// The list looks empty to the key function. A sort can fail only before it has moved an item.
KEYWORDED_MEMBER(sort, ON(LIST), &name_key, &name_reverse) {
    Value before = run_member_copy(1, a);
    a[0]->length = 0;
    Value after = run_builtin_sorted(1, (Value[]){before, a[1], a[2]});
    if (a[0]->length) unsupported("changing a list while sorting it");
    extend(a[0], after ? after : before);
    return after ? None : NULL;
}
