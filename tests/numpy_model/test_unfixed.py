"""Where machines differ, the model must allow what this one gives: no proof may rule it out."""

from random import Random

import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("ignore")

UNARY = "exp exp2 expm1 log log2 log10 log1p sin cos tan arcsin arctan sinh cosh tanh arcsinh cbrt".split()
CALLS = [
    *(f"np.{name}(abs(v) / 9)" for name in UNARY),
    "np.exp(v.astype(np.float32))",
    "np.log(abs(v).astype(np.float32))",
    "abs(v) ** v[::-1]",
    "np.arctan2(v, v[::-1])",
    "v @ v[::-1]",
    "v.astype(np.float32) @ v[::-1].astype(np.float32)",
    "np.concatenate([v, -v]) @ np.concatenate([v, v]) ",
    "v[:12].reshape(3, 4) @ v[4:].reshape(4, 3)",
    "np.convolve(v, v[:3], 'valid')[:4]",
    "np.einsum('ij,ij->i', v.reshape(2, 8), v[::-1].reshape(2, 8))",
    "v.reshape(4, 4)[:, :3].sum()",
    "v.sum(where=v > -5)",
    "np.linalg.norm(v)",
    "np.linalg.det(v[:9].reshape(3, 3))",
    "np.linalg.inv(v[:4].reshape(2, 2))",
    "np.linalg.solve(v[:9].reshape(3, 3), v[9:12])",
    "np.argsort(v > 0)",
    "np.argsort((v // 4).astype(int))",
    "np.partition(v[:6], 2)",
    "np.searchsorted(v, v[:3])",
    "(v * 1e3).astype(np.uint8)",
    "1 / np.maximum(v * 0, v[::-1] * 0)",
    "1 / np.sort(v * 0)",
]


def program(seed):
    """Make a function for each item of each result, which claims that it is not what NumPy gave here."""
    random = Random(seed)
    v = np.array([random.uniform(-9, 9) for _ in range(16)])
    lines = ["import numpy as np", "from numpy import inf"]
    for number, call in enumerate(CALLS):
        real = np.ravel(eval(call, {"np": np, "v": v})).tolist()
        claim = " or ".join(f"found[{at}] != {real[at]!r}" for at in random.sample(range(len(real)), min(len(real), 2)))
        lines += [f"def claim{number}():", f"    v = np.array({v.tolist()})", f"    found = np.ravel({call}).tolist()"]
        lines += [f"    assert {claim}"]
    return "\n".join(lines)


@pytest.mark.heavy
def test_no_proof_rules_out_the_real_result(project):
    results = project.scan(program(0))
    assert len(results) == len(CALLS)
    for number, call in enumerate(CALLS):
        result = results[f"claim{number}"]
        assert result["verdict"] != "SUCCESSFUL", call
        assert all(each["reason"] != "unsupported" for each in result["unknowns"]), call


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("np.dot([0.1, 0.2, 0.3], [1.0, 1.0, 1.0]) == 0.1 + 0.2 + 0.3", "UNKNOWN"),
        ("abs(np.dot([0.1, 0.2, 0.3], [1.0, 1.0, 1.0]) - 0.6) < 1e-12", "SUCCESSFUL"),
        ("np.dot([0.1, 0.2, 0.3], [1.0, 1.0, 1.0]) > 0.7", "FAILED"),
        ("np.dot([1e16, 1.0, -1e16], [1.0, 1.0, 1.0]) == 0", "UNKNOWN"),
        ("np.dot([1.5, 2.0, 3.0], [4.0, 5.0, -6.25]) == -2.75", "SUCCESSFUL"),
        ("np.sum([0.1, 0.2, 0.3]) == 0.1 + 0.2 + 0.3", "SUCCESSFUL"),
        ("np.exp(1.0) == np.e", "UNKNOWN"),
        ("np.isclose(np.exp(1.0), np.e) and np.exp(0.0) == 1 and np.log2(8) == 3", "SUCCESSFUL"),
        ("np.argsort([1, 1, 0]).tolist() == [2, 0, 1]", "UNKNOWN"),
        ("np.argsort([1, 1, 0], kind='stable').tolist() == [2, 0, 1]", "SUCCESSFUL"),
        ("np.empty(1)[0] == 0", "UNKNOWN"),
        ("np.array([-1.0]).astype(np.uint8)[0] == 255", "UNKNOWN"),
        ("np.allclose(np.linalg.solve([[3.0, 1.0], [1.0, 2.0]], [9.0, 8.0]), [2, 3])", "SUCCESSFUL"),
    ],
)
def test_a_claim_is_decided_only_if_every_machine_agrees(project, claim, verdict):
    assert project.verify(f"import numpy as np\nassert {claim}")["verdict"] == verdict
