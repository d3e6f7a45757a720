import array
import base64
import binascii
import hashlib
import hmac
import zlib


def to_base64(data: bytes[4]):
    return base64.b64encode(data)


def from_base64(text: bytes[4, b"Az/=!"], strict: bool):
    return binascii.a2b_base64(text, strict_mode=strict)


def hexadecimal(text: bytes[4, b"0aFg"]):
    return binascii.hexlify(binascii.unhexlify(text))


def checksums(data: bytes[2]):
    return zlib.crc32(data), zlib.adler32(data), binascii.crc_hqx(data, 0)


def digests():
    names = "md5", "sha1", "sha224", "sha256", "sha384", "sha512"
    plain = [hashlib.new(name, b"abc" * size).hexdigest() for name in names for size in (0, 40)]
    return plain, hmac.new(b"key", b"message", hashlib.sha256).hexdigest()


def arrays(values: list[int[-200, 300]], code: Literal["b", "B", "h"]):
    numbers = array.array(code, values)
    numbers.append(1)
    numbers[0] += 1
    return numbers.tolist(), numbers[1:].tolist(), numbers.itemsize, numbers == array.array("l", values)


def array_bytes():
    numbers = array.array("f", [0.1, 2]) * 2
    words = array.array("H", b"\x01\x02")
    words.byteswap()
    return repr(numbers), numbers.tobytes(), repr(words)
