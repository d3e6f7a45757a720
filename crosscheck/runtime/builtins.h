// The builtins, and the helpers that syntax is lowered to. `a` holds the arguments.

CLASS(float, &builtin_object);
CLASS(bytes, &builtin_object);

RUNTIME Object module_abstract = {.kind = MODULE}, abstract_form = {.kind = ANNOTATION, .owner = &module_abstract};
// A module also has the members of its owner: `typing` has those of `collections.abc`.
RUNTIME Object module_typing = {.kind = MODULE, .owner = &module_abstract};
RUNTIME Object typing_form = {.kind = ANNOTATION, .owner = &module_typing};
RUNTIME Object module_future = {.kind = MODULE};
RUNTIME Object future_annotations = {.kind = OPAQUE, .text = "a feature of __future__", .owner = &module_future};

// It is enough to know that making a value's text would run no code and raise nothing.
RUNTIME Value text_of(Value value, int nesting) {
    if (value->kind <= INT || is_text(value)) return &computed_text;
    if ((!is_sequence(value) && value->kind != DICT && value->kind != SET) || nesting == 8) {
        refuse(value, "the text of this value");
    }
    for (int at = 0; at < value->length; at++) text_of(value->items[at], nesting + 1);
    return &computed_text;
}

CONSTRUCTOR(str, 1, 1, .owner = &builtin_object) { return text_of(a[0], 0); }

CONSTRUCTOR(int, 1, 1, .owner = &builtin_object) {
    return is_integer(a[0]) ? unary('+', a[0]) : mismatch(a[0], "int() of this value");
}

CONSTRUCTOR(bool, 1, 1, .owner = &builtin_int) { return to_bool(a[0], false); }

CONSTRUCTOR(list, 0, 1, .owner = &builtin_object, .length = 1) {
    return count ? collect(LIST, a[0]) : build(LIST, 0, NULL);
}

CONSTRUCTOR(tuple, 0, 1, .owner = &builtin_object, .length = 1) {
    return count ? collect(TUPLE, a[0]) : build(TUPLE, 0, NULL);
}

CONSTRUCTOR(set, 0, 1, .owner = &builtin_object, .length = 1) {
    return count ? add_members(build_set(0, NULL), a[0]) : build_set(0, NULL);
}

CONSTRUCTOR(dict, 0, 1, .owner = &builtin_object, .length = 1) {
    Value dict = make(DICT, NULL, NULL);
    if (!count) return dict;
    if (a[0]->kind == DICT || a[0]->kind == INSTANCE) return merge(dict, a[0]);
    Value source = iterate(a[0]);
    NEED(source);
    for (Value item; (item = source->step(source)) != DONE;) {
        NEED(item && (item = collect(TUPLE, item)));
        NEED(item->length == 2 ? set_item(dict, item->items[0], item->items[1]) : RAISE(ValueError));
    }
    return dict;
}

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
    case SET: return &builtin_set;
    case INSTANCE: return value->owner;
    default: refuse(value, "the class of this value");
    }
}

RUNTIME Value derives(Value class, Value bases) {
    if (bases->kind == CLASS) return is_subclass(class, bases) ? True : False;
    if (bases->kind != TUPLE) return mismatch(bases, "testing a class against this value");
    Value result = False;
    for (int at = 0; at < bases->length && result == False; at++) result = derives(class, bases->items[at]);
    return result;
}

BUILTIN(isinstance, 2, 2) { return derives(class_of(a[0]), a[1]); }

BUILTIN(issubclass, 2, 2) {
    if (a[0]->kind != CLASS) refuse(a[0], "issubclass() of this value");
    return derives(a[0], a[1]);
}

CONSTRUCTOR(type, 1, 1, .owner = &builtin_object, .length = 1) {
    return a[0] == None ? opaque("the class of None") : class_of(a[0]);
}

BUILTIN(super, 2, 2) {
    if (a[1]->kind != INSTANCE || !is_subclass(a[1]->owner, a[0])) unsupported("super() outside an instance's method");
    return make(SUPER, a[0], a[1]);
}

BUILTIN(staticmethod, 1, 1) { return make(STATIC_METHOD, NULL, a[0]); }
BUILTIN(classmethod, 1, 1) { return make(CLASS_METHOD, NULL, a[0]); }
BUILTIN(property, 1, 1) { return make(PROPERTY, NULL, a[0]); }
BUILTIN(iter, 1, 1) { return iterate(a[0]); }
BUILTIN(repr, 1, 1) { return text_of(a[0], 0); }

BUILTIN(len, 1, 1) {
    Value sized = a[0]->kind == VIEW ? a[0]->owner : a[0];
    bool has_length = is_sequence(sized) || sized->kind == DICT || sized->kind == SET || sized->kind == TEXT;
    return has_length ? length_of(sized) : mismatch(sized, "len() of this value");
}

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

KEYWORDED(sum, 1, 2, &name_start) {
    if (count > 1 && a[2]) return RAISE(TypeError);
    Value source = iterate(in_any_order(a[0])), total = a[1] ? a[1] : integer(0);
    if (total->kind > INSTANCE) refuse(total, "sum() from this value");
    NEED(source);
    for (Value item; (item = source->step(source)) != DONE;) NEED(item && (total = binary(ADD, total, item)));
    return total;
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

KEYWORDED(enumerate, 1, 2, &name_start) {
    if (count > 1 && a[2]) return RAISE(TypeError);
    if (a[1] && !is_integer(a[1])) return mismatch(a[1], "enumerate() from this value");
    Value source = iterate(a[0]);
    NEED(source);
    return iterator(step_enumerate, source, unary('+', a[1] ? a[1] : False));
}

// Calls a function for an iterator, which a StopIteration would end.
RUNTIME Value call_in_step(Value function, int count, Value *arguments) {
    Value result = call_plain(function, count, arguments);
    if (!result && is_subclass(pending->owner, &builtin_StopIteration)) {
        unsupported("a StopIteration in map() or filter()");
    }
    return result;
}

RUNTIME Value step_map(Value self) {
    Value row = step_zip(self);
    return !row || row == DONE ? row : call_in_step(self->inner, row->length, row->items);
}

BUILTIN(map, 2, 99) {
    Value rows = run_builtin_zip(count - 1, a + 1);
    return rows ? iterator(step_map, rows->owner, a[0]) : NULL;
}

RUNTIME Value step_filter(Value self) {
    for (;;) {
        Value item = self->owner->step(self->owner);
        if (!item || item == DONE) return item;
        Value verdict = self->inner == None ? item : call_in_step(self->inner, 1, &item);
        NEED(verdict);
        if (truth(verdict)) return item;
    }
}

BUILTIN(filter, 2, 2) {
    Value source = iterate(a[1]);
    return source ? iterator(step_filter, source, a[0]) : NULL;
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

KEYWORDED(print, 0, 99, &name_sep, &name_end) {
    for (int at = count; at < count + 2; at++) {
        if (a[at] && a[at] != None && !is_text(a[at])) return mismatch(a[at], "print() with this separator");
    }
    return text_of(build(TUPLE, count, a), 0), None;
}

HELPER(format_field, 3, 3) {
    if (a[2]->kind != TEXT || a[2]->length) unsupported("a format spec");
    return text_of(a[0], 0);
}

HELPER(update_set, 2, 2) { return add_members(a[0], a[1]); }
HELPER(update_dict, 2, 2) { return merge(a[0], a[1]); }
HELPER(to_list, 1, 1) { return collect(LIST, a[0]); }
HELPER(to_tuple, 1, 1) { return collect(TUPLE, a[0]); }
HELPER(first_placeholder, 1, 99) { return build(TUPLE, VALUES(False, None)); }
