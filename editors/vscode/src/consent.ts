import path from "node:path";
import * as vscode from "vscode";

type Answer = "allowed" | "refused";

/** The user's answers, in this workspace, to settings that read outside it. */
export class Consent {
  constructor(private readonly state: vscode.Memento) {}

  /** Says whether all the paths may be read, asking about those that have no answer yet. */
  async confirm(paths: string[]): Promise<boolean> {
    const open = paths.filter((each) => !this.has("allowed", each));
    if (open.length === 0) return true;
    if (open.some((each) => this.has("refused", each))) return false;
    const allow = "Allow";
    const answer = await vscode.window.showWarningMessage(
      "Let ownwords read outside this workspace?",
      { modal: true, detail: `This project uses:\n\n${open.join("\n")}` },
      allow,
    );
    await this.remember(answer === allow ? "allowed" : "refused", open);
    return answer === allow;
  }

  async remember(answer: Answer, paths: string[]): Promise<void> {
    await this.state.update(answer, [...this.stored(answer), ...paths]);
  }

  async forgetRefusals(): Promise<void> {
    await this.state.update("refused", undefined);
  }

  private has(answer: Answer, file: string): boolean {
    return this.stored(answer).some((each) => path.relative(each, file) === "");
  }

  private stored(answer: Answer): string[] {
    return this.state.get<string[]>(answer, []);
  }
}
