// `min`, `max` and sorting. Plain ints are picked and exchanged without forking.

RUNTIME Value key_of(Value function, Value item) {
    return function && function != None ? call_plain(function, 1, &item) : item;
}

// `a[count]` is the key function and `a[count + 1]` the default.
RUNTIME Value extreme(Comparison comparison, int count, Value *a) {
    if (count > 1 && a[count + 1]) return RAISE(TypeError);
    Value source = iterate(count > 1 ? build(TUPLE, count, a) : a[count] ? a[0] : in_any_order(a[0]));
    Value best = NULL, best_key = NULL;
    NEED(source);
    for (Value item, key; (item = source->step(source)) != DONE;) {
        NEED(item && (key = key_of(a[count], item)));
        Value is_better = best ? compare(comparison, key, best_key) : True;
        NEED(is_better);
        if (best && !a[count] && best->kind == INT && item->kind == INT) {
            best = best_key = choose(is_better, item, best);
        }
        else if (truth(is_better)) best = item, best_key = key;
    }
    return best ? best : bound(a[count + 1], &builtin_ValueError);
}

KEYWORDED(min, 1, 99, &name_key, &name_default) { return extreme(LT, count, a); }
KEYWORDED(max, 1, 99, &name_key, &name_default) { return extreme(GT, count, a); }

RUNTIME void reverse_items(Value list) {
    for (int low = 0, high = list->length - 1; low < high; low++, high--) {
        Value item = list->items[low];
        list->items[low] = list->items[high], list->items[high] = item;
    }
}

RUNTIME void sort_ints(Value list) {
    Value *items = list->items;
    for (int end = 1; end < list->length; end++) {
        for (int at = end; at > 0; at--) {
            Value first = items[at - 1], second = items[at], is_swapped = integer_compare(LT, second, first);
            items[at - 1] = choose(is_swapped, second, first), items[at] = choose(is_swapped, first, second);
        }
    }
}

// Whether two keys are ordered whatever their numbers, so that it cannot matter which pairs a sort compares.
RUNTIME bool are_ordered(Value left, Value right) {
    if (!is_sequence(left) || left->kind != right->kind) return is_integer(left) && is_integer(right);
    for (int at = 0; at < left->length && at < right->length; at++) {
        if (!are_ordered(left->items[at], right->items[at])) return false;
    }
    return true;
}

// A stable insertion sort of the items by their keys. Any sort of two items makes the same one comparison.
RUNTIME Value sort_by(Value list, Value keys) {
    for (int end = 1; end < keys->length; end++) {
        for (int at = 0; at < end && keys->length > 2; at++) {
            if (!are_ordered(keys->items[at], keys->items[end])) unsupported("sorting by keys that may have no order");
        }
        Value item = list->items[end], key = keys->items[end];
        int at = end;
        for (; at > 0; at--) {
            Value is_less = compare(LT, key, keys->items[at - 1]);
            NEED(is_less);
            if (!truth(is_less)) break;
            list->items[at] = list->items[at - 1], keys->items[at] = keys->items[at - 1];
        }
        list->items[at] = item, keys->items[at] = key;
    }
    return list;
}

KEYWORDED(sorted, 1, 1, &name_key, &name_reverse) {
    Value list = collect(LIST, a[1] ? a[0] : in_any_order(a[0])), keys = make(LIST, NULL, NULL);
    NEED(list);
    bool is_reversed = a[2] && truth(a[2]), is_plain = !a[1];
    for (int at = 0; at < list->length; at++) {
        Value key = key_of(a[1], list->items[at]);
        NEED(key);
        append(keys, key);
        is_plain &= key->kind == INT;
    }
    // Reversing before and after keeps equal items in their order.
    if (is_reversed) reverse_items(list), reverse_items(keys);
    if (is_plain) sort_ints(list);
    else NEED(sort_by(list, keys));
    if (is_reversed) reverse_items(list);
    return list;
}
