// The builtins, the methods of lists, and the helpers that syntax is lowered to. `a` holds the arguments.

CLASS(float, &builtin_object);
CLASS(str, &builtin_object);
CLASS(bytes, &builtin_object);
// These only appear in annotations.
#define GENERIC(name) RUNTIME Object builtin_##name = {.kind = CLASS, .text = #name, .owner = &builtin_object, .length = 1}
GENERIC(dict);
GENERIC(set);

RUNTIME Object module_typing = {.kind = MODULE}, typing_form = {.kind = ANNOTATION, .owner = &module_typing};
RUNTIME Object module_future = {.kind = MODULE};
RUNTIME Object future_annotations = {.kind = OPAQUE, .text = "a feature of __future__", .owner = &module_future};

CONSTRUCTOR(int, 1, 1, .owner = &builtin_object) { return is_integer(a[0]) ? unary('+', a[0]) : mismatch(a[0], "int() of this value"); }
CONSTRUCTOR(bool, 1, 1, .owner = &builtin_int) { return to_bool(a[0], false); }
CONSTRUCTOR(list, 0, 1, .owner = &builtin_object, .length = 1) { return count ? collect(LIST, a[0]) : build(LIST, 0, NULL); }
CONSTRUCTOR(tuple, 0, 1, .owner = &builtin_object, .length = 1) { return count ? collect(TUPLE, a[0]) : build(TUPLE, 0, NULL); }

CONSTRUCTOR(range, 1, 3, .owner = &builtin_object) {
    Value parts[] = {integer(0), NULL, integer(1)};
    for (int at = 0; at < count; at++) {
        if (!is_integer(a[at])) return mismatch(a[at], "a range of these values");
        parts[count == 1 ? 1 : at] = unary('+', a[at]);
    }
    return parts[2]->number == 0 ? RAISE(ValueError) : build(RANGE, 3, parts);
}

RUNTIME Value class_of(Value value) {
    switch (value->kind) {
    case NONE: return &builtin_object;
    case BOOL: return &builtin_bool;
    case INT: return &builtin_int;
    case LIST: return &builtin_list;
    case TUPLE: return &builtin_tuple;
    case TEXT: return &builtin_str;
    case DICT: return &builtin_dict;
    case INSTANCE: return value->owner;
    default: refuse(value, "the class of this value");
    }
}

BUILTIN(isinstance, 2, 2) {
    if (a[1]->kind == CLASS) return is_subclass(class_of(a[0]), a[1]) ? True : False;
    if (a[1]->kind != TUPLE) return mismatch(a[1], "isinstance() with this value");
    Value result = False;
    for (int at = 0; at < a[1]->length && result == False; at++) result = run_builtin_isinstance(VALUES(a[0], a[1]->items[at]));
    return result;
}

BUILTIN(super, 2, 2) {
    if (a[1]->kind != INSTANCE || !is_subclass(a[1]->owner, a[0])) unsupported("super() outside an instance's method");
    return make(SUPER, a[0], a[1]);
}

BUILTIN(staticmethod, 1, 1) { return make(STATIC_METHOD, NULL, a[0]); }
BUILTIN(classmethod, 1, 1) { return make(CLASS_METHOD, NULL, a[0]); }
BUILTIN(property, 1, 1) { return make(PROPERTY, NULL, a[0]); }
BUILTIN(len, 1, 1) { return is_sequence(a[0]) || a[0]->kind == DICT ? length_of(a[0]) : mismatch(a[0], "len() of this value"); }
BUILTIN(iter, 1, 1) { return iterate(a[0]); }

BUILTIN(abs, 1, 1) {
    if (!is_integer(a[0])) return mismatch(a[0], "abs() of this value");
    return choose(integer_compare(LT, a[0], False), negate(a[0]), a[0]);
}

BUILTIN(divmod, 2, 2) {
    Value quotient = binary(FLOOR_DIV, a[0], a[1]);
    NEED(quotient);
    return build(TUPLE, VALUES(quotient, binary(MOD, a[0], a[1])));
}

BUILTIN(next, 1, 2) {
    if (!a[0]->step) return mismatch(a[0], "next() of this value");
    Value item = a[0]->step(a[0]);
    return item != DONE ? item : count > 1 ? a[1] : RAISE(StopIteration);
}

// Folds an iterable with `combine`, which gives NULL to raise. With no `total`, the first item starts it.
RUNTIME Value fold(Value iterable, Value total, Value (*combine)(Value total, Value item)) {
    Value source = iterate(iterable);
    NEED(source);
    for (Value item; (item = source->step(source)) != DONE;) {
        NEED(item);
        NEED(total = total ? combine(total, item) : item);
    }
    return bound(total, &builtin_ValueError);
}

RUNTIME Value prefer(Comparison comparison, Value best, Value item) {
    Value is_better = compare(comparison, item, best);
    NEED(is_better);
    return best->kind == INT && item->kind == INT ? choose(is_better, item, best) : truth(is_better) ? item : best;
}

RUNTIME Value lesser(Value best, Value item) { return prefer(LT, best, item); }
RUNTIME Value greater(Value best, Value item) { return prefer(GT, best, item); }
RUNTIME Value plus(Value total, Value item) { return binary(ADD, total, item); }
BUILTIN(min, 1, 99) { return fold(count == 1 ? a[0] : build(TUPLE, count, a), NULL, lesser); }
BUILTIN(max, 1, 99) { return fold(count == 1 ? a[0] : build(TUPLE, count, a), NULL, greater); }

BUILTIN(sum, 1, 2) {
    if (count > 1 && a[1]->kind > INSTANCE) refuse(a[1], "sum() from this value");
    return fold(a[0], count > 1 ? a[1] : integer(0), plus);
}

RUNTIME Value search(Value iterable, bool wanted) {
    Value source = iterate(iterable), item;
    int before = decisions;
    NEED(source);
    while ((item = source->step(source)) != DONE && item && truth(item) != wanted) continue;
    NEED(item);
    return boolean((item != DONE) == wanted, before != decisions);
}

BUILTIN(any, 1, 1) { return search(a[0], true); }
BUILTIN(all, 1, 1) { return search(a[0], false); }

RUNTIME Value step_zip(Value self) {
    Value row = make(TUPLE, NULL, NULL);
    for (int at = 0; at < self->owner->length; at++) {
        Value source = self->owner->items[at], item = source->step(source);
        if (!item || item == DONE) return item;
        append(row, item);
    }
    return row;
}

BUILTIN(zip, 1, 99) {
    Value sources = make(TUPLE, NULL, NULL);
    for (int at = 0; at < count; at++) {
        Value source = iterate(a[at]);
        NEED(source);
        append(sources, source);
    }
    return iterator(step_zip, sources, NULL);
}

RUNTIME Value step_enumerate(Value self) {
    Value item = self->owner->step(self->owner), index = self->inner;
    if (!item || item == DONE) return item;
    self->inner = add(index, True, false);
    return build(TUPLE, VALUES(index, item));
}

BUILTIN(enumerate, 1, 2) {
    if (count > 1 && !is_integer(a[1])) return mismatch(a[1], "enumerate() from this value");
    Value source = iterate(a[0]);
    NEED(source);
    return iterator(step_enumerate, source, unary('+', count > 1 ? a[1] : False));
}

RUNTIME Value step_backward(Value self) {
    decisions += self->owner->is_input;
    return self->length > 0 && self->length <= self->owner->length ? self->owner->items[--self->length] : finish(self);
}

BUILTIN(reversed, 1, 1) {
    Value source = a[0]->kind == RANGE ? collect(TUPLE, a[0]) : a[0];
    if (!is_sequence(source)) return mismatch(source, "reversed() of this value");
    Value made = iterator(step_backward, source, NULL);
    made->length = source->length;
    return made;
}

// Only ints are sorted, since then the order of the comparisons cannot matter. Exchanging them takes no fork.
MEMBER(sort, 1, 1) {
    Value *items = a[0]->items;
    for (int end = 0; end < a[0]->length; end++) {
        if (items[end]->kind != INT) unsupported("sorting anything but ints");
        for (int at = end; at > 0; at--) {
            Value low = lesser(items[at - 1], items[at]);
            items[at] = greater(items[at - 1], items[at]), items[at - 1] = low;
        }
    }
    return None;
}

BUILTIN(sorted, 1, 1) {
    Value list = collect(LIST, a[0]);
    NEED(list);
    return run_member_sort(1, &list), list;
}

RUNTIME int index_of(Value list, Value item) {
    for (int at = 0; at < list->length; at++) {
        if (truth(equal(list->items[at], item))) return at;
    }
    return RAISE(ValueError), -1;
}

MEMBER(append, 2, 2) { return append(a[0], a[1]); }
MEMBER(extend, 2, 2) { return extend(a[0], a[1]) ? None : NULL; }
MEMBER(copy, 1, 1) { return collect(LIST, a[0]); }
MEMBER(clear, 1, 1) { return a[0]->length = 0, None; }
MEMBER(remove, 2, 2) { return remove_at(a[0], index_of(a[0], a[1])) ? None : NULL; }

// `pop` and `insert` take a machine word.
RUNTIME bool overflows_word(Value index) {
    return index->kind == INT && width_of(index) > 64 && index->number != (int64_t)index->number;
}

MEMBER(pop, 1, 2) {
    if (count > 1 && overflows_word(a[1])) return RAISE(OverflowError);
    return remove_at(a[0], position(a[0], count > 1 ? a[1] : integer(-1)));
}

MEMBER(insert, 3, 3) {
    if (!is_integer(a[1])) return mismatch(a[1], "an index of this kind");
    if (overflows_word(a[1])) return RAISE(OverflowError);
    int length = a[0]->length, place = slice_end(a[1], length, 0, length, 0);
    append(a[0], a[2]);
    for (int at = length; at > place; at--) a[0]->items[at] = a[0]->items[at - 1];
    return a[0]->items[place] = a[2], None;
}

MEMBER(index, 2, 2) {
    int at = index_of(a[0], a[1]);
    return at < 0 ? NULL : integer(at);
}

MEMBER(count, 2, 2) {
    Value total = integer(0);
    for (int at = 0; at < a[0]->length; at++) total = add(total, equal(a[0]->items[at], a[1]), false);
    return total;
}

MEMBER(reverse, 1, 1) {
    for (int low = 0, high = a[0]->length - 1; low < high; low++, high--) {
        Value item = a[0]->items[low];
        a[0]->items[low] = a[0]->items[high], a[0]->items[high] = item;
    }
    return None;
}

// Text is never made. It is enough to know that making it would run no code and raise nothing.
RUNTIME void check_printable(Value value, int nesting) {
    if (value->kind <= INT || value->kind == TEXT || (value->kind == OPAQUE && same_text(value->text, "an f-string"))) return;
    if (!is_sequence(value) || nesting == 8) refuse(value, "the text of this value");
    for (int at = 0; at < value->length; at++) check_printable(value->items[at], nesting + 1);
}

BUILTIN(print, 0, 99) { return check_printable(build(TUPLE, count, a), 0), None; }

HELPER(format_field, 3, 3) {
    if (a[2]->kind != TEXT || a[2]->length) unsupported("a format spec");
    return check_printable(a[0], 0), opaque("an f-string");
}

HELPER(to_list, 1, 1) { return collect(LIST, a[0]); }
HELPER(to_tuple, 1, 1) { return collect(TUPLE, a[0]); }
HELPER(first_placeholder, 1, 99) { return build(TUPLE, VALUES(False, None)); }
