"""The undocumented public names that CPython's modules happen to have, and the models lack."""

NAMES = {
    "typing": (
        "ABCMeta CT_co EXCLUDED_ATTRIBUTES GenericAlias KT MethodDescriptorType MethodWrapperType NamedTupleMeta T "
        "T_co T_contra VT VT_co V_co WrapperDescriptorType abstractmethod collections copyreg defaultdict "
        "functools operator sys types "
    ),
    "dataclasses": ("abc copy inspect itertools keyword re recursive_repr sys types "),
    "enum": ("DynamicClassAttribute MappingProxyType bin bltns show_flag_values sys "),
    "functools": ("GenericAlias RLock get_cache_token namedtuple recursive_repr "),
    "contextlib": ("GenericAlias MethodType abc deque os sys wraps "),
    "json": ("codecs scanner "),
}
