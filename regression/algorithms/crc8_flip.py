# expect: SUCCESSFUL
# args: --function check --unwind 10
def crc(data: bytes) -> int:
    value = 0
    for byte in data:
        value ^= byte
        for _ in range(8):
            value = (value << 1 ^ 7) & 255 if value & 128 else value << 1 & 255
    return value


def check(data: bytes, at: int, bit: int) -> None:
    if len(data) > 5 or not 0 <= at < len(data) or not 0 <= bit < 8:
        return
    changed = bytearray(data)
    changed[at] ^= 1 << bit
    assert crc(bytes(changed)) != crc(data)
