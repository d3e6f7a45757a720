// Starts `verify server` for Python files.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = () => {
  const [command, ...args] = workspace.getConfiguration("verifypy").get("command");
  const documentSelector = [{ scheme: "file", language: "python" }];
  client = new LanguageClient("verifypy", { command, args }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
