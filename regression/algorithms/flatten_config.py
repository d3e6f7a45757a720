# expect: SUCCESSFUL
# args: --function check --unwind 8
def flatten(tree: dict, prefix: tuple = ()) -> dict:
    flat = {}
    for key, value in tree.items():
        if isinstance(value, dict):
            flat.update(flatten(value, (*prefix, key)))
        else:
            flat[(*prefix, key)] = value
    return flat


def check(tree: dict[str, dict[str, int] | int]) -> None:
    if len(tree) > 2 or any(isinstance(v, dict) and len(v) > 2 for v in tree.values()):
        return
    flat = flatten(tree)
    assert len(flat) == sum(len(v) if isinstance(v, dict) else 1 for v in tree.values())
    for path, value in flat.items():
        node = tree
        for key in path:
            node = node[key]
        assert node == value
