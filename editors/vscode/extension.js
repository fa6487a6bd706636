// Starts `dotdelve lsp` for RON files. The server itself tells which of them are Dotdelve's.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
async function activate(context) {
  const command = vscode.workspace.getConfiguration("dotdelve").get("program", "dotdelve");
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.{ron,png,txt}");
  context.subscriptions.push(fileEvents);
  client = new LanguageClient(
    "dotdelve",
    "Dotdelve",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "ron" }], synchronize: { fileEvents } },
  );
  await client.start();
}

/** @returns {Promise<void>} */
async function deactivate() {
  await client?.stop();
}

module.exports = { activate, deactivate };
