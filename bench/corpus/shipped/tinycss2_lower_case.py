# expect: FAILED UnicodeEncodeError
# args: --function check
# witness: check("\ud800")
# needs: tinycss2==1.0.1 webencodings==0.5.1
# fixed: 1.0.2
"""Any text can be split into tokens."""

import tinycss2


def check(text: str) -> None:
    tinycss2.parse_component_value_list(text)
