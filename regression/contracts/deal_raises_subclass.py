# expect: FAILED RaisesContractError
# args: --function get
# witness: get({}, 0)
import deal


@deal.raises(LookupError)
def get(table: dict[int, int], key: int) -> int:
    return table[key]
