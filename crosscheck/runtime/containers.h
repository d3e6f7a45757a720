// Lists, tuples, dicts and iterators, and the operators on any values. A length is concrete on each path.

#define LONGEST 100000

RUNTIME Value append(Value container, Value item) {
    if (container->length == container->capacity) {
        if (container->length > LONGEST) unsupported("a very long list");
        container->capacity = 2 * container->length + 4;
        Value *items = calloc((size_t)container->capacity, sizeof(Value));
        for (int at = 0; at < container->length; at++) items[at] = container->items[at];
        container->items = items;
    }
    container->items[container->length++] = item;
    return None;
}

RUNTIME Value build(Kind kind, int count, Value *items) {
    Value made = make(kind, NULL, NULL);
    for (int at = 0; at < count; at++) append(made, items[at]);
    return made;
}

RUNTIME Value length_of(Value container) {
    int length = container->kind == DICT ? container->length / 2 : container->length;
    return number(INT, length, container->is_input, 19);
}

RUNTIME Value identical(Value left, Value right) {
    if (left->kind == OPAQUE || left->kind == ANNOTATION) refuse(left, "`is` on an annotation");
    if (right->kind == OPAQUE || right->kind == ANNOTATION) refuse(right, "`is` on an annotation");
    if (left->kind != right->kind) return False;
    if (left->kind == BOOL) return integer_compare(EQ, left, right);
    if (left->kind == INT || left->kind == TUPLE || left->kind == TEXT) unsupported("`is` on ints, tuples or strings");
    return left == right ? True : False;
}

RUNTIME Value equal(Value left, Value right) {
    if (is_integer(left) && is_integer(right)) return integer_compare(EQ, left, right);
    if (left->kind != right->kind) return identical(left, right);
    if (left->kind == TEXT) return same_text(left->text, right->text) ? True : False;
    if (left->kind == DICT || left->kind == RANGE || left->kind == METHOD) unsupported("comparing these values");
    if (!is_sequence(left)) return identical(left, right);
    Value result = boolean(left->length == right->length, left->is_input | right->is_input);
    for (int at = 0; at < left->length && left->length == right->length; at++) {
        if (left->items[at] != right->items[at]) result = integer_binary(AND, result, equal(left->items[at], right->items[at]));
    }
    return result;
}

RUNTIME Value compare(Comparison comparison, Value left, Value right) {
    if (is_integer(left) && is_integer(right)) return integer_compare(comparison, left, right);
    if (comparison == EQ || comparison == NE) return to_bool(equal(left, right), comparison == NE);
    if (!is_sequence(left) || left->kind != right->kind) return mismatch(left->kind > right->kind ? left : right, "ordering these values");
    for (int at = 0; at < left->length && at < right->length; at++) {
        if (!truth(equal(left->items[at], right->items[at]))) return compare(comparison, left->items[at], right->items[at]);
    }
    return integer_compare(comparison, length_of(left), length_of(right));
}

// A dict's items alternate between keys and values. Gives the position of a key's value, or 0.
RUNTIME int find_key(Value dict, Value key) {
    if (key->kind > INT && key->kind != TEXT) refuse(key, "a dict key other than an int, a string or None");
    for (int at = 0; at < dict->length; at += 2) {
        if (dict->items[at] == key || truth(equal(dict->items[at], key))) return at + 1;
    }
    return 0;
}

RUNTIME Value find(Value dict, Value key) {
    int at = dict ? find_key(dict, key) : 0;
    return at ? dict->items[at] : NULL;
}

RUNTIME Value store(Value dict, Value key, Value value) {
    int at = find_key(dict, key);
    if (at) dict->items[at] = value;
    else append(dict, key), append(dict, value);
    return None;
}

RUNTIME Value build_dict(int count, Value *items) {
    Value dict = make(DICT, NULL, NULL);
    for (int at = 0; at < count; at += 2) store(dict, items[at], items[at + 1]);
    return dict;
}

RUNTIME Value iterator(Value (*step)(Value), Value source, Value state) {
    Value made = make(ITERATOR, source, state);
    made->step = step;
    return made;
}

RUNTIME Value step_nothing(Value self) { return (void)self, DONE; }
RUNTIME Value finish(Value self) { return self->step = step_nothing, DONE; }

RUNTIME Value step_sequence(Value self) {
    decisions += self->owner->is_input;
    return self->length < self->owner->length ? self->owner->items[self->length++] : finish(self);
}

RUNTIME Value step_range(Value self) {
    Value item = self->inner, stop = self->owner->items[1], step = self->owner->items[2];
    if (!truth(integer_compare(step->number > 0 ? LT : GT, item, stop))) return DONE;
    self->inner = add(item, step, false);
    return item;
}

RUNTIME Value iterate(Value value) {
    if (is_sequence(value)) return iterator(step_sequence, value, NULL);
    if (value->kind == RANGE) return iterator(step_range, value, value->items[0]);
    if (value->kind == ITERATOR || value->kind == GENERATOR) return value;
    return mismatch(value, "iterating over this value");
}

RUNTIME Value collect(Kind kind, Value iterable) {
    Value source = iterate(iterable), result = make(kind, NULL, NULL), counter = enter_loop();
    NEED(source);
    for (Value item; (item = source->step(source)) != DONE; append(result, item)) {
        NEED(item);
        // As in the models, only a generous limit applies.
        if (counter->capacity != decisions && ++counter->length > 600) unsupported("collecting over 600 items");
    }
    result->is_input = counter->capacity != decisions;
    return result;
}

RUNTIME Value extend(Value container, Value iterable) {
    Value more = is_sequence(iterable) ? iterable : collect(LIST, iterable);
    NEED(more);
    for (int at = 0, count = more->length; at < count; at++) append(container, more->items[at]);
    container->is_input |= more->is_input;
    return container;
}

RUNTIME Value repeat(Value sequence, Value times) {
    if (times->number > (times->is_input ? 64 : LONGEST)) unsupported("repeating a sequence many times");
    Value result = make(sequence->kind, NULL, NULL);
    for (int count = times->number < 0 ? 0 : each_value(times, 0, 64); count > 0; count--) extend(result, sequence);
    result->is_input |= times->is_input;
    return result;
}

RUNTIME bool is_annotation(Value value) { return value->kind == CLASS || value->kind == ANNOTATION; }

RUNTIME Value binary(Operator operator, Value left, Value right) {
    if (is_integer(left) && is_integer(right)) return integer_binary(operator, left, right);
    if (operator == ADD && is_sequence(left) && left->kind == right->kind) {
        return extend(extend(make(left->kind, NULL, NULL), left), right);
    }
    if (operator == MUL && is_sequence(left) && is_integer(right)) return repeat(left, right);
    if (operator == MUL && is_integer(left) && is_sequence(right)) return repeat(right, left);
    if (operator == OR && (is_annotation(left) || is_annotation(right))) {
        if ((is_annotation(left) || left == None) && (is_annotation(right) || right == None)) return make(ANNOTATION, NULL, NULL);
    }
    return mismatch(left->kind > right->kind ? left : right, "an operator on these values");
}

RUNTIME Value update(Operator operator, Value left, Value right) {
    if (left->kind == LIST && operator == ADD) return extend(left, right);
    Value result = binary(operator, left, right);
    if (!result || left->kind != LIST) return result;
    left->items = result->items, left->length = result->length, left->capacity = result->capacity;
    left->is_input = result->is_input;
    return left;
}

RUNTIME Value contains(Value container, Value item, bool is_negated) {
    if (container->kind == DICT) return boolean((find_key(container, item) != 0) ^ is_negated, item->is_input);
    if (!is_sequence(container)) return mismatch(container, "`in` on this value");
    Value result = boolean(false, container->is_input);
    for (int at = 0; at < container->length; at++) result = integer_binary(OR, result, equal(container->items[at], item));
    return to_bool(result, is_negated);
}

// Gives the position that an index stands for, counting a negative one from the end, or else raises and gives -1.
RUNTIME int position(Value sequence, Value index) {
    if (!is_integer(index)) return mismatch(index, "an index of this kind"), -1;
    int length = sequence->length;
    if ((index->number < -length) | (index->number >= length)) return RAISE(IndexError), -1;
    int at = each_value(index, -length, length - 1);
    return at < 0 ? at + length : at;
}

RUNTIME Value get_item(Value container, Value key) {
    if (container->kind == DICT) return bound(find(container, key), &builtin_KeyError);
    // A builtin class that is generic has a length.
    if (container->kind == ANNOTATION || (container->kind == CLASS && container->length)) return make(ANNOTATION, NULL, NULL);
    if (!is_sequence(container)) return mismatch(container, "indexing this value");
    int at = position(container, key);
    return at < 0 ? NULL : container->items[at];
}

RUNTIME Value set_item(Value container, Value key, Value value) {
    if (container->kind == DICT) return store(container, key, value);
    if (container->kind != LIST) return mismatch(container, "assigning to an item of this value");
    int at = position(container, key);
    return at < 0 ? NULL : (container->items[at] = value);
}

RUNTIME Value remove_at(Value list, int at) {
    if (at < 0) return NULL;
    Value item = list->items[at];
    for (list->length--; at < list->length; at++) list->items[at] = list->items[at + 1];
    return item;
}

RUNTIME Value delete_item(Value container, Value key) {
    if (container->kind != LIST) return mismatch(container, "deleting an item of this value");
    return remove_at(container, position(container, key));
}

// Clamps one end of a slice to between `low` and `high`.
RUNTIME int slice_end(Value end, int length, int low, int high, int otherwise) {
    if (end == None) return otherwise;
    if (!is_integer(end)) refuse(end, "a slice whose ends are not ints");
    if (end->number >= high + (high < 0)) return high;
    if (end->number < -length) return low;
    int at = each_value(end, -length, high);
    return at < 0 ? at + length : at;
}

RUNTIME Value get_slice(Value sequence, Value start, Value stop, Value stride) {
    if (!is_sequence(sequence)) return mismatch(sequence, "slicing this value");
    int length = sequence->length, step = 1;
    if (stride != None) {
        if (!is_integer(stride) || (stride->number < -64) | (stride->number > 64)) refuse(stride, "a slice with this step");
        if ((step = each_value(stride, -64, 64)) == 0) return RAISE(ValueError);
    }
    int low = step > 0 ? 0 : -1, high = length + low;
    int at = slice_end(start, length, low, high, step > 0 ? low : high);
    int end = slice_end(stop, length, low, high, step > 0 ? high : low);
    Value result = make(sequence->kind, NULL, NULL);
    for (; step > 0 ? at < end : at > end; at += step) append(result, sequence->items[at]);
    result->is_input = sequence->is_input | start->is_input | stop->is_input;
    return result;
}

// Gives a tuple of `count` parts, of which the one at `star` is a list unless that is -1.
RUNTIME Value unpack(Value iterable, int count, int star) {
    Value source = iterate(iterable), parts = make(TUPLE, NULL, NULL);
    NEED(source);
    for (Value item; (item = source->step(source)) != DONE; append(parts, item)) {
        NEED(item);
        if (star < 0 && parts->length == count) return RAISE(ValueError);
    }
    int starred = parts->length - count + 1;
    if (starred < (star < 0)) return RAISE(ValueError);
    if (star < 0) return parts;
    Value result = build(TUPLE, star, parts->items);
    append(result, build(LIST, starred, parts->length ? parts->items + star : NULL));
    for (int at = star + starred; at < parts->length; at++) append(result, parts->items[at]);
    return result;
}
