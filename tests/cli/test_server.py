"""`verify server`, through the client of pygls, which holds each message to the protocol's types."""

import asyncio
import json
import subprocess
import sys

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient

BUG = "def share(cents: int, people: int) -> int:\n    return cents // people\n"
FINE = BUG.replace("// people", "// (people or 1)")
ENDLESS = "def spin():\n    for _ in range(10**15):\n        pass\n"
# Only ends a test that would hang.
PATIENCE = 60


class Editor(LanguageClient):
    def __init__(self, project):
        super().__init__("tests", "1")
        self.project, self.texts, self.versions, self.published = project, {}, {}, {}
        self.messages, self.faults, self.rounds, self.news = [], [], [], asyncio.Event()

        @self.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(parameters):
            self.published[parameters.uri] = parameters
            self.news.set()

        @self.feature(lsp.PROGRESS)
        def progress(parameters):
            self.rounds.append(parameters.value["kind"])
            self.news.set()

        self.feature(lsp.WINDOW_WORK_DONE_PROGRESS_CREATE)(lambda parameters: None)
        self.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda parameters: self.messages.append(parameters.message))
        self.feature(lsp.WINDOW_LOG_MESSAGE)(lambda parameters: self.messages.append(parameters.message))

    def report_server_error(self, error, source):
        self.faults.append(error)

    def uri(self, name):
        return (self.project.folder / name).as_uri()

    def type(self, name, text):
        uri, version = self.uri(name), self.versions.get(name, 0) + 1
        if name in self.texts:
            document = lsp.VersionedTextDocumentIdentifier(uri=uri, version=version)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
        else:
            self.text_document_did_open(
                lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "python", version, text))
            )
        self.texts[name], self.versions[name] = text, version

    async def until(self, condition):
        while not condition():
            self.news.clear()
            await self.news.wait()

    async def shows(self, name, *codes):
        """Wait for these diagnostics on the present text."""

        def is_shown():
            last = self.published.get(self.uri(name))
            return last and last.version == self.versions[name] and tuple(it.code for it in last.diagnostics) == codes

        await self.until(is_shown)
        return self.published[self.uri(name)].diagnostics

    async def settled(self):
        await self.until(lambda: self.rounds[-1:] == ["end"])

    async def hover(self, name, line, character):
        document = lsp.TextDocumentIdentifier(self.uri(name))
        found = await self.text_document_hover_async(lsp.HoverParams(document, lsp.Position(line, character)))
        return found and found.contents.value

    async def actions(self, name, diagnostic):
        document, context = lsp.TextDocumentIdentifier(self.uri(name)), lsp.CodeActionContext([diagnostic])
        return await self.text_document_code_action_async(lsp.CodeActionParams(document, diagnostic.range, context))

    def apply(self, name, action):
        (edit,) = action.edit.changes[self.uri(name)]
        lines, at = self.texts[name].splitlines(keepends=True), edit.range.start
        units = lines[at.line].encode("utf-16-le")
        before, after = (part.decode("utf-16-le") for part in (units[: 2 * at.character], units[2 * at.character :]))
        lines[at.line] = before + edit.new_text + after
        self.type(name, "".join(lines))


def editing(*flags):
    def decorate(scenario):
        async def session(project):
            editor = Editor(project)
            command = [project.binary, "server", "--stdio", "--jobs=1", *flags]
            await editor.start_io(*command, cwd=project.folder, env=project.environment)
            try:
                window = lsp.WindowClientCapabilities(work_done_progress=True)
                await editor.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities(window=window)))
                editor.initialized(lsp.InitializedParams())
                await asyncio.wait_for(scenario(editor), PATIENCE)
            finally:
                await editor.shutdown_async(None)
                editor.exit(None)
                await editor.stop()
            assert (editor.faults, editor._server.returncode) == ([], 0)

        def test(project):
            asyncio.run(session(project))

        return test

    return decorate


@editing()
async def test_unsaved_text_gets_diagnostics_and_a_counterexample(editor):
    editor.project.write("my shop é.py", FINE)
    editor.type("my shop é.py", BUG.replace("return", "'😀'; return").replace("\n", "\r\n"))
    (found,) = await editor.shows("my shop é.py", "division-by-zero")
    assert found.range == lsp.Range(lsp.Position(1, 17), lsp.Position(1, 32))
    assert found.severity == lsp.DiagnosticSeverity.Error
    await editor.settled()
    assert "people = 0" in await editor.hover("my shop é.py", 1, 20)
    assert await editor.hover("my shop é.py", 1, 2) is None
    editor.type("my shop é.py", FINE)
    await editor.shows("my shop é.py")
    await editor.settled()
    assert "No issue within the bounds" in await editor.hover("my shop é.py", 0, 5)
    assert [path.name for path in editor.project.folder.iterdir()] == ["my shop é.py"]


@editing()
async def test_an_edit_reaches_the_files_that_import_it(editor):
    editor.project.write("pyproject.toml", "")
    editor.project.write("lib.py", FINE)
    editor.type("new.py", "import lib\ndef f(n: int):\n    return lib.share(1, n)\n")
    await editor.shows("new.py")
    editor.type("lib.py", BUG)
    (found,) = await editor.shows("new.py", "division-by-zero")
    assert (found.range.start.line, found.related_information[0].location.uri) == (2, editor.uri("lib.py"))
    editor.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(editor.uri("lib.py"))))
    await editor.shows("new.py")
    assert not editor.published[editor.uri("lib.py")].diagnostics
    editor.project.write("lib.py", BUG)
    changed = lsp.FileEvent(editor.uri("lib.py"), lsp.FileChangeType.Changed)
    editor.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([changed]))
    await editor.shows("new.py", "division-by-zero")


@editing()
async def test_no_result_for_unsaved_text_is_taken_for_the_file(editor):
    editor.project.write("pyproject.toml", "")
    editor.project.write("lib.py", BUG)
    editor.type("lib.py", FINE)
    await editor.shows("lib.py")
    await editor.settled()
    assert editor.project.run("scan").returncode == 1


@editing("--timeout=1h", f"--step-limit={10**15}")
async def test_each_edit_cancels_the_scan_under_way(editor):
    editor.type("a.py", ENDLESS)
    await editor.until(lambda: editor.published)
    for name in "abcde":
        editor.type("a.py", f"def {name}():\n    pass\n" + ENDLESS)
    editor.type("a.py", BUG)
    await editor.shows("a.py", "division-by-zero")
    await editor.settled()


@editing()
async def test_a_finding_can_be_ignored(editor):
    editor.type("a.py", "def f(n: int, xs: list[int]):\n    return '😀' * (xs[0] // n > 0)  # why\n")
    found = await editor.shows("a.py", "index-error", "division-by-zero")
    for left in [["division-by-zero"], []]:
        await editor.settled()
        editor.apply(
            "a.py", next(it for it in await editor.actions("a.py", found[0]) if isinstance(it, lsp.CodeAction))
        )
        found = await editor.shows("a.py", *left)
    assert editor.texts["a.py"].endswith("> 0)  # why  # verify: ignore[division-by-zero, index-error]\n")

    editor.type("a.py", 'def f(n: int):\n    return 1 // n, """\n    """\n')
    (found,) = await editor.shows("a.py", "division-by-zero")
    assert [type(it) for it in await editor.actions("a.py", found)] == [lsp.Command]


@pytest.mark.heavy
@editing()
async def test_a_finding_can_be_saved_as_a_test(editor):
    editor.project.write("pyproject.toml", "")
    editor.project.write("tests/test_a_share.py", "# Mine.\n")
    editor.type(editor.project.write("a.py", BUG), BUG)
    (found,) = await editor.shows("a.py", "division-by-zero")
    await editor.settled()
    command = next(it for it in await editor.actions("a.py", found) if isinstance(it, lsp.Command))
    parameters = lsp.ExecuteCommandParams(command.command, command.arguments)
    assert await editor.workspace_execute_command_async(parameters) == editor.uri("tests/test_a_share_2.py")
    for text, outcome in [(BUG, "1 failed"), (FINE, "1 passed")]:
        editor.project.write("a.py", text)
        done = subprocess.run([sys.executable, "-m", "pytest"], cwd=editor.project.folder, capture_output=True)
        assert outcome in done.stdout.decode()
    editor.type("a.py", FINE)
    (refusal,) = await asyncio.gather(editor.workspace_execute_command_async(parameters), return_exceptions=True)
    assert isinstance(refusal, JsonRpcException)


@editing()
async def test_what_is_not_verified_says_so(editor):
    editor.type("a.py", "def f(:\n")
    await editor.shows("a.py", "unsupported")
    editor.type("a.py", "def f():\n    breakpoint()\n")
    (found,) = await editor.shows("a.py", "blocked")
    assert (found.severity, found.range.start) == (lsp.DiagnosticSeverity.Hint, lsp.Position(0, 4))
    editor.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem("untitled:1", "python", 1, BUG)))
    editor.project.write("pyproject.toml", "[tool.verifypy]\nunwnd = 1\n")
    editor.type("a.py", BUG)
    assert "unwnd" in (await editor.shows("a.py", "inconclusive"))[0].message
    assert "untitled:1" in editor.messages[0] and "unwnd" in editor.messages[1]


@editing()
async def test_a_library_is_only_read(editor):
    editor.type(editor.project.write("env/site-packages/lib.py", BUG), BUG)
    await editor.settled()
    assert not editor.published


@editing()
async def test_a_declared_encoding_is_not_applied_twice(editor):
    editor.type("a.py", "# coding: latin-1\ndef f():\n    assert len('é') == 2\n")
    await editor.shows("a.py", "assertion")


def test_a_broken_conversation_ends_with_a_message(project):
    def framed(**message):
        text = json.dumps({"jsonrpc": "2.0", **message})
        return f"Content-Length: {len(text)}\r\n\r\n{text}"

    greeting = framed(id=1, method="initialize", params={}) + framed(method="initialized")
    odd = framed(id=2, method="textDocument/hover", params={"position": "here"}) + framed(
        id=3, method="textDocument/rename"
    )
    done = project.run("server", stdin=greeting + odd)
    assert (done.returncode, "-32602" in done.stdout, "-32601" in done.stdout) == (1, True, True)
    for text in ["hello\n", greeting + "hello\n"]:
        done = project.run("server", stdin=text)
        assert (done.returncode, "protocol" in done.stderr) == (2, True)
