// The operators on any values, which pick the operation for their kinds.

RUNTIME Value look_up(Value class, Value name) {
    Value found = NULL;
    for (; class && !found; class = class->owner) found = find(class->inner, name);
    return found;
}

RUNTIME Value identical(Value left, Value right) {
    if (left->kind == OPAQUE || left->kind == ANNOTATION) refuse(left, "`is` on an annotation");
    if (right->kind == OPAQUE || right->kind == ANNOTATION) refuse(right, "`is` on an annotation");
    if (left->kind != right->kind) return False;
    if (left->kind == BOOL) return integer_compare(EQ, left, right);
    if (left->kind == INT || left->kind == TUPLE || left->kind == TEXT) unsupported("`is` on ints, tuples or strings");
    return left == right ? True : False;
}

RUNTIME Value equal_sequences(Value left, Value right) {
    Value result = boolean(left->length == right->length, left->is_input | right->is_input);
    for (int at = 0; at < left->length && left->length == right->length; at++) {
        result = both(result, same_or_equal(left->items[at], right->items[at]));
    }
    return result;
}

// Only a dataclass has an equality other than identity.
RUNTIME Value equal_instances(Value left, Value right) {
    Value fields = look_up(left->owner, &name___dataclass_fields__), result = True;
    if (!fields || left == right || left->owner != right->owner) return identical(left, right);
    for (int at = 0; at < fields->length; at++) {
        Value mine = find(left->inner, fields->items[at]), theirs = find(right->inner, fields->items[at]);
        if (!mine || !theirs) unsupported("comparing a dataclass whose fields are not set");
        result = both(result, equal(mine, theirs));
    }
    return result;
}

RUNTIME Value equal(Value left, Value right) {
    if (is_integer(left) && is_integer(right)) return integer_compare(EQ, left, right);
    if (left->kind == VIEW || right->kind == VIEW) unsupported("comparing a view of a dict");
    if (left->kind != right->kind) return identical(left, right);
    switch (left->kind) {
    case TEXT: return left == right ? True : False;
    case LIST: case TUPLE: return equal_sequences(left, right);
    case DICT: return equal_dicts(left, right);
    case SET: return compare_sets(EQ, left, right);
    case INSTANCE: return equal_instances(left, right);
    case RANGE: case METHOD: case SLICE: unsupported("comparing these values");
    default: return identical(left, right);
    }
}

RUNTIME Value compare(Comparison comparison, Value left, Value right) {
    if (is_integer(left) && is_integer(right)) return integer_compare(comparison, left, right);
    if (comparison == EQ || comparison == NE) return to_bool(equal(left, right), comparison == NE);
    if (left->kind == SET && right->kind == SET) return compare_sets(comparison, left, right);
    if (!is_sequence(left) || left->kind != right->kind) {
        return mismatch(left->kind > right->kind ? left : right, "ordering these values");
    }
    for (int at = 0; at < left->length && at < right->length; at++) {
        if (!truth(same_or_equal(left->items[at], right->items[at]))) {
            return compare(comparison, left->items[at], right->items[at]);
        }
    }
    return integer_compare(comparison, length_of(left), length_of(right));
}

RUNTIME Value iterate(Value value) {
    switch (value->kind) {
    case LIST: case TUPLE: return iterator(step_sequence, value, NULL);
    case RANGE: return iterator(step_range, value, value->items[0]);
    case DICT: return iterate_view(view(value, KEY_PART));
    case VIEW: return iterate_view(value);
    case ITERATOR: case GENERATOR: return value;
    case SET: unsupported("the order of a set");
    default: return mismatch(value, "iterating over this value");
    }
}

RUNTIME bool is_annotation(Value value) { return value->kind == CLASS || value->kind == ANNOTATION; }

RUNTIME Value binary(Operator operator, Value left, Value right) {
    if (is_integer(left) && is_integer(right)) return integer_binary(operator, left, right);
    if (operator == ADD && is_sequence(left) && left->kind == right->kind) {
        return extend(extend(make(left->kind, NULL, NULL), left), right);
    }
    if (operator == MUL && is_sequence(left) && is_integer(right)) return repeat(left, right);
    if (operator == MUL && is_integer(left) && is_sequence(right)) return repeat(right, left);
    if (left->kind == SET && right->kind == SET) return combine_sets(operator, left, right);
    if (operator == OR && left->kind == DICT && right->kind == DICT) {
        return merge(merge(make(DICT, NULL, NULL), left), right);
    }
    if (operator == ADD && is_text(left) && is_text(right)) return &computed_text;
    if (operator == OR && (is_annotation(left) || is_annotation(right))) {
        if ((is_annotation(left) || left == None) && (is_annotation(right) || right == None)) {
            return make(ANNOTATION, NULL, NULL);
        }
    }
    return mismatch(left->kind > right->kind ? left : right, "an operator on these values");
}

RUNTIME Value update(Operator operator, Value left, Value right) {
    if (left->kind == LIST && operator == ADD) return extend(left, right);
    if (left->kind == DICT && operator == OR) return merge(left, right);
    Value result = binary(operator, left, right);
    if (!result || (left->kind != LIST && left->kind != SET)) return result;
    left->items = result->items, left->length = result->length, left->capacity = result->capacity;
    left->is_input = result->is_input;
    return left;
}

RUNTIME Value contains(Value container, Value item, bool is_negated) {
    if (container->kind == VIEW && container->width == KEY_PART) container = container->owner;
    if (container->kind == VIEW && container->width == VALUE_PART) container = collect(LIST, container);
    if (container->kind == DICT || container->kind == SET) {
        if (item->kind == SET) unsupported("a set as a key");
        NEED(hashable(item));
    } else if (!is_sequence(container)) {
        return mismatch(container, "`in` on this value");
    }
    return to_bool(has_item(container, container->kind == DICT ? 2 : 1, item), is_negated);
}

RUNTIME Value get_item(Value container, Value key) {
    if (container->kind == DICT) return hashable(key) ? bound(find(container, key), &builtin_KeyError) : NULL;
    // A builtin class that is generic has a length.
    if (container->kind == ANNOTATION || (container->kind == CLASS && container->length)) {
        return make(ANNOTATION, NULL, NULL);
    }
    if (!is_sequence(container)) return mismatch(container, "indexing this value");
    int at = position(container, key);
    return at < 0 ? NULL : container->items[at];
}

RUNTIME Value set_item(Value container, Value key, Value value) {
    if (container->kind == DICT) return hashable(key) ? store(container, key, value) : NULL;
    if (container->kind != LIST) return mismatch(container, "assigning to an item of this value");
    if (key->kind == SLICE) return set_slice(container, key, value);
    int at = position(container, key);
    return at < 0 ? NULL : (container->items[at] = value);
}

RUNTIME Value delete_item(Value container, Value key) {
    if (container->kind == DICT) return hashable(key) ? take(container, key, NULL) : NULL;
    if (container->kind != LIST) return mismatch(container, "deleting an item of this value");
    if (key->kind == SLICE) return set_slice(container, key, NULL);
    return remove_at(container, position(container, key));
}

// Adds an item to the list or the set of a comprehension.
RUNTIME Value gather(Value container, Value item) {
    return container->kind == SET ? add_member(container, item) : append(container, item);
}
