// What the server adds to the Language Server Protocol. Its side is in ownwords/lsp/features/status.py.
import { NotificationType, type Range, RequestType } from "vscode-languageclient/node";

export interface Project {
  root: string;
  settingsFile: string | null;
  /** Empty until the project has a sources folder. */
  library: string[];
  /** How many sources were read. */
  sources: number;
  unread: { path: string; reason: string }[];
  /** What the settings name outside the workspace. */
  outside: string[];
  /** The URIs of its open drafts. */
  drafts: string[];
  error: string | null;
}

export interface Status {
  indexing: { done: number; total: number } | null;
  projects: Project[];
  /** By the URI of each draft that has been checked. */
  marks: Record<string, number>;
}

export interface Excerpt {
  range: Range;
  /** The words in `range`, on one line and without markup. */
  text: string;
  /** Code point offsets into `text`. */
  shared: [number, number][];
}

export interface Original {
  message: string;
  reason: string;
  draft: Excerpt;
  source: Excerpt & { uri: string };
}

export const status = new NotificationType<Status>("ownwords/status");

export const confirmOutside = new RequestType<{ paths: string[] }, boolean, void>(
  "ownwords/confirmOutside",
);

export const choose = new RequestType<{ title: string; choices: string[] }, number | null, void>(
  "ownwords/choose",
);
