"""Messages in their own language. No catalogue is read, which is what CPython does when none is installed."""

from typing import Any

from _prim import note

from ._unmodelled import block, blocked_class


class NullTranslations:
    def __init__(self, fp: object = None) -> None:
        self._fallback: Any = None

    def add_fallback(self, fallback: Any) -> None:
        if self._fallback:
            self._fallback.add_fallback(fallback)
        else:
            self._fallback = fallback

    def gettext(self, message: str) -> Any:
        return self._ask("gettext", message, message)

    def pgettext(self, context: str, message: str) -> Any:
        return self._ask("pgettext", message, context, message)

    def ngettext(self, msgid1: str, msgid2: str, n: Any) -> Any:
        return self._ask("ngettext", _form(msgid1, msgid2, n), msgid1, msgid2, n)

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: Any) -> Any:
        return self._ask("npgettext", _form(msgid1, msgid2, n), context, msgid1, msgid2, n)

    def _ask(self, method: str, untranslated: str, *arguments: object) -> Any:
        return getattr(self._fallback, method)(*arguments) if self._fallback else untranslated


def _form(singular: str, plural: str, count: Any) -> str:
    return singular if count == 1 else plural


def _untranslated(message: str) -> str:
    note("assumption", "no catalogue of translations is installed")
    return message


def gettext(message: str) -> str:
    return _untranslated(message)


def pgettext(context: str, message: str) -> str:
    return _untranslated(message)


def ngettext(msgid1: str, msgid2: str, n: Any) -> str:
    return _untranslated(_form(msgid1, msgid2, n))


def npgettext(context: str, msgid1: str, msgid2: str, n: Any) -> str:
    return _untranslated(_form(msgid1, msgid2, n))


GNUTranslations = blocked_class("gettext.GNUTranslations")
block(NullTranslations, "charset info install")
block("gettext", "find install translation")
