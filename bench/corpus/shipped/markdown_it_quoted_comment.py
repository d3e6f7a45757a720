# expect: FAILED IndexError
# args: --function check
# witness: check("> - <!--\n>")
# needs: markdown-it-py==4.3.0 mdurl==0.1.2
# fixed: 4.4.0
"""Every text is valid Markdown."""

from markdown_it import MarkdownIt

PARSER = MarkdownIt()


def check(text: str) -> None:
    PARSER.parse(text)
