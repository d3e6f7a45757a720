"""What differs from CPython in a small way is right, or else UNKNOWN when a program looks at it."""

SOURCE = """
import statistics, types

def error(*lines: None):
    try:
        compile("(1 +" + "\\\\\\n" * len(lines), "text", "exec")
    except SyntaxError as caught:
        return caught

def unbound_method(): assert type(str.lower).__name__ != "method_descriptor"
def slot_wrapper(): assert type(int.__add__).__name__ != "wrapper_descriptor"
def bound_slot(): assert type([].__len__).__name__ != "method-wrapper"
def field(): assert type(float.real).__name__ != "getset_descriptor"
def offset(): assert error().offset != 1
def continued_line(): assert error(None).lineno != 1
def end_offset(): assert error().end_offset is None
def bound_method(): assert type([].append) is type(len) is types.BuiltinFunctionType
def own_members(): assert type(property(error)) is property and type(types.MethodType(error, 1)) is types.MethodType
def line(): assert error().lineno == 1
def accelerated(): assert statistics._normal_dist_inv_cdf.__module__ == "_statistics"
"""


def test_no_detail_is_wrong(project):
    results = project.scan(SOURCE, "--jobs", "1")
    del results["error"]
    proved = [name for name in results if results[name]["verdict"] == "SUCCESSFUL"]
    assert proved == ["bound_method", "own_members", "line", "accelerated"]
    assert {results[name]["state"] for name in results if name not in proved} == {"unsupported"}
