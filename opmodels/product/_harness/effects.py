"""Works out, from the source, which attributes of an object a function may read and which it may change.

It errs towards more of both. Dicts serve as sets here, since the order of a set of strings is not fixed.
"""

from typing import Any

from _prim import MISSING, function_info, host, instance_dict, is_concrete, is_instance, lookup, type_of

from .._import import is_placeholder
from .escapes import LATER, Escapes
from .members import Node, accessors, has_source, mangled, methods_of, named
from .plans import full_name
from .rendering import is_unknown_input
from .signatures import unwrap

EVERYTHING = "*"

_DEEPEST = 3
IMMUTABLE = (bool, int, float, complex, str, bytes)
# fmt: off
_PURE_METHODS = (
    "get", "keys", "values", "items", "copy", "most_common", "elements", "total", "getvalue", "tell", "empty", "full",
    "qsize", "match", "fullmatch", "search", "sub", "subn", "findall", "finditer", "group", "groups", "groupdict",
    "span", "start", "end", "isoformat", "strftime", "total_seconds", "date", "time", "timetuple", "weekday",
    "toordinal", "utcoffset", "astimezone", "quantize", "debug", "info", "warning", "error", "exception", "critical",
    "_asdict", "_replace", "__reversed__",
)
_CHANGING_FUNCTIONS = (
    "setattr", "delattr", "next", "setitem", "delitem", "iadd", "shuffle", "insort", "insort_left", "insort_right",
    "heappush", "heappop", "heapify", "heapreplace", "heappushpop", "vars", "__setattr__", "__delattr__",
)
# fmt: on
_DELETING_FUNCTIONS = ("delattr", "vars", "__delattr__")
_CONTAINERS = ("list", "dict", "set", "bytearray", "deque", "defaultdict", "OrderedDict", "Counter")
_BLIND_FUNCTIONS = ("isinstance", "type", "id", "super")

type Names = dict[str, bool]


class Effects:
    """`changes` are the attributes whose objects change in place, which another attribute may hold too."""

    def __init__(self) -> None:
        self.reads: Names = {}
        self.gives: Names = {}
        self.stores: Names = {}
        self.changes: Names = {}
        self.deletes: Names = {}
        self.holders: dict[str, Names] = {}
        """For each value that one function puts into the object, the attributes that it goes into."""
        self.callees: list[Node] = []
        """In a total, all the functions that went into it."""
        self.changed_results: list[Node] = []

    def writes(self) -> Names:
        return self.stores | self.changes


class Analysis:
    """About the instances of one class, which is `None` when it is not known. `fields` are those of a sample."""

    def __init__(self, cls: Any, fields: dict[str, Any] | None = None, outer: "Analysis | None" = None) -> None:
        self.cls = cls
        self.fields = fields or {}
        self.depth: int = 0 if outer is None else outer.depth + 1
        self.direct: dict[Node, Effects] = {}
        self.held: dict[str, str] = {}
        """The class of each attribute of the sample that an answer rests on."""
        self.changing: dict[tuple[Any, str, str, int], bool] = {} if outer is None else outer.changing
        """What has been found out about the methods of other objects."""
        self.others: dict[tuple[Any, int], Analysis] = {} if outer is None else outer.others
        self.escapes: Escapes | None = None
        self.groups: list[Names] | None = None

    def about(self, cls: Any, is_held: bool = False) -> "Analysis":
        """Give the one analysis of a related class, or of the class of what an attribute holds."""
        key = cls, self.depth + is_held
        if key == (self.cls, self.depth):
            return self
        if key not in self.others:
            self.others[key] = Analysis(cls, None, self)
            self.others[key].depth = key[1]
        return self.others[key]

    def of(self, nodes: list[Node], follows_results: bool = True) -> Effects:
        """Add up the effects of some functions and of all that they pass the object to."""
        total, reached = Effects(), list(nodes)
        for node in reached:
            if node not in self.direct:
                self.direct[node] = self._inspect(*node)
            own = self.direct[node]
            total.reads |= own.reads | own.gives
            total.stores |= own.stores
            total.changes |= own.changes
            total.deletes |= own.deletes
            if own.changed_results and follows_results:
                total.changes |= self.of(own.changed_results, False).reads
            reached += [callee for callee in dict.fromkeys(own.callees) if callee not in reached]
        total.callees = reached
        return total

    def looked_at(self, nodes: list[Node]) -> Names:
        """Give what can steer a call. A function that only hands an attribute on runs alike whatever that holds."""
        total = self.of(nodes)
        if len(nodes) != 1 or self.direct[nodes[0]].callees or overlap(total.writes(), self.direct[nodes[0]].reads):
            return total.reads
        return self.direct[nodes[0]].reads

    def sharers(self, names: Names) -> Names:
        """Add the attributes that may hold the same objects, as the functions seen before the first call tell."""
        if self.groups is None:
            groups = [group for effects in self.direct.values() for group in effects.holders.values() if len(group) > 1]
            self.groups = []
            for group in [self._with_results(group) for group in groups]:
                joined = [other for other in self.groups if any([name in other for name in group])]
                self.groups = [other for other in self.groups if other not in joined]
                self.groups.append(group | {name: True for other in joined for name in other})
        met = [group for group in self.groups if any([name in group for name in names])]
        return names | {name: True for group in met for name in group}

    def _with_results(self, group: Names) -> Names:
        """What a method or a property gives may be any attribute that it reads."""
        nodes = [node for name in group for node in accessors(lookup(self.cls, name), name)]
        return group | {name: True for name in self.of(nodes).reads if name != EVERYTHING}

    def _inspect(self, function: Any, parameter: str) -> Effects:
        effects, info = Effects(), function_info(function)
        uses = host.parameter_uses(info["file"], info["line"], info["name"])
        if uses is None:
            effects.reads[EVERYTHING] = True
            if not _is_pure_name(info["name"]):
                effects.stores[EVERYTHING] = True
        if parameter[0] == LATER:
            parameter, uses = parameter[1:], [use for use in uses or () if use["is_deferred"]]
        own = [use for use in uses or () if (use["parameter"],) == info["positional"][:1]]
        looks_again = any([use["act"] not in ("store", "give", "keep") for use in own])
        for use in uses or ():
            use["act"] = "give" if use["act"] == "keep" else use["act"]
            if use["act"] == "give" and looks_again and use not in own:
                use["act"] = "read"
            if use["parameter"] == parameter and use["attribute"] is None:
                self._use_whole(effects, use, info)
            elif use["parameter"] == parameter:
                self._use_attribute(effects, use, info)
        return effects

    def _use_whole(self, effects: Effects, use: dict[str, Any], info: dict[str, Any]) -> None:
        name = use["callee"][-1] if use["act"] == "pass" else ""
        receivers = self.receivers(use, info) if name else []
        if name in _BLIND_FUNCTIONS:
            return
        effects.callees += receivers
        if name == "getattr":
            effects.callees += [
                node for node in methods_of(self.cls) if not function_info(node[0])["name"].endswith("__")
            ]
        if name in _DELETING_FUNCTIONS:
            effects.deletes[EVERYTHING] = True
        if not receivers:
            (effects.gives if use["act"] == "give" else effects.reads)[EVERYTHING] = True
        if name in _CHANGING_FUNCTIONS or use["act"] == "update":
            effects.stores[EVERYTHING] = True
        elif not receivers and len(use.get("callee", ())) > 1 and is_instance(named(use["callee"][:-1], info), type):
            if not _is_pure_name(name):
                effects.stores[EVERYTHING] = True
        elif use["act"] == "call" and self.cls is not None:
            effects.callees += accessors(lookup(self.cls, "__call__"), "__call__")

    def _use_attribute(self, effects: Effects, use: dict[str, Any], info: dict[str, Any]) -> None:
        name, act = mangled(use["attribute"], info), use["act"]
        if act == "delete":
            effects.deletes[name] = True
            return
        if self.cls is None and act == "call":
            if self._is_changing_method(None, name, info):
                effects.changes[EVERYTHING] = True
            effects.reads[EVERYTHING] = True
            return
        members = self._members(name, use["is_inherited"])
        nodes = [node for member in members for node in accessors(member, name, act == "store")]
        held = None if nodes or act in ("read", "give", "store") else self._class_at(name)
        is_change = self._is_change(use, info, held)
        effects.callees += nodes
        if not nodes and self._may_lead_back(use, info, held):
            effects.callees += self._escapes().released if act != "change" else []
            if is_change and self._escapes().is_handed_out:
                effects.changes[EVERYTHING] = effects.stores[EVERYTHING] = True
        if nodes and is_change and act != "call":
            effects.changed_results += nodes
        if nodes and type_of(members[0]).__name__ != "cached_property":
            return
        if members and type_of(members[0]).__name__ == "builtin_function_or_method":
            effects.reads[EVERYTHING] = True
            if not _is_pure_name(name) and name != "__init__":
                effects.changes[EVERYTHING] = True
            return
        name = EVERYTHING if name == "__dict__" else name
        if name == EVERYTHING and is_change:
            effects.stores[name] = effects.deletes[name] = True
        if act == "store" or nodes:
            effects.stores[name] = True
        if act != "store":
            (effects.gives if act == "give" else effects.reads)[name] = True
        if is_change and not nodes:
            effects.changes[EVERYTHING if act == "call" else name] = True
        for source in use.get("sources", ()) if is_change or act == "store" else ():
            group = effects.holders.setdefault(source, {source[1:]: True} if source[0] == "." else {})
            group[name] = True
        hook = "__setattr__" if act == "store" else "__getattr__"
        if not members and name not in self.fields or act == "store":
            hooks = [node for member in self._members(hook, False) for node in accessors(member, hook)]
            effects.callees += [node for node in hooks if has_source(node[0])]

    def _may_lead_back(self, use: dict[str, Any], info: dict[str, Any], held: Any) -> bool:
        """Tell a use of an attribute that may get to the object that has it. `held` is the attribute's class."""
        act = use["act"]
        is_plain = held is not None and (held in IMMUTABLE or held.__name__ in _CONTAINERS)
        is_other = held is not None and not is_plain
        if act == "method":
            is_builtin = _is_pure_name(use["name"]) or any([hasattr(cls, use["name"]) for cls in (list, dict, set)])
            return is_other or not (is_builtin or (is_plain and use["is_direct"]))
        if act == "pass":
            return is_other or (held not in IMMUTABLE and bool(self.receivers(use, info)))
        if act == "change":
            return is_other or not use["is_direct"]
        return act == "call" or (act == "step" and is_other)

    def _members(self, name: str, is_inherited: bool) -> list[Any]:
        bases = () if self.cls is None else self.cls.__mro__
        found = [instance_dict(base)[name] for base in bases if name in (instance_dict(base) or ())]
        found = found or ([] if self.cls is None or lookup(self.cls, name) is MISSING else [lookup(self.cls, name)])
        return found if is_inherited else found[:1]

    def _class_at(self, name: str) -> Any:
        """Give the class of what an attribute of the sample holds, where that is the same on every input."""
        if not is_concrete(name in self.fields) or name not in self.fields:
            return None
        is_unknown = is_unknown_input(self.fields[name])
        if not is_concrete(is_unknown) or is_unknown:
            return None
        cls = type_of(self.fields[name])
        if not is_concrete(cls) or cls is type_of(None) or (cls in IMMUTABLE and name in self._escapes().restored):
            return None
        self.held[name] = full_name(cls)
        return cls

    def _escapes(self) -> Escapes:
        """Those of an object inside another are left out, since any change of it counts alike."""
        if self.escapes is None:
            self.escapes = Escapes(self.cls if self.depth == 0 else None)
        return self.escapes

    def _is_change(self, use: dict[str, Any], info: dict[str, Any], held: Any) -> bool:
        """Tell whether a use changes what an attribute holds, whose class is `held` or is not known."""
        act = use["act"]
        if held in IMMUTABLE:
            return False
        if act == "method":
            return self._is_changing_method(held if use["is_direct"] else None, use["name"], info)
        if act == "step":
            return held is not None and any([lookup(held, name) is not MISSING for name in ("__missing__", "__next__")])
        if act == "call":
            return held is not None and held.__name__ in ("method", "partial")
        if act == "pass":
            inner = self.about(held, True)
            receivers = self.receivers(use, info) if self.depth < _DEEPEST else []
            return use["callee"][-1] in _CHANGING_FUNCTIONS or bool(inner.of(receivers).writes())
        return act in ("change", "update")

    def _is_changing_method(self, cls: Any, name: str, info: dict[str, Any]) -> bool:
        key = cls, name, info["file"], self.depth
        if key not in self.changing:
            self.changing[key] = self._may_change(cls, name, info)
        return self.changing[key]

    def _may_change(self, cls: Any, name: str, info: dict[str, Any]) -> bool:
        """Where the class is not known, ask each that the function's module names."""
        classes = [cls] if cls is not None else [item for item in info["globals"].values() if _is_class(item)]
        written = [(owner, accessors(lookup(owner, name), name)) for owner in classes]
        written = [(owner, nodes) for owner, nodes in written if nodes and has_source(nodes[0][0])]
        if written and self.depth < _DEEPEST:
            if any(self.about(owner, True).of(nodes).writes() for owner, nodes in written):
                return True
        elif not written:
            return not _is_pure_name(name)
        return (
            cls is None and any([hasattr(builtin, name) for builtin in (list, dict, set)]) and not _is_pure_name(name)
        )

    def receivers(self, use: dict[str, Any], info: dict[str, Any]) -> list[Node]:
        """Find the function that an argument is passed to, and the parameter that it becomes."""
        callee, skipped = named(use["callee"], info), 0
        if len(use["callee"]) == 2 and use["callee"][0] in ("", *info["positional"][:1]) and self.cls is not None:
            callee = lookup(self.cls, use["callee"][1])
            skipped = 0 if is_instance(callee, staticmethod) else 1
        elif type_of(callee).__name__ == "method":
            skipped = 1
        function = None if callee is MISSING or is_instance(callee, type) else unwrap(callee, use["callee"][-1])
        if function is None or not has_source(function):
            return []
        theirs = function_info(function)
        if use["position"] is not None:
            return [(function, name) for name in theirs["positional"][use["position"] + skipped :][:1]]
        names = theirs["positional"][skipped:] + theirs["keyword_only"]
        return [(function, name) for name in names if use["keyword"] in (None, name)]


def overlap(first: Names, second: Names) -> bool:
    if EVERYTHING in first or EVERYTHING in second:
        return bool(first) and bool(second)
    return any([name in second for name in first])


def _is_pure_name(name: str) -> bool:
    if name in ("__setattr__", "__delattr__", "__init__"):
        return False
    return name in _PURE_METHODS or any([hasattr(cls, name) for cls in (str, bytes, int, float, frozenset)])


def _is_class(value: Any) -> bool:
    return not is_placeholder(value) and is_instance(value, type)
