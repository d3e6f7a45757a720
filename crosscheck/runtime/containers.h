// Lists, tuples and iterators. A length is concrete on each path.

#define LONGEST 100000

// These work on any value, so they come after every kind of container.
RUNTIME Value equal(Value left, Value right);
RUNTIME Value iterate(Value value);

RUNTIME Value same_or_equal(Value left, Value right) {
    return left == right && left->kind < ANNOTATION ? True : equal(left, right);
}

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

RUNTIME int size_of(Value container) { return container->kind == DICT ? container->length / 2 : container->length; }

RUNTIME Value length_of(Value container) {
    return number(INT, size_of(container), container->is_input, 19);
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

// Gives the position that an index stands for, counting a negative one from the end, or else raises and gives -1.
RUNTIME int position(Value sequence, Value index) {
    if (!is_integer(index)) return mismatch(index, "an index of this kind"), -1;
    int length = sequence->length;
    if ((index->number < -length) | (index->number >= length)) return RAISE(IndexError), -1;
    int at = each_value(index, -length, length - 1);
    return at < 0 ? at + length : at;
}

RUNTIME Value remove_at(Value list, int at) {
    if (at < 0) return NULL;
    Value item = list->items[at];
    for (list->length--; at < list->length; at++) list->items[at] = list->items[at + 1];
    return item;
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

// The positions that a slice picks. A step of 0 means that it has raised.
typedef struct {
    int start, end, step;
} Span;

RUNTIME void resolve(Span *span, int length, Value start, Value stop, Value stride) {
    span->step = 1;
    if (stride != None) {
        if (!is_integer(stride) || (stride->number < -64) | (stride->number > 64)) {
            refuse(stride, "a slice with this step");
        }
        if ((span->step = each_value(stride, -64, 64)) == 0) {
            RAISE(ValueError);
            return;
        }
    }
    int low = span->step > 0 ? 0 : -1, high = length + low;
    span->start = slice_end(start, length, low, high, span->step > 0 ? low : high);
    span->end = slice_end(stop, length, low, high, span->step > 0 ? high : low);
}

RUNTIME int count_of(const Span *span) {
    int distance = span->step > 0 ? span->end - span->start : span->start - span->end;
    return distance > 0 ? (distance - 1) / larger(span->step, -span->step) + 1 : 0;
}

RUNTIME Value get_slice(Value sequence, Value start, Value stop, Value stride) {
    if (!is_sequence(sequence)) return mismatch(sequence, "slicing this value");
    Span span;
    resolve(&span, sequence->length, start, stop, stride);
    NEED(span.step);
    Value result = make(sequence->kind, NULL, NULL);
    for (int at = 0, count = count_of(&span); at < count; at++) {
        append(result, sequence->items[span.start + at * span.step]);
    }
    result->is_input = sequence->is_input | start->is_input | stop->is_input;
    return result;
}

// Replaces a slice of a list with what an iterable gives, or with nothing if that is NULL.
RUNTIME Value set_slice(Value list, Value slice, Value iterable) {
    Span span;
    int length = list->length;
    resolve(&span, length, slice->items[0], slice->items[1], slice->items[2]);
    NEED(span.step);
    Value more = iterable ? collect(LIST, iterable) : make(LIST, NULL, NULL);
    NEED(more);
    if (list->length != length) unsupported("resizing a list while assigning to a slice of it");
    int count = count_of(&span);
    if (iterable && span.step != 1 && more->length != count) return RAISE(ValueError);
    list->is_input |= more->is_input | slice->items[0]->is_input | slice->items[1]->is_input;
    for (int at = 0; at < count; at++) {
        list->items[span.start + at * span.step] = iterable && span.step != 1 ? more->items[at] : NULL;
    }
    Value before = build(TUPLE, length, list->items);
    list->length = 0;
    for (int at = 0; at <= length; at++) {
        if (at == span.start && span.step == 1) extend(list, more);
        if (at < length && before->items[at]) append(list, before->items[at]);
    }
    return None;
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
