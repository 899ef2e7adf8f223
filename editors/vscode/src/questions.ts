// Fill-in questions, answered by `ownwords fill`.
import * as vscode from "vscode";
import { failure } from "./programs";
import type { Server } from "./server";
import { plain } from "./wording";

interface Answers {
  questions: { candidates: { text: string; probability: number }[] }[];
}

const MODELS = [
  { label: "best", description: "all that is installed, combined" },
  { label: "transformer", description: "the large model, which must be downloaded first" },
  { label: "both", description: "lstm and lsa together" },
  { label: "lstm", description: "a small neural language model" },
  { label: "lsa", description: "latent semantic analysis" },
  { label: "ngram", description: "a baseline that counts word sequences" },
];

export async function askQuestion(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const question = await vscode.window.showInputBox({
    title: "Ask a fill-in question",
    prompt: "Mark the blank with ___. Options may follow it: ___(cup|boat|hill)",
    placeHolder: "She poured herself a ___ of tea.",
    value: editor?.document.getText(editor.selection),
    validateInput: (text) => (text.includes("___") ? undefined : "Mark the blank with ___"),
  });
  if (!question) return;
  const args = ["fill", "--format", "json", "--", question];
  const result = await server.commandLine("Filling the blank", args);
  const answers = result.stdout ? (JSON.parse(result.stdout) as Answers) : undefined;
  const candidates = answers?.questions[0]?.candidates;
  if (!candidates?.length) throw failure(result);
  const items = candidates.map(({ text, probability }) => ({
    label: plain(text),
    description: `${Math.round(100 * probability)}%`,
    text,
  }));
  const placeHolder = "Choose an answer to copy it";
  const item = await vscode.window.showQuickPick(items, { title: question, placeHolder });
  if (item) await vscode.env.clipboard.writeText(item.text);
}

export async function answerQuestions(server: Server): Promise<void> {
  const file = await chooseTable();
  if (!file) return;
  const model = await vscode.window.showQuickPick(MODELS, { title: "Answer with which model?" });
  if (!model) return;
  const args = ["fill", "--questions", file.fsPath, "--model", model.label, "--format", "csv"];
  const result = await server.commandLine("Answering the questions", args);
  if (!result.stdout) throw failure(result);
  const answers = await vscode.workspace.openTextDocument({ content: result.stdout });
  await vscode.window.showTextDocument(answers);
  if (result.status !== 0) void vscode.window.showWarningMessage(plain(result.stderr));
}

async function chooseTable(): Promise<vscode.Uri | undefined> {
  const open = vscode.window.activeTextEditor?.document;
  if (open?.uri.scheme === "file" && /\.[ct]sv$/i.test(open.fileName)) {
    return !open.isDirty || (await open.save()) ? open.uri : undefined;
  }
  const title = "Choose a file of questions";
  const filters = { Questions: ["csv", "tsv", "jsonl"] };
  return (await vscode.window.showOpenDialog({ title, filters }))?.[0];
}
