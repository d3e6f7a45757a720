// Dicts and sets, as lists that are searched from the start. A dict's items alternate between keys and values.
//
// A dict counts, as its width, how often a key has come or gone. A set has no order, so only what cannot show one is
// offered.

typedef enum { KEY_PART, VALUE_PART, BOTH_PARTS } Part;

// Gives the key, or raises if it has no hash.
RUNTIME Value hashable(Value key) {
    if (key->kind == LIST || key->kind == DICT || key->kind == SET) return RAISE(TypeError);
    if (key->kind == TUPLE) {
        for (int at = 0; at < key->length; at++) NEED(hashable(key->items[at]));
    } else if (key->kind > INT && key->kind != TEXT) {
        refuse(key, "a key other than an int, a string, None or a tuple");
    }
    return key;
}

// Gives the position of a hashable key's value, or 0.
RUNTIME int find_key(Value dict, Value key) {
    for (int at = 0; at < dict->length; at += 2) {
        if (dict->items[at] == key || (key->kind != TEXT && truth(equal(dict->items[at], key)))) return at + 1;
    }
    return 0;
}

RUNTIME Value find(Value dict, Value key) {
    int at = dict ? find_key(dict, key) : 0;
    return at ? dict->items[at] : NULL;
}

RUNTIME Value add_entry(Value dict, Value key, Value value) {
    dict->width++, dict->is_input |= key->is_input;
    return append(dict, key), append(dict, value);
}

RUNTIME Value store(Value dict, Value key, Value value) {
    int at = find_key(dict, key);
    return at ? (dict->items[at] = value, None) : add_entry(dict, key, value);
}

// Removes a key and gives its value, or else `otherwise`, which may be NULL for a KeyError.
RUNTIME Value take(Value dict, Value key, Value otherwise) {
    int at = find_key(dict, key);
    if (!at) return bound(otherwise, &builtin_KeyError);
    Value value = remove_at(dict, at);
    dict->width++;
    return remove_at(dict, at - 1), value;
}

RUNTIME Value build_dict(int count, Value *items) {
    Value dict = make(DICT, NULL, NULL);
    for (int at = 0; at < count; at += 2) {
        NEED(hashable(items[at]));
        store(dict, items[at], items[at + 1]);
    }
    return dict;
}

RUNTIME Value merge(Value dict, Value other) {
    if (other->kind != DICT) refuse(other, "updating a dict from this value");
    for (int at = 0; at < other->length; at += 2) store(dict, other->items[at], other->items[at + 1]);
    return dict;
}

// A view keeps the part that it shows as its width.
RUNTIME Value view(Value dict, Part part) {
    Value made = make(VIEW, dict, NULL);
    made->width = (int)part;
    return made;
}

// The iterator's state is a copy of the dict's header as it was at the start.
RUNTIME Value step_view(Value self) {
    Value dict = self->owner->owner;
    decisions += dict->is_input;
    if (dict->length != self->inner->length) return self->inner->length = -1, RAISE(RuntimeError);
    if (dict->width != self->inner->width) unsupported("replacing a key of a dict while iterating over it");
    if (self->length == dict->length) return finish(self);
    Value *entry = dict->items + self->length;
    self->length += 2;
    return self->owner->width == BOTH_PARTS ? build(TUPLE, 2, entry) : entry[self->owner->width];
}

RUNTIME Value iterate_view(Value shown) {
    Value start = make(CELL, NULL, NULL);
    start->length = shown->owner->length, start->width = shown->owner->width;
    return iterator(step_view, shown, start);
}

// Tests every `stride`th item, without forking.
RUNTIME Value has_item(Value container, int stride, Value item) {
    Value result = boolean(false, container->is_input);
    for (int at = 0; at < container->length; at += stride) {
        result = either(result, same_or_equal(container->items[at], item));
    }
    return result;
}

RUNTIME Value add_member(Value set, Value item) {
    NEED(hashable(item));
    set->is_input |= item->is_input;
    return truth(has_item(set, 1, item)) ? None : append(set, item);
}

RUNTIME Value add_members(Value set, Value iterable) {
    Value source = iterable->kind == SET ? iterator(step_sequence, iterable, NULL) : iterate(iterable);
    NEED(source);
    for (Value item; (item = source->step(source)) != DONE;) NEED(item && add_member(set, item));
    return set;
}

RUNTIME Value build_set(int count, Value *items) {
    return add_members(make(SET, NULL, NULL), build(TUPLE, count, items));
}

// Gives what to iterate over where the order cannot matter, provided that the items are ints.
RUNTIME Value in_any_order(Value value) {
    if (value->kind != SET) return value;
    for (int at = 0; at < value->length; at++) {
        if (value->items[at]->kind != INT) unsupported("the order of a set");
    }
    return iterator(step_sequence, value, NULL);
}

RUNTIME Value is_subset(Value left, Value right) {
    Value result = boolean(true, left->is_input);
    for (int at = 0; at < left->length; at++) result = both(result, has_item(right, 1, left->items[at]));
    return result;
}

RUNTIME Value compare_sets(Comparison comparison, Value left, Value right) {
    if (comparison == GT || comparison == GE) return compare_sets(comparison == GT ? LT : LE, right, left);
    return both(integer_compare(comparison, length_of(left), length_of(right)), is_subset(left, right));
}

RUNTIME Value equal_dicts(Value left, Value right) {
    Value result = integer_compare(EQ, length_of(left), length_of(right));
    for (int at = 0; at < left->length && left->length == right->length; at += 2) {
        Value other = find(right, left->items[at]);
        result = both(result, other ? same_or_equal(left->items[at + 1], other) : False);
    }
    return result;
}

RUNTIME Value combine_sets(Operator operator, Value left, Value right) {
    if (operator == XOR) return add_members(combine_sets(SUB, left, right), combine_sets(SUB, right, left));
    if (operator != OR && operator != AND && operator != SUB) return RAISE(TypeError);
    // Which of two equal members an intersection keeps depends on the sizes, and only ints cannot be told apart.
    if (operator == AND) in_any_order(left), in_any_order(right);
    Value result = make(SET, NULL, NULL);
    result->is_input = left->is_input | right->is_input;
    for (int at = 0; at < left->length; at++) {
        Value item = left->items[at];
        if (operator == OR || truth(has_item(right, 1, item)) == (operator == AND)) append(result, item);
    }
    return operator == OR ? add_members(result, right) : result;
}
