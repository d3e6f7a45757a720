# expect: FAILED KeyError
# args: --function check
# witness: check("LicenseRef-a+")
# needs: packaging==26.2
# fixed: 26.3
"""A licence expression has a canonical form, or is refused as documented."""

from packaging.licenses import InvalidLicenseExpression, canonicalize_license_expression


def check(text: str) -> None:
    try:
        canonicalize_license_expression(text)
    except InvalidLicenseExpression:
        pass
